// The types of value that a matrix from a file may have, and how the file's numbers become them.
#pragma once

#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/fast_math.hpp>

namespace Kokkos::Impl {

inline constexpr const char* complex_as_real =
    "the matrix is complex, but a real one was asked for. To keep the imaginary parts, read it as Kokkos::complex.";

template <class Scalar>
struct MatrixScalar {
  static constexpr bool is_complex = std::is_same_v<Scalar, complex<float>> || std::is_same_v<Scalar, complex<double>>;
  static constexpr bool is_single = std::is_same_v<Scalar, float> || std::is_same_v<Scalar, complex<float>>;
  static_assert(is_complex || is_single || std::is_same_v<Scalar, double>,
                "A matrix or a vector for these files must be of float, double, or Kokkos::complex of either.");

  using Part = std::conditional_t<is_single, float, double>;

  /// Whether `part` would become an infinity.
  static bool overflows(double part) { return is_single && is_finite(part) && !is_finite(static_cast<Part>(part)); }

  static Scalar from(double real, [[maybe_unused]] double imaginary) {
    if constexpr (is_complex) {
      return Scalar(static_cast<Part>(real), static_cast<Part>(imaginary));
    } else {
      return static_cast<Part>(real);
    }
  }
};

}  // namespace Kokkos::Impl
