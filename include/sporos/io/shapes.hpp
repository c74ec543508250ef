// Arrays whose shape is known only at run time, as files and other libraries give them, and how they meet Views.
#pragma once

#include <sporos/copy/deep_copy.hpp>

namespace Kokkos::Impl {

inline Index size_of(const Shape& shape) {
  Index size = 1;
  for (int r = 0; r < shape.rank; ++r) size *= shape.extent[r];
  return size;
}

/// Whether no extent is negative, and every stride in bytes of an array without gaps fits in an Index.
inline bool is_possible_size(Numbers extents, Index element_bytes) {
  Index bytes = element_bytes;
  for (int r = 0; r < extents.count; ++r) {
    const Index extent = extents.values[r];
    if (extent < 0 || __builtin_mul_overflow(bytes, max_of(extent, 1), &bytes)) return false;
  }
  return true;
}

/// Whether two shapes of the same extents keep every element at the same offset.
inline bool have_same_offsets(const Shape& a, const Shape& b) {
  bool same = true;
  for (int r = 0; r < a.rank; ++r) same = same && (a.extent[r] == 1 || a.stride[r] == b.stride[r]);
  return same || size_of(a) == 0;
}

/// Why a `ViewType` cannot have these extents, to end a sentence about the array. Empty if it can.
template <class ViewType>
std::string extents_mismatch(Numbers extents) {
  if (extents.count != int(ViewType::rank())) {
    return message(
        {"has rank ", extents.count, " and extents ", extents, ", but the View has rank ", ViewType::rank(), "."});
  }
  for (int r = 0; r < extents.count; ++r) {
    const auto fixed = static_cast<Index>(ViewType::static_extent(r));
    if (fixed == 0 || fixed == extents.values[r]) continue;
    return message({"has extents ", extents, ", but the View's type fixes extent ", r, " at ", fixed, "."});
  }
  return "";
}

template <class ViewType>
Strided<typename ViewType::const_value_type, typename ViewType::memory_space> elements_of(const ViewType& view) {
  return {view.data(), view.impl_mapping().shape()};
}

/// A deep_copy that is compiled once for all ranks and layouts.
template <class T, class ToMemory, class FromMemory>
void transfer_and_wait(const Strided<T, ToMemory>& to, const Strided<const T, FromMemory>& from) {
  using Host = DefaultHostExecutionSpace;
  fence("sporos::io: before a copy");
  transfer(std::conditional_t<can_copy<Host, ToMemory, FromMemory>, Host, DefaultExecutionSpace>(), to, from);
  fence("sporos::io: after a copy");
}

/// Waits for all work, and fills a View from an array of its extents that is on the host.
template <class ViewType>
void copy_from_host(const ViewType& view, const void* elements, const Shape& shape) {
  using T = typename ViewType::value_type;
  transfer_and_wait(Strided<T, typename ViewType::memory_space>{view.data(), view.impl_mapping().shape()},
                    Strided<const T, HostSpace>{static_cast<const T*>(elements), shape});
}

/// The mapping of a new `ViewType` with the extents of `shape`. One of LayoutStride takes the strides too.
template <class ViewType>
typename ViewType::impl_mapping_type mapping_like(const Shape& shape) {
  using Map = typename ViewType::impl_mapping_type;
  return Map(shape.extent, Map::is_layout_stride ? shape.stride : nullptr);
}

/// A new `ViewType` with a copy of an array that is on the host.
template <class ViewType>
ViewType new_view_of(const std::string& label, typename ViewType::const_value_type* elements, const Shape& shape) {
  using Writable = typename ViewType::non_const_type;
  const Writable view(view_alloc(WithoutInitializing, label), mapping_like<ViewType>(shape).layout());
  copy_from_host(view, elements, shape);
  return view;
}

inline void require_memory(const char* action, Label label, const void* data, std::size_t size) {
  if (data != nullptr || size == 0) return;
  fail(
      {"Cannot ", action, " View ", label, ": it has ", size, " element(s) but no memory. Construct it with a label."});
}

}  // namespace Kokkos::Impl
