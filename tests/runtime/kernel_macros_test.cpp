// The annotation macros, printing and aborting from kernels, and labels in messages.
#include "support/test.hpp"

KOKKOS_INLINE_FUNCTION int which_side() {
  KOKKOS_IF_ON_HOST((return 1;))
  KOKKOS_IF_ON_DEVICE((return 2;))
}

SPACE_TEST(Macros, IfOnHostAndDevice) {
  int side = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int, int& sum) { sum += which_side(); }, side);
  EXPECT_EQ(side, test::is_gpu<Space> ? 2 : 1);
  EXPECT_EQ(which_side(), 1);
}

KOKKOS_IMPL_HOST_FUNCTION inline int host_number() { return 1; }
KOKKOS_IMPL_DEVICE_FUNCTION inline int device_number() { return 2; }

KOKKOS_INLINE_FUNCTION void add_side(int& sum) {
  KOKKOS_IF_ON_HOST(if (sum >= 0) { sum += Kokkos::max(host_number(), 0); })
  KOKKOS_IF_ON_DEVICE(sum += device_number();)
  KOKKOS_IF_ON_HOST((const int ten = 10, twenty = 20; KOKKOS_IF_ON_HOST((sum += ten + twenty;))))
}

SPACE_TEST(Macros, IfOnHostAndDeviceNestAndNeedNoInnerParentheses) {
  int sum = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int, int& part) { add_side(part); }, sum);
  EXPECT_EQ(sum, test::is_gpu<Space> ? 2 : 31);
}

template <class Space>
struct Scaler {
  Kokkos::View<int*, Space> values{"values", 3};
  int factor = 5;

  KOKKOS_FUNCTION int scaled(int i) const { return factor * i; }
  void fill() const {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 3), KOKKOS_CLASS_LAMBDA(int i) { values(i) = scaled(i); });
  }
};

SPACE_TEST(Macros, ClassLambdaCopiesTheObject) {
  Scaler<Space> scaler;
  scaler.fill();
  scaler.factor = 0;
  EXPECT_EQ(test::to_vector(scaler.values), (std::vector<int>{0, 5, 10}));
}

SPACE_TEST(Printing, WorksInKernels) {
  testing::internal::CaptureStdout();
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(4, 5), KOKKOS_LAMBDA(int i) { Kokkos::printf("%d is %.1f\n", i, 0.5); });
  Kokkos::fence();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "4 is 0.5\n");
}

/// A real GPU reports at the next wait, which throws.
template <class Space>
void abort_in_kernel() noexcept {  // NOLINT(bugprone-exception-escape)
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 5000),
      KOKKOS_LAMBDA(int i, int&) {
        if (i > 100) Kokkos::abort("density is negative");
      },
      sum);
}

SPACE_TEST(AbortDeathTest, EndsTheProgramWithTheMessage) {
  EXPECT_DEATH((test::send_aborts_to_stderr(), abort_in_kernel<Space>()), "density is negative");
}

TEST(Labels, StayTextInMessages) {
  EXPECT_ERROR(Kokkos::View<int*>("a\x1b[2J\n\xc2\x9b é", -1), R"("a\x1b[2J\x0a\xc2\x9b é")");
  EXPECT_ERROR(Kokkos::View<int*>("\x9b \xff \xed\xa0\x80 \xe2\x82", -1), R"("\x9b \xff \xed\xa0\x80 \xe2\x82")");
}
