// HDF5's types for the elements of Views. Those that HDF5 lacks are spelled as h5py spells them.
#pragma once

#include <sporos/io/element_type.hpp>
#include <sporos/io/hdf5/library.hpp>

#include <optional>

namespace Kokkos::Impl {

inline constexpr std::size_t half_mantissa_bits = 10;
inline constexpr std::size_t bfloat_mantissa_bits = 7;

inline Hdf5Id hdf5_integer(const Hdf5Request& request, int bytes, H5T_sign_t sign) {
  Hdf5Id type = request.own(H5Tcopy(H5T_NATIVE_INT64));
  request.check(H5Tset_size(type, bytes));
  request.check(H5Tset_sign(type, sign));
  return type;
}

inline Hdf5Id hdf5_float16(const Hdf5Request& request, std::size_t mantissa_bits) {
  constexpr std::size_t sign_position = 15;
  const std::size_t exponent_bits = sign_position - mantissa_bits;
  Hdf5Id type = request.own(H5Tcopy(H5T_NATIVE_FLOAT));
  request.check(H5Tset_fields(type, sign_position, mantissa_bits, exponent_bits, 0, mantissa_bits));
  request.check(H5Tset_size(type, 2));
  request.check(H5Tset_ebias(type, (1 << (exponent_bits - 1)) - 1));
  return type;
}

inline Hdf5Id hdf5_real(const Hdf5Request& request, int bytes) {
  if (bytes == 2) return hdf5_float16(request, half_mantissa_bits);
  return request.own(H5Tcopy(bytes == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE));
}

inline Hdf5Id hdf5_complex(const Hdf5Request& request, int bytes) {
  const Hdf5Id part = hdf5_real(request, bytes / 2);
  Hdf5Id type = request.own(H5Tcreate(H5T_COMPOUND, bytes));
  request.check(H5Tinsert(type, "r", 0, part));
  request.check(H5Tinsert(type, "i", bytes / 2, part));
  return type;
}

inline Hdf5Id hdf5_boolean(const Hdf5Request& request) {
  const std::int8_t values[] = {0, 1};
  Hdf5Id type = request.own(H5Tenum_create(H5T_NATIVE_INT8));
  request.check(H5Tenum_insert(type, "FALSE", &values[0]));
  request.check(H5Tenum_insert(type, "TRUE", &values[1]));
  return type;
}

/// The type in the machine's byte order.
inline Hdf5Id hdf5_type(const Hdf5Request& request, ElementType type) {
  switch (type.kind) {
    case ElementType::integer:
      return hdf5_integer(request, type.bytes, H5T_SGN_2);
    case ElementType::natural:
      return hdf5_integer(request, type.bytes, H5T_SGN_NONE);
    case ElementType::real:
      return hdf5_real(request, type.bytes);
    case ElementType::bfloat:
      return hdf5_float16(request, bfloat_mantissa_bits);
    case ElementType::complex:
      return hdf5_complex(request, type.bytes);
    default:
      return hdf5_boolean(request);
  }
}

inline bool has_just_the_members(hid_t type, const char* first, const char* second) {
  return H5Tget_nmembers(type) == 2 && H5Tget_member_index(type, first) >= 0 && H5Tget_member_index(type, second) >= 0;
}

/// What a type in a file holds, in either byte order. Nothing if no View can hold it.
inline std::optional<ElementType> element_type_in(const Hdf5Request& request, hid_t type) {
  const H5T_class_t family = request.check(H5Tget_class(type));
  const int bytes = static_cast<int>(H5Tget_size(type));
  if (family == H5T_INTEGER && bytes <= 8) {
    return ElementType{H5Tget_sign(type) == H5T_SGN_NONE ? ElementType::natural : ElementType::integer, bytes};
  }
  if (family == H5T_FLOAT && (bytes == 2 || bytes == 4 || bytes == 8)) {
    std::size_t mantissa_bits = 0;
    request.check(H5Tget_fields(type, nullptr, nullptr, nullptr, nullptr, &mantissa_bits));
    return ElementType{mantissa_bits == bfloat_mantissa_bits ? ElementType::bfloat : ElementType::real, bytes};
  }
  if (family == H5T_ENUM && has_just_the_members(type, "FALSE", "TRUE")) return ElementType{ElementType::boolean, 1};
  if (family == H5T_COMPOUND && has_just_the_members(type, "r", "i")) {
    const auto first = element_type_in(request, request.own(H5Tget_member_type(type, 0)));
    const auto second = element_type_in(request, request.own(H5Tget_member_type(type, 1)));
    if (first && first == second && first->kind == ElementType::real) {
      return ElementType{ElementType::complex, 2 * first->bytes};
    }
  }
  return std::nullopt;
}

/// For messages.
inline std::string name_of_type(const Hdf5Request& request, hid_t type) {
  if (const auto element = element_type_in(request, type)) return element->name();
  switch (H5Tget_class(type)) {
    case H5T_STRING:
      return "text";
    case H5T_COMPOUND:
      return "records";
    case H5T_ENUM:
      return "an enumeration";
    default:
      return message({"a type of ", H5Tget_size(type), " bytes that Sporos does not read"});
  }
}

}  // namespace Kokkos::Impl
