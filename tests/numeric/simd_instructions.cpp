// Compiled to assembly by simd_instructions.cmake, which looks for packed instructions in each function.
#include <sporos/numeric/simd/math.hpp>
#include <sporos/numeric/simd/where.hpp>

using namespace Kokkos::Experimental;
using Doubles = simd<double>;
using Floats = simd<float, 2 * Doubles::size()>;
using Integers = simd<int, 2 * Doubles::size()>;

extern "C" {

void sporos_multiply(const Doubles& a, const Doubles& b, Doubles& out) { out = a * b; }
void sporos_divide_floats(const Floats& a, const Floats& b, Floats& out) { out = a / b; }
void sporos_add_integers(const Integers& a, const Integers& b, Integers& out) { out = a + b; }
void sporos_sqrt(const double* in, double* out) { simd_unchecked_store(Kokkos::sqrt(simd_unchecked_load(in)), out); }
void sporos_select(const Doubles& a, const Doubles& b, Doubles& out) { where(a < b, out) = a; }
void sporos_floor(const Doubles& a, Doubles& out) { out = Kokkos::floor(a); }
void sporos_fma(const Doubles& a, const Doubles& b, Doubles& out) { out = Kokkos::fma(a, b, out); }
void sporos_masked_load(const double* in, const simd_mask<double>& mask, Doubles& out) {
  out = simd_partial_load(in, mask);
}
void sporos_gather(const double* in, const simd<int>& indices, Doubles& out) {
  out = unchecked_gather_from(in, indices);
}
}
