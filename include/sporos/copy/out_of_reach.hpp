// Works on a View in memory that no kernel can reach, by way of a copy of its span in HostSpace.
#pragma once

#include <sporos/view/view.hpp>

namespace Kokkos::Impl {

/// Where the elements of a View in `Memory` are while kernels work on them.
template <class Memory>
using WorkingMemoryOf = std::conditional_t<is_out_of_reach<Memory>, HostSpace, Memory>;

/// A View with the mapping and the accessor of `view`, in HostSpace. It has the contents too if `reads`.
template <class ViewType>
auto host_image_of(const ViewType& view, bool reads) {
  using T = typename ViewType::non_const_value_type;
  static_assert(std::is_trivially_copyable_v<T>,
                "Memory that no kernel can reach holds only trivially copyable types.");
  const std::size_t bytes = view.span() * sizeof(T);
  const Handle handle = allocate(HostSpace(), "Kokkos::deep_copy staging", bytes);
  auto* const elements = static_cast<T*>(handle.get<Allocation>()->data);
  if (reads && bytes > 0) OwnCopies<typename ViewType::memory_space>::to_host(elements, view.data(), bytes);

  ViewWith<typename ViewType::impl_custom_accessor, typename ViewType::data_type, typename ViewType::array_layout,
           HostSpace>
      image(handle, elements, view.impl_mapping());
  if constexpr (has_custom_accessor<ViewType>) image.impl_set_accessor(view.accessor());
  return image;
}

/// Calls `write(image)`, which queues work on `space` that sets every element, and stores the result in `view`. The
/// gaps are read first, so that they keep their values.
template <class Space, class ViewType, class Write>
void write_through_host(const Space& space, const ViewType& view, const Write& write) {
  const std::size_t bytes = view.span() * sizeof(typename ViewType::value_type);
  if (bytes == 0) return;
  const auto image = host_image_of(view, !view.span_is_contiguous() || has_custom_accessor<ViewType>);
  write(image);
  space.fence("Kokkos::deep_copy: before copy_from_host");
  OwnCopies<typename ViewType::memory_space>::from_host(view.data(), image.data(), bytes);
}

}  // namespace Kokkos::Impl
