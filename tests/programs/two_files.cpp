// Built twice into one program, so that both files hold each of the library's kernels. The linker keeps one copy of
// what they share, and the copies must not depend on which file they came from.
#include <sporos/best_space.hpp>
#include <sporos/linalg.hpp>

#include <cstdio>

namespace {

template <class Space>
void solve_and_print() {
  const Kokkos::View<int*, Space> zero("zero", 1);
  const Kokkos::View<double*, Space> value("value", 1), b("b", 1), x("x", 1);
  Kokkos::deep_copy(value, 2);
  Kokkos::deep_copy(b, 6);
  const auto a = sporos::linalg::from_triplets<sporos::linalg::CsrMatrix<double, Space>>(1, 1, zero, zero, value);
  const auto result = sporos::linalg::conjugate_gradients(sporos::linalg::transpose(a), b, x);
  std::printf("%g in %d, ", sporos::linalg::dot(x, x), result.iterations);
}

void use_the_library() {
  solve_and_print<Kokkos::DefaultHostExecutionSpace>();
  sporos::with_best_space(sporos::Work::loop(1e9) + sporos::Work::reduction(1e9),
                          [](auto space) { solve_and_print<decltype(space)>(); });
}

}  // namespace

void in_first_file();

#if defined(IS_FIRST_FILE)
void in_first_file() { use_the_library(); }
#else
int main() {
  const Kokkos::ScopeGuard guard;
  use_the_library();
  in_first_file();
}
#endif
