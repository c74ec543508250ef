// What the profiler calls a kernel that has no label.
#include "profiled.hpp"

namespace named {

using test::cell;
using KernelNames = test::Profiled;

struct Tag {};
struct Functor {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, int /*i*/) const {}
};

[[maybe_unused]] constexpr int first_line = __LINE__ + 3;
template <class T>
void two_loops(const Kokkos::View<T*>& /*parameter*/) {
  for (int round = 0; round < 3; ++round) Kokkos::parallel_for(10, KOKKOS_LAMBDA(int){});
  Kokkos::parallel_for(10, KOKKOS_LAMBDA(int){});
}

void program() {
  two_loops<float>({});
  Kokkos::parallel_for(10, Functor());
  for (int round = 0; round < 2; ++round) Kokkos::parallel_for(Kokkos::RangePolicy<Tag>(0, 10), Functor());
}

std::string lambda(int number) {
  std::string name = "named::two_loops<float>::{lambda#" + std::to_string(number) + "}";
#if defined(__clang__) && !defined(__NVCC__)
  name += " at kernel_names_test.cpp:" + std::to_string(first_line + number - 1);
#endif
  return name;
}

TEST_F(KernelNames, AreThoseOfTheFunctionOrTheFunctor) {
  const std::string tables = run({"--sporos-profile"}, program);
  EXPECT_EQ(cell(tables, lambda(1), 0), 3);
  EXPECT_EQ(cell(tables, lambda(2), 0), 1);
  EXPECT_EQ(cell(tables, "named::Functor", 0), 1);
  EXPECT_EQ(cell(tables, "named::Functor/named::Tag", 0), 2);
  EXPECT_TRUE(test::mentions(trace_of(program), {lambda(2)}));
}

TEST_F(KernelNames, StayWholeTypesForTools) {
  static test::Lines heard;
  run({"--sporos-profile"}, [] {
    Kokkos::Tools::Experimental::set_begin_parallel_for_callback(
        [](const char* label, std::uint32_t, std::uint64_t*) { heard.emplace_back(label); });
    program();
  });
  EXPECT_TRUE(test::mentions(heard.at(0), {"two_loops<float>(Kokkos::View<float*> const&)"}));
  EXPECT_EQ(heard.back(), "named::Functor/named::Tag");
}

#if !SPOROS_DEVICE_PASS  // which has no profiler
std::string name_of(const std::string& type, const char* source = "") {
  Kokkos::Impl::Profiler::KernelName name{};
  name.add_type_name(type.c_str());
  name.add_place(source);
  return name.text;
}

TEST(KernelName, DropsParametersAndFindsThePlace) {
  EXPECT_EQ(name_of("(anonymous namespace)::A::operator()(int) const::{lambda(int)#2}"), "A::operator()::{lambda#2}");
  EXPECT_EQ(name_of("const char* type_name() [with T = Sum<int>]"), "Sum<int>");
  EXPECT_EQ(name_of("main::$_0", "f() [T = (lambda at /my (old)/app.cpp:12:5)]"), "main::$_0 at app.cpp:12");
  EXPECT_EQ(name_of(std::string(1000, 'X')), std::string(399, 'X'));
}

#if SPOROS_HAS_GPU
TEST(KernelName, UnwrapsTheLambdasOfNvcc) {
  const std::string in_main =
      "__nv_hdl_wrapper_t<false, false, false, __nv_dl_tag<int (*)(), &main, 1u>, void (int), int>";
  EXPECT_EQ(name_of(in_main), "main::{lambda#1}");
  EXPECT_EQ(name_of("Twice<" + in_main + ", 2>"), "Twice<main::{lambda#1}, 2>");
  EXPECT_EQ(name_of("__nv_hdl_wrapper_t<false, false, false, __nv_dl_tag<void (Solver::*)(int, double) const, "
                    "&(Solver::step(int, double) const), 12u>, void (int, double&)>"),
            "Solver::step::{lambda#12}");
  EXPECT_EQ(name_of("__nv_dl_wrapper_t<__nv_dl_trailing_return_tag<void (*)(View<float*>), "
                    "&(Pair<int, int> (anonymous namespace)::fill<float, 3>(View<float*>)), void, 2u>>"),
            "fill<float, 3>::{lambda#2}");
  for (std::size_t length = 0; length < in_main.size(); ++length) {
    EXPECT_LT(name_of("X" + in_main.substr(0, length)).size(), 30U);  // as when `operator<` upsets the brackets
  }
}
#endif
#endif

}  // namespace named
