// Checks an array in an HDF5 file against a View, and reads it. The View is not touched until all has been read.
#pragma once

#include <sporos/io/hdf5/attributes.hpp>
#include <sporos/io/hdf5/views.hpp>

namespace Kokkos::Impl {

inline IndexVector extents_of_array(const Hdf5Request& request, hid_t dataset) {
  return extents_in(request, request.own(H5Dget_space(dataset)));
}

inline void check_element_type(const Hdf5Request& request, hid_t dataset, ElementType wanted) {
  const Hdf5Id stored = request.own(H5Dget_type(dataset));
  if (element_type_in(request, stored) == wanted) return;
  request.fail({"it holds ", name_of_type(request, stored), ", but the View holds ", wanted.name(), "."});
}

inline void check_first_indices(const Hdf5Request& request, const IndexVector& found, const ViewDescription& view) {
  if (found == view.first_indices) return;
  request.fail({"its first indices are ", numbers_of(found), ", but those of OffsetView ", Label(view.label), " are ",
                numbers_of(view.first_indices), ". To load it all the same, pass its view()."});
}

/// HDF5 itself would only complain of its folder of plug-ins.
inline void check_filters(const Hdf5Request& request, hid_t dataset) {
  const Hdf5Id storage = request.own(H5Dget_create_plist(dataset));
  for (int k = 0; k < request.check(H5Pget_nfilters(storage)); ++k) {
    char name[64] = "";
    const H5Z_filter_t filter =
        request.check(H5Pget_filter2(storage, k, nullptr, nullptr, nullptr, sizeof name, name, nullptr));
    if (H5Zfilter_avail(filter) > 0) continue;
    request.fail({"it is compressed with filter ", filter, ", ", Label(name),
                  ", which this HDF5 library lacks. Save it with gzip, or set HDF5_PLUGIN_PATH."});
  }
}

/// Reads the View's part of an array into a new buffer on the host, in the file's order.
inline Handle read_slab(const Hdf5Request& request, hid_t dataset, const ViewDescription& view,
                        const sporos::io::Slab& given, FileOrder order) {
  check_element_type(request, dataset, view.type);
  const sporos::io::Slab slab = completed(given, view, order);
  const IndexVector found = order.reorder(extents_of_array(request, dataset));
  if (found != slab.global_extents) {
    const std::string wanted = is_whole(given) ? message({"View ", Label(view.label)}) : "the slab's global array";
    request.fail({"it has rank ", found.size(), " and extents ", numbers_of(found), ", but ", wanted, " has rank ",
                  slab.global_extents.size(), " and extents ", numbers_of(slab.global_extents), "."});
  }
  check_placement(request, view, slab);
  check_filters(request, dataset);

  const ArrayBox box{slab.offsets, view.extents};
  Handle buffer = allocate(HostSpace(), view.label, box.size() * view.type.bytes);
  if (box.size() == 0) return buffer;
  void* const elements = buffer.get<Allocation>()->data;
  std::memset(elements, 0, box.size() * view.type.bytes);  // HDF5 may skip what was never written
  const Hdf5Id selection = order.selection(request, request.own(H5Dget_space(dataset)), box);
  request.check(H5Dread(dataset, hdf5_type(request, view.type), order.dataspace(request, box.extents), selection,
                        H5P_DEFAULT, elements));
  make_booleans_valid(view.type, elements, box.size());
  return buffer;
}

template <class ViewType>
void read_into(const Hdf5Request& request, hid_t dataset, const ViewType& view, const sporos::io::Slab& slab,
               FileOrder order) {
  const ViewDescription description = description_of(view);
  const Handle buffer = read_slab(request, dataset, description, slab, order);
  copy_from_buffer(view, buffer.get<Allocation>()->data, buffer_shape(description.extents, order));
}

/// A new View that can take the whole array.
template <class ViewType>
ViewType view_for(const Hdf5Request& request, hid_t dataset, const std::string& label) {
  static_assert(ViewType::is_managed && is_plain_view<ViewType>,
                "Construct a View that is unmanaged, or has its own layout or accessor, and use load(name, view).");
  check_element_type(request, dataset, element_type_of<ViewType>);
  const IndexVector extents = extents_of_array(request, dataset);
  const std::string mismatch = extents_mismatch<ViewType>(numbers_of(extents));
  if (!mismatch.empty()) request.fail({"it ", mismatch});
  check_array_size(request, extents, element_type_of<ViewType>.bytes);
  const auto mapping = mapping_like<ViewType>(buffer_shape(extents, FileOrder()));
  return ViewType(view_alloc(WithoutInitializing, label), mapping.layout());
}

}  // namespace Kokkos::Impl
