// An array from a .npy file whose type of element is known only at run time.
#pragma once

#include <sporos/io/npy_reader.hpp>

namespace Kokkos::Impl {

class NumberArray {
 public:
  /// Fails unless the array has this `rank`.
  NumberArray(ByteSource& source, int rank) : m_name(source.name()) {
    NpyReader file(source);
    m_type = file.type();
    m_shape = file.shape();
    if (m_shape.rank != rank)
      fail_load(m_name, {"it has extents ", m_shape.extents(), ", but must have rank ", rank, "."});
    m_get = getter_among<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t, std::uint16_t,
                         std::uint32_t, std::uint64_t, float, double, complex<float>, complex<double>>();
    if (m_get == nullptr) fail_load(m_name, {"it holds ", m_type.name(), ". Convert it with astype."});
    m_elements = file.read_elements();
    m_data = m_elements.get<Allocation>()->data;
  }

  const std::string& name() const { return m_name; }
  ElementType type() const { return m_type; }
  const Shape& shape() const { return m_shape; }
  Index extent(int r) const { return m_shape.extent[r]; }

  complex<double> value(Index i, Index j = 0, Index k = 0) const {
    return m_get(m_data, i * m_shape.stride[0] + j * m_shape.stride[1] + k * m_shape.stride[2]);
  }

 protected:
  const void* data() const { return m_data; }

 private:
  using Getter = complex<double> (*)(const void*, Index);

  template <class T>
  static complex<double> get(const void* elements, Index offset) {
    const T element = static_cast<const T*>(elements)[offset];
    if constexpr (std::is_arithmetic_v<T>) {
      return {static_cast<double>(element), 0.0};
    } else {
      return {element.real(), element.imag()};
    }
  }

  template <class T, class... Others>
  Getter getter_among() const {
    if (m_type == ElementType{kind_of<T>(), sizeof(T)}) return get<T>;
    if constexpr (sizeof...(Others) > 0) {
      return getter_among<Others...>();
    } else {
      return nullptr;
    }
  }

  std::string m_name;
  ElementType m_type{};
  Shape m_shape;
  Getter m_get = nullptr;
  Handle m_elements;
  const void* m_data = nullptr;
};

/// An array of rank 1 and of int32 or int64.
class IndexArray : public NumberArray {
 public:
  explicit IndexArray(ByteSource& source) : NumberArray(source, 1) {
    if (type().kind == ElementType::integer && type().bytes >= 4) return;
    fail_load(name(), {"it holds ", type().name(), ", but indices must be int32 or int64."});
  }

  Index size() const { return extent(0); }

  Index operator[](Index i) const {
    return type().bytes == 4 ? static_cast<const std::int32_t*>(data())[i]
                             : static_cast<const std::int64_t*>(data())[i];
  }

  /// Element `i`, which must be from `least` to `most`.
  Index within(Index i, Index least, Index most) const {
    const Index index = (*this)[i];
    if (least <= index && index <= most) return index;
    fail_load(name(), {"element ", i, " is ", index, ", but must be from ", least, " to ", most, "."});
  }

  void require_size(Index wanted) const {
    if (size() != wanted) fail_load(name(), {"it has ", size(), " element(s), but the matrix needs ", wanted, "."});
  }
};

}  // namespace Kokkos::Impl
