// What the profile of a checked emulator build says of the bytes that a GPU would fetch.
#include "profiled.hpp"

#if defined(SPOROS_CHECKED) && defined(SPOROS_ENABLE_EMULATED_GPU)
namespace {

using Coalescing = test::Profiled;
using Kokkos::Iterate;

template <class T, class Layout>
using Matrix = Kokkos::View<T**, Layout>;

void index_in_every_order() {
  constexpr int n = 256;
  const Matrix<double, Kokkos::LayoutLeft> columns("columns", n, n);
  const Matrix<float, Kokkos::LayoutRight> rows("rows", n, n);
  const Kokkos::View<double*> x("x", n * n), factor("factor", 1);
  Kokkos::parallel_for("by row", n, [=](int i) {
    for (int j = 0; j < n; ++j) columns(i, j) = factor(0) * rows(i, j);
  });
  const Kokkos::MDRangePolicy<Kokkos::Rank<2, Iterate::Right, Iterate::Right>> last_is_fastest({0, 0}, {n, n});
  Kokkos::parallel_for("by point", last_is_fastest, [=](int i, int j) { columns(i, j) = rows(i, j); });
  Kokkos::parallel_for("every other", n * n / 2, [=](int i) { x(2 * i) = 1; });
}

TEST_F(Coalescing, GivesTheShareOfEachKernelAndViewWithItsRemedy) {
  if (test::is_diagnosed()) GTEST_SKIP() << "under SPOROS_DIAGNOSE the emulator does not measure coalescing";
  const std::string advice = "\n" + std::string(25, ' ') + "Neighbouring threads ";
  const std::string tables = run({"--sporos-profile"}, index_in_every_order);
  EXPECT_TRUE(test::mentions(
      tables,
      {"65536    100%  Kernel \"by row\", View \"columns\"\n", "65536    100%  Kernel \"by point\", View \"rows\"\n",
       " 12%  Kernel \"by row\", View \"rows\"" + advice + "step through index 0, 256 elements apart. Use LayoutLeft",
       " 25%  Kernel \"by point\", View \"columns\"" + advice +
           "step through index 1, 256 elements apart. Use LayoutRight",
       " 50%  Kernel \"every other\", View \"x\"" + advice + "index elements that are not neighbours"}));
  EXPECT_EQ(test::lines_with(tables, ", View \"factor\"").size(), 0U);
  EXPECT_LT(tables.find("\"by row\", View \"rows\""), tables.find("\"by point\", View \"columns\""));
  EXPECT_EQ(run({}, index_in_every_order), "");
}

}  // namespace
#endif
