// The types of element that Views share with NumPy and DLPack.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/half.hpp>

namespace Kokkos::Impl {

struct ElementType {
  /// The values are the codes of DLPack.
  enum Kind { integer = 0, natural = 1, real = 2, bfloat = 4, complex = 5, boolean = 6 };

  Kind kind;
  int bytes;

  /// As NumPy and PyTorch spell it.
  std::string name() const {
    constexpr const char* stems[] = {"int", "uint", "float", "", "bfloat", "complex", "bool"};
    return kind == boolean && bytes == 1 ? "bool" : message({stems[kind], 8 * bytes});
  }

  friend bool operator==(ElementType a, ElementType b) { return a.kind == b.kind && a.bytes == b.bytes; }
};

template <class T>
inline constexpr bool is_ieee_real = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class T>
constexpr ElementType::Kind kind_of() {
  if constexpr (std::is_same_v<T, bool>) {
    return ElementType::boolean;
  } else if constexpr (std::is_integral_v<T>) {
    return std::is_signed_v<T> ? ElementType::integer : ElementType::natural;
  } else if constexpr (is_ieee_real<T> || std::is_same_v<T, Experimental::half_t>) {
    return ElementType::real;
  } else if constexpr (std::is_same_v<T, Experimental::bhalf_t>) {
    return ElementType::bfloat;
  } else {
    static_assert(std::is_same_v<T, complex<float>> || std::is_same_v<T, complex<double>> ||
                      is_ieee_real<DetectedOr<void, StdComplexPart, T>>,
                  "Only these elements can be shared: bool, integers, half_t, bhalf_t, float, double, and "
                  "complex numbers of float or double.");
    return ElementType::complex;
  }
}

template <class ViewType>
inline constexpr ElementType element_type_of{kind_of<typename ViewType::non_const_value_type>(),
                                             sizeof(typename ViewType::value_type)};

}  // namespace Kokkos::Impl
