// All that depends on a View's type: its description, and the copies between it and HDF5's buffers on the host.
#pragma once

#include <sporos/containers/offset_view.hpp>
#include <sporos/io/element_type.hpp>
#include <sporos/io/hdf5/slabs.hpp>
#include <sporos/io/shapes.hpp>

#include <functional>

namespace Kokkos::Impl {

/// The attribute in which an array keeps the first indices of an OffsetView.
inline std::string first_indices_of(const std::string& array) { return array + "/first_indices"; }

struct ViewDescription {
  std::string label;
  ElementType type;
  IndexVector extents;
  IndexVector first_indices;  // empty unless it is an OffsetView
  const void* data;
};

template <class ViewType>
ViewDescription description_of(const ViewType& view) {
  static_assert(is_view_v<ViewType> || Experimental::is_offset_view_v<ViewType>,
                "An HDF5 file takes a View or an OffsetView. Of a DualView, pass the side that is up to date.");
  ViewDescription description{view.label(), element_type_of<ViewType>, {}, {}, view.data()};
  for (int r = 0; r != int(ViewType::rank()); ++r) {
    description.extents.push_back(view.extent(r));
    if constexpr (!is_view_v<ViewType>) description.first_indices.push_back(view.begin(r));
  }
  return description;
}

inline bool is_whole(const sporos::io::Slab& slab) { return slab.global_extents.empty() && slab.offsets.empty(); }

/// The slab with nothing left unsaid. That of a field need not count the components.
inline sporos::io::Slab completed(sporos::io::Slab slab, const ViewDescription& view, FileOrder order) {
  if (is_whole(slab)) return {view.extents, IndexVector(view.extents.size(), 0)};
  const std::size_t axes = order.reversed_axes;
  if (axes > 0 && view.extents.size() == axes + 1 && slab.global_extents.size() == axes) {
    slab.global_extents.push_back(view.extents.back());
    slab.offsets.push_back(0);
  }
  return slab;
}

/// Fails unless the View has memory, and lies within the slab's global array. An empty View may lie anywhere.
inline void check_placement(const Hdf5Request& request, const ViewDescription& view, const sporos::io::Slab& slab) {
  const auto& [global_extents, offsets] = slab;
  const std::size_t rank = view.extents.size();
  if (global_extents.size() != rank || offsets.size() != rank) {
    request.fail({"View ", Label(view.label), " has rank ", rank, ", but the slab has global extents ",
                  numbers_of(global_extents), " and offsets ", numbers_of(offsets), "."});
  }
  check_array_size(request, global_extents, view.type.bytes);
  if (product_of(view.extents) == 0) return;
  if (view.data == nullptr) request.fail({"the View has elements but no memory. Construct it with a label."});
  for (std::size_t r = 0; r < rank; ++r) {
    if (offsets[r] >= 0 && offsets[r] <= global_extents[r] - view.extents[r]) continue;
    request.fail({"View ", Label(view.label), " of extents ", numbers_of(view.extents), " at offsets ",
                  numbers_of(offsets), " lies outside the global extents ", numbers_of(global_extents), "."});
  }
}

/// Where a buffer without gaps, in the file's order, keeps the elements of a View with these extents.
inline Shape buffer_shape(const IndexVector& extents, FileOrder order) {
  Shape shape{static_cast<int>(extents.size())};
  std::copy_n(order.reorder(extents).begin(), shape.rank, shape.extent);
  shape = packed(shape, /*first_is_fastest=*/false);
  std::reverse(shape.extent, shape.extent + order.reversed_axes);
  std::reverse(shape.stride, shape.stride + order.reversed_axes);
  return shape;
}

/// The elements of a View with its own layout or accessor pass through one of these.
template <class ViewType>
auto plain_host_view_like(const ViewType& view) {
  return packed_like<View<char*, LayoutRight>>(DefaultHostExecutionSpace(), view);
}

/// Fills a buffer of that shape with the View's elements from `first` on.
using CopyToBuffer = std::function<void(void* buffer, const Shape& shape, const IndexVector& first)>;

template <class ViewType>
struct ViewToBuffer {
  void operator()(void* buffer, const Shape& shape, const IndexVector& first) {
    using T = typename ViewType::non_const_value_type;
    if constexpr (!is_view_v<ViewType>) {
      ViewToBuffer<typename ViewType::view_type>{view.view(), {}}(buffer, shape, first);
    } else if constexpr (is_plain_view<ViewType>) {
      auto part = elements_of(view);
      for (int r = 0; r < shape.rank; ++r) {
        part.data += first[r] * part.shape.stride[r];
        part.shape.extent[r] = shape.extent[r];
      }
      transfer_and_wait(Strided<T, HostSpace>{static_cast<T*>(buffer), shape}, part);
    } else {
      if (!from_plain_copy) {
        auto plain = plain_host_view_like(view);
        deep_copy(plain, view);
        from_plain_copy = ViewToBuffer<decltype(plain)>{plain, {}};
      }
      from_plain_copy(buffer, shape, first);
    }
  }

  ViewType view;
  CopyToBuffer from_plain_copy;
};

template <class ViewType>
void copy_from_buffer(const ViewType& view, const void* buffer, const Shape& shape) {
  static_assert(!std::is_const_v<typename ViewType::value_type>,
                "An HDF5 file cannot be loaded into a View of const elements.");
  if constexpr (!is_view_v<ViewType>) {
    copy_from_buffer(view.view(), buffer, shape);
  } else if constexpr (is_plain_view<ViewType>) {
    copy_from_host(view, buffer, shape);
  } else {
    const auto plain = plain_host_view_like(view);
    copy_from_buffer(plain, buffer, shape);
    deep_copy(view, plain);
  }
}

}  // namespace Kokkos::Impl
