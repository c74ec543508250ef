// Attributes: a number, a list of numbers or a text, attached to a group or an array.
#pragma once

#include <sporos/io/hdf5/slabs.hpp>
#include <sporos/io/hdf5/types.hpp>
#include <sporos/numeric/fast_math.hpp>

#include <cstring>
#include <memory>
#include <string_view>

namespace Kokkos::Impl {

/// "mesh/u/units" is the attribute "units" of "mesh/u", and "time" is one of the file itself.
struct AttributePath {
  explicit AttributePath(const std::string& path) {
    const std::size_t start_of_name = path.rfind('/') + 1;  // 0 if there is no slash
    owner = "/" + path.substr(0, start_of_name);
    name = path.substr(start_of_name);
  }

  std::string owner;
  std::string name;
};

struct AttributeValue {
  enum Form { number, list, text };

  Form form;
  ElementType type;
  std::string bytes;
};

template <class T>
T number_at(const void* bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof(T));
  return value;
}

/// How a C++ type is stored.
template <class T>
struct AttributeOf {
  static constexpr AttributeValue::Form form = AttributeValue::number;
  static constexpr ElementType type{kind_of<T>(), sizeof(T)};

  static std::string encode(const T& value) { return {reinterpret_cast<const char*>(&value), sizeof(T)}; }
  static T decode(std::string_view bytes) { return number_at<T>(&bytes.front()); }
};

template <class T>
struct AttributeOf<std::vector<T>> {
  static_assert(AttributeOf<T>::form == AttributeValue::number, "A list in an attribute holds numbers.");
  static constexpr AttributeValue::Form form = AttributeValue::list;
  static constexpr ElementType type = AttributeOf<T>::type;

  static std::string encode(const std::vector<T>& values) {
    std::string bytes;
    for (const T& value : values) bytes += AttributeOf<T>::encode(value);
    return bytes;
  }
  static std::vector<T> decode(std::string_view bytes) {
    std::vector<T> values;
    for (; !bytes.empty(); bytes.remove_prefix(sizeof(T))) values.push_back(AttributeOf<T>::decode(bytes));
    return values;
  }
};

template <>
struct AttributeOf<std::string> {
  static constexpr AttributeValue::Form form = AttributeValue::text;
  static constexpr ElementType type{ElementType::natural, 1};

  static std::string encode(std::string_view text) { return std::string(text); }
  static std::string decode(std::string_view bytes) { return std::string(bytes); }
};

template <class T>
AttributeValue attribute_value(const T& value) {
  using Stored = AttributeOf<std::conditional_t<std::is_convertible_v<const T&, std::string_view>, std::string, T>>;
  return {Stored::form, Stored::type, Stored::encode(value)};
}

/// Text has a fixed length, since no checksum covers that of variable length. VTK insists on its own being ASCII.
inline Hdf5Id hdf5_text_type(const Hdf5Request& request, const std::string& text) {
  if (text.find('\0') != std::string::npos) request.fail({"the text holds a null character, where HDF5 would end it."});
  const bool is_ascii = std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
  Hdf5Id type = request.own(H5Tcreate(H5T_STRING, std::max<std::size_t>(text.size(), 1)));
  request.check(H5Tset_strpad(type, H5T_STR_NULLPAD));
  request.check(H5Tset_cset(type, is_ascii ? H5T_CSET_ASCII : H5T_CSET_UTF8));
  return type;
}

inline void write_attribute(const Hdf5Request& request, hid_t owner, const char* name, const AttributeValue& value) {
  const bool is_text = value.form == AttributeValue::text;
  const Hdf5Id type = is_text ? hdf5_text_type(request, value.bytes) : hdf5_type(request, value.type);
  IndexVector extents;
  if (value.form == AttributeValue::list) extents.push_back(value.bytes.size() / value.type.bytes);
  const Hdf5Id space = FileOrder().dataspace(request, extents);
  if (request.check(H5Aexists(owner, name)) > 0) request.fail({"it has been saved already."});
  const Hdf5Id attribute = request.own(H5Acreate2(owner, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  request.check(H5Awrite(attribute, type, value.bytes.c_str()));
}

inline IndexVector extents_in(const Hdf5Request& request, hid_t space) {
  if (request.check(H5Sget_simple_extent_type(space)) == H5S_NULL) request.fail({"it has a type, but no value."});
  std::vector<hsize_t> extents(request.check(H5Sget_simple_extent_ndims(space)));
  request.check(H5Sget_simple_extent_dims(space, extents.data(), nullptr));
  return {extents.begin(), extents.end()};
}

inline std::string read_text(const Hdf5Request& request, hid_t attribute, hid_t stored) {
  const Hdf5Id type = request.own(H5Tcopy(stored));
  if (request.check(H5Tis_variable_str(type)) > 0) {
    char* text = nullptr;
    request.check(H5Aread(attribute, type, static_cast<void*>(&text)));
    const std::unique_ptr<char, herr_t (*)(void*)> owner(text, H5free_memory);
    return text != nullptr ? text : "";
  }
  // HDF5 takes the padding off, which from Fortran is spaces.
  std::vector<char> text(H5Tget_size(type) + 1);
  request.check(H5Tset_size(type, text.size()));
  request.check(H5Tset_strpad(type, H5T_STR_NULLTERM));
  request.check(H5Aread(attribute, type, text.data()));
  return text.data();
}

inline std::string converted(const Hdf5Request& request, std::string bytes, ElementType from, hid_t to) {
  const std::size_t count = bytes.size() / from.bytes;
  bytes.resize(count * sizeof(long double));
  request.check(H5Tconvert(hdf5_type(request, from), to, count, bytes.data(), nullptr, H5P_DEFAULT));
  bytes.resize(count * H5Tget_size(to));
  return bytes;
}

/// Converts integers or real numbers, and fails if that changes any of them.
inline std::string converted_exactly(const Hdf5Request& request, const std::string& bytes, ElementType from,
                                     ElementType to) {
  std::string result = converted(request, bytes, from, hdf5_type(request, to));
  const std::string before = converted(request, bytes, from, H5T_NATIVE_LDOUBLE);
  const std::string after = converted(request, result, to, H5T_NATIVE_LDOUBLE);
  for (std::size_t start = 0; start < before.size(); start += sizeof(long double)) {
    const auto found = number_at<long double>(&before[start]);
    const auto made = number_at<long double>(&after[start]);
    if (is_nan(found) == is_nan(made) && (is_nan(found) || found == made)) continue;
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.20Lg", found);
    request.fail({"it holds the ", from.name(), " ", digits, ", which as ", to.name(), " would change."});
  }
  return result;
}

/// Reads an attribute of that form. Python writes every whole number as an int64, so an integer or a real number is
/// converted to the `wanted` type if it stays the same.
inline std::string read_attribute(const Hdf5Request& request, hid_t attribute, AttributeValue::Form form,
                                  ElementType wanted) {
  const Hdf5Id stored = request.own(H5Aget_type(attribute));
  const IndexVector extents = extents_in(request, request.own(H5Aget_space(attribute)));
  const bool is_list = form == AttributeValue::list;
  if (is_list ? extents.size() > 1 : product_of(extents) != 1) {
    request.fail(
        {"it has extents ", numbers_of(extents), ", but ", is_list ? "a list" : "one value", " was asked for."});
  }

  const bool is_text = form == AttributeValue::text;
  if (is_text && H5Tget_class(stored) == H5T_STRING) return read_text(request, attribute, stored);
  const auto is_convertible = [](ElementType type) {
    return type.kind != ElementType::complex && type.kind != ElementType::boolean;
  };
  const std::optional<ElementType> found = element_type_in(request, stored);
  if (is_text || !found || !(*found == wanted || (is_convertible(*found) && is_convertible(wanted)))) {
    request.fail(
        {"it holds ", name_of_type(request, stored), ", but ", is_text ? "text" : wanted.name(), " was asked for."});
  }

  check_array_size(request, extents, sizeof(long double));
  std::string bytes(product_of(extents) * found->bytes, '\0');
  request.check(H5Aread(attribute, hdf5_type(request, *found), bytes.data()));
  make_booleans_valid(*found, bytes.data(), bytes.size());
  return *found == wanted ? bytes : converted_exactly(request, bytes, *found, wanted);
}

}  // namespace Kokkos::Impl
