// Saves and loads Views in NumPy's .npy format.
#pragma once

#include <sporos/containers/offset_view.hpp>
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

template <class ViewType>
ViewType load_new(ByteSource& source) {
  static_assert(ViewType::is_managed, "An unmanaged View cannot own what is loaded. Load into one that exists.");
  if constexpr (Experimental::is_offset_view_v<ViewType>) {
    return ViewType(load_new<typename ViewType::view_type>(source));
  } else {
    NpyReader file(source, npy_type_of<ViewType>());
    const Shape& shape = file.shape();
    const std::string mismatch = extents_mismatch<ViewType>(shape.extents());
    if (!mismatch.empty()) fail_load(source.name(), {"it ", mismatch});

    const Handle elements = file.read_elements();
    const auto first = static_cast<typename ViewType::pointer_type>(elements.get<Allocation>()->data);
    const auto mapping = mapping_like<ViewType>(shape);
    if (ViewType::is_hostspace && have_same_offsets(mapping.shape(), shape)) return ViewType(elements, first, mapping);
    return new_view_of<ViewType>(source.name(), first, shape);
  }
}

template <class Data, class... Rest>
void load_into(ByteSource& source, const View<Data, Rest...>& view) {
  using ViewType = View<Data, Rest...>;
  static_assert(!std::is_const_v<typename ViewType::value_type>,
                "Nothing can be loaded into a View of const elements.");
  require_memory("load into", view.impl_label(), view.data(), view.size());
  NpyReader file(source, npy_type_of<ViewType>());
  const Shape wanted = view.impl_mapping().shape();
  const Shape& found = file.shape();
  if (!std::equal(found.extent, found.extent + found.rank, wanted.extent, wanted.extent + wanted.rank)) {
    fail_load(source.name(), {"it has rank ", found.rank, " and extents ", found.extents(), ", but View ",
                              view.impl_label(), " has rank ", wanted.rank, " and extents ", wanted.extents(), "."});
  }
  const Handle elements = file.read_elements();
  copy_from_host(view, elements.get<Allocation>()->data, found);
}

template <class Data, class... Rest>
void load_into(ByteSource& source, const Experimental::OffsetView<Data, Rest...>& view) {
  load_into(source, view.view());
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

/// Saves the elements of an OffsetView. The format has no place for its first indices.
template <class Data, class... Rest>
void save_npy(const std::string& path, const Kokkos::Experimental::OffsetView<Data, Rest...>& view) {
  save_npy(path, view.view());
}

/// Reads a file of either order and byte order into a new `ViewType`, labelled with `path`. The type of the elements,
/// the rank and any static extents must be the file's. The indices of a new OffsetView start at 0.
template <class ViewType>
ViewType load_npy(const std::string& path) {
  Kokkos::Impl::InputFile file(path);
  return Kokkos::Impl::load_new<ViewType>(file);
}

/// Reads the file into `view`, which must have its type and extents. If that fails, `view` is as it was.
template <class Data, class... Rest>
void load_npy(const std::string& path, const Kokkos::View<Data, Rest...>& view) {
  Kokkos::Impl::InputFile file(path);
  Kokkos::Impl::load_into(file, view);
}

/// The same for an OffsetView, which keeps its first indices.
template <class Data, class... Rest>
void load_npy(const std::string& path, const Kokkos::Experimental::OffsetView<Data, Rest...>& view) {
  load_npy(path, view.view());
}

}  // namespace sporos::io
