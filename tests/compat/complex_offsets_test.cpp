// A program may specialise `get` to reach the parts of a complex by name, as pykokkos-base does for NumPy's dtypes.
#include <cstddef>

#include "support/test.hpp"

#if !SPOROS_GPU_COMPILER
namespace {
float imaginary_offset = 0;
}

template <>
const float&& Kokkos::get<2, float>(const complex<float>&& /*z*/) noexcept {
  imaginary_offset = offsetof(complex<float>, im_) - offsetof(complex<float>, re_);
  return static_cast<const float&&>(imaginary_offset);
}

TEST(ComplexOffsets, TheImaginaryPartFollowsTheRealOne) {
  const Kokkos::complex<float> z;
  EXPECT_EQ(Kokkos::get<2>(static_cast<const Kokkos::complex<float>&&>(z)), sizeof(float));
}
#endif
