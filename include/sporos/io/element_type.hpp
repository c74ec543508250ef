// The types of element that Views share with NumPy, DLPack and HDF5.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/half.hpp>

#include <string_view>

namespace Kokkos::Impl {

/// As NumPy and Python's module `struct` spell it.
inline constexpr char native_byte_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';

struct ElementType {
  /// The values are the codes of DLPack.
  enum Kind { integer = 0, natural = 1, real = 2, bfloat = 4, complex = 5, boolean = 6 };

  /// The letter of each Kind in NumPy's codes.
  static constexpr std::string_view numpy_letters = "iuf  cb";

  Kind kind;
  int bytes;

  /// The name without the number of bits.
  constexpr const char* stem() const {
    constexpr const char* stems[] = {"int", "uint", "float", "", "bfloat", "complex", "bool"};
    return stems[kind];
  }

  /// As NumPy and PyTorch spell it.
  std::string name() const { return kind == boolean && bytes == 1 ? stem() : message({stem(), 8 * bytes}); }

  /// NumPy's code for it in the machine's byte order, such as "<f8".
  std::string numpy_code() const {
    const char letters[] = {bytes == 1 ? '|' : native_byte_order, numpy_letters[kind], '\0'};
    return message({letters, bytes});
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

/// NumPy takes any byte but 0 for true, and files keep such bytes. In C++ only 1 is valid.
inline void make_booleans_valid(ElementType type, void* elements, std::size_t count) {
  if (type.kind != ElementType::boolean) return;
  auto* const bytes = static_cast<unsigned char*>(elements);
  for (std::size_t k = 0; k < count; ++k) bytes[k] = bytes[k] != 0 ? 1 : 0;
}

}  // namespace Kokkos::Impl
