// Saves and loads Views in NumPy's .npy format.
#pragma once

#include <sporos/io/npy_reader.hpp>
#include <sporos/io/replace_file.hpp>

namespace Kokkos::Impl {

template <class ViewType>
constexpr ElementType npy_type_of() {
  static_assert(!has_custom_accessor<ViewType>,
                "A .npy file would bypass the View's accessor. deep_copy it to a View without one.");
  static_assert(element_type_of<ViewType>.kind != ElementType::bfloat,
                "The .npy format has no bhalf_t. Copy the View to one of float.");
  return element_type_of<ViewType>;
}

template <class T, class Memory>
void save_elements(const std::string& path, const NpyHeader& header, const Strided<const T, Memory>& elements) {
  const Shape in_file = packed(header.shape, header.is_fortran);
  const std::size_t bytes = size_of(in_file) * sizeof(T);
  const void* data = elements.data;
  Handle staging;
  if (Kokkos::Impl::host_can_reach<Memory> && have_same_offsets(elements.shape, in_file)) {
    fence("sporos::io::save_npy");
  } else {
    staging = allocate(HostSpace(), path, bytes);
    data = staging.get<Allocation>()->data;
    transfer_and_wait(Strided<T, HostSpace>{static_cast<T*>(staging.get<Allocation>()->data), in_file}, elements);
  }
  ReplacementFile file(path);
  const std::string start = header.encode();
  file.write(start.data(), start.size());
  file.write(data, bytes);
  file.commit();
}

/// Copies what an NpyReader has read into a View of its extents.
template <class ViewType>
void copy_loaded(const ViewType& view, const Handle& elements, const Shape& in_file) {
  using T = typename ViewType::non_const_value_type;
  transfer_and_wait(Strided<T, typename ViewType::memory_space>{view.data(), view.impl_mapping().shape()},
                    Strided<const T, HostSpace>{static_cast<const T*>(elements.get<Allocation>()->data), in_file});
}

}  // namespace Kokkos::Impl

namespace sporos::io {

/// Waits for all work, and writes a View of any layout and space to `path`: in Fortran's order for LayoutLeft, else in
/// C's. If that fails, it throws sporos::Error, and a file that was there is as it was.
template <class Data, class... Rest>
void save_npy(const std::string& path, const Kokkos::View<Data, Rest...>& view) {
  using namespace Kokkos::Impl;
  using ViewType = Kokkos::View<Data, Rest...>;
  constexpr bool is_fortran =
      ViewType::rank() > 1 && std::is_same_v<typename ViewType::array_layout, Kokkos::LayoutLeft>;
  require_memory("save", view.impl_label(), view.data(), view.size());
  save_elements(path, {npy_type_of<ViewType>(), is_fortran, view.impl_mapping().shape()}, elements_of(view));
}

/// Reads a file of either order and byte order into a new `ViewType`, labelled with `path`. The type of the elements,
/// the rank and any static extents must be the file's.
template <class ViewType>
ViewType load_npy(const std::string& path) {
  using namespace Kokkos::Impl;
  using Writable = typename ViewType::non_const_type;
  static_assert(ViewType::is_managed, "An unmanaged View cannot own what is loaded. Use load_npy(path, view).");
  NpyReader file(path, npy_type_of<ViewType>());
  const Shape& shape = file.shape();
  const std::string mismatch = extents_mismatch<ViewType>(shape.extents());
  if (!mismatch.empty()) fail_npy(path, {"it ", mismatch});

  const Handle elements = file.read_elements(path);
  using Map = typename ViewType::impl_mapping_type;
  const Map mapping(shape.extent, Map::is_layout_stride ? shape.stride : nullptr);
  if (ViewType::is_hostspace && have_same_offsets(mapping.shape(), shape)) {
    return ViewType(elements, static_cast<typename ViewType::pointer_type>(elements.get<Allocation>()->data), mapping);
  }
  const Writable view(Kokkos::view_alloc(Kokkos::WithoutInitializing, path), mapping.layout());
  copy_loaded(view, elements, shape);
  return view;
}

/// Reads the file into `view`, which must have its type and extents. If that fails, `view` is as it was.
template <class Data, class... Rest>
void load_npy(const std::string& path, const Kokkos::View<Data, Rest...>& view) {
  using namespace Kokkos::Impl;
  using ViewType = Kokkos::View<Data, Rest...>;
  static_assert(!std::is_const_v<typename ViewType::value_type>, "load_npy cannot write to a View of const elements.");
  require_memory("load into", view.impl_label(), view.data(), view.size());
  NpyReader file(path, npy_type_of<ViewType>());
  const Shape wanted = view.impl_mapping().shape();
  const Shape& found = file.shape();
  if (!std::equal(found.extent, found.extent + found.rank, wanted.extent, wanted.extent + wanted.rank)) {
    fail_npy(path, {"it has rank ", found.rank, " and extents ", found.extents(), ", but View ", view.impl_label(),
                    " has rank ", wanted.rank, " and extents ", wanted.extents(), "."});
  }
  copy_loaded(view, file.read_elements(path), found);
}

}  // namespace sporos::io
