// Loads Views, attributes and a regular grid from an HDF5 file.
#pragma once

#include <sporos/io/hdf5/grid.hpp>
#include <sporos/io/hdf5/input.hpp>
#include <sporos/io/hdf5/load.hpp>

namespace sporos::io {

/// An HDF5 file that is open for reading. A call that fails throws sporos::Error, and leaves its View as it was.
class Hdf5Reader {
 public:
  explicit Hdf5Reader(const std::string& path) : m_input(path) {}

  /// Whether there is an array or a group of that name.
  bool has(const std::string& name) const { return m_input.has(m_input.request_to("load", name), name); }

  /// Whether there is an attribute of that name.
  bool has_attribute(const std::string& name) const {
    return m_input.has_attribute(m_input.request_to("load attribute", name), name);
  }

  /// The global extents of an array.
  std::vector<std::int64_t> extents(const std::string& name) const {
    const Request request = m_input.request_to("load", name);
    return extents_of_array(request, m_input.open_array(request, name));
  }

  /// Reads a whole array into a new View or OffsetView, labelled `name`. The type of the elements, the rank and any
  /// static extents must be the array's.
  template <class ViewType>
  ViewType load(const std::string& name) const {
    using namespace Kokkos::Impl;
    const Request request = m_input.request_to("load", name);
    if constexpr (Kokkos::Experimental::is_offset_view_v<ViewType>) {
      const auto view = load<typename ViewType::view_type>(name);
      typename ViewType::begins_type first;
      std::copy_n(m_input.first_indices(request, name, first.size()).begin(), first.size(), first.data());
      return ViewType(view, first);
    } else {
      const auto view = view_for<typename ViewType::non_const_type>(request, m_input.open_array(request, name), name);
      load(name, view);
      return view;
    }
  }

  /// Waits for all work, and reads an array, or a slab of it, into a View or an OffsetView.
  template <class ViewType>
  void load(const std::string& name, const ViewType& view, const Slab& slab = {}) const {
    using namespace Kokkos::Impl;
    const Request request = m_input.request_to("load", name);
    const Hdf5Id array = m_input.open_array(request, name);
    if (Kokkos::Experimental::is_offset_view_v<ViewType> && is_whole(slab)) {
      const IndexVector found = m_input.first_indices(request, name, extents_of_array(request, array).size());
      check_first_indices(request, found, description_of(view));
    }
    read_into(request, array, view, slab, FileOrder());
  }

  /// Reads a number, a std::string, or a std::vector of numbers. A number may have another type than it has in the
  /// file, if its value stays the same.
  template <class T>
  T load_attribute(const std::string& name) const {
    return m_input.attribute<T>(m_input.request_to("load attribute", name), name);
  }

  /// The grid that Hdf5Writer::save_grid has saved.
  RegularGrid load_grid() const {
    namespace Vtkhdf = Kokkos::Impl::Vtkhdf;
    using Reals = std::vector<double>;
    const Request request = m_input.request_to("load the grid", "VTKHDF");
    const auto first_and_last = m_input.attribute<std::vector<int>>(request, Vtkhdf::whole_extent);
    const auto origin = m_input.attribute<Reals>(request, Vtkhdf::origin);
    const auto spacing = m_input.attribute<Reals>(request, Vtkhdf::spacing);
    if (m_input.attribute<Reals>(request, Vtkhdf::direction) != Vtkhdf::unrotated()) {
      request.fail({"its Direction turns the axes away from x, y and z."});
    }
    const bool is_flat = m_input.has_attribute(request, Vtkhdf::flat_axes);
    const auto rank = is_flat ? m_input.attribute<std::size_t>(request, Vtkhdf::flat_axes) : Vtkhdf::axes;
    return Vtkhdf::grid_from(request, rank, first_and_last, origin, spacing);
  }

  /// Reads what Hdf5Writer::save_field has saved, as `load` does.
  template <class ViewType>
  void load_field(const std::string& name, const ViewType& view, const Slab& slab = {}) const {
    using namespace Kokkos::Impl;
    Vtkhdf::require_field_type<ViewType>();
    const FileOrder order{static_cast<int>(load_grid().extents.size())};
    const Request request = m_input.request_to("load field", name);
    const std::string path = Vtkhdf::stored_path(name, m_input.has_attribute(request, Vtkhdf::flat_axes));
    read_into(request, m_input.open_array(request, path), view, slab, order);
  }

 private:
  using Request = Kokkos::Impl::Hdf5Request;

  Kokkos::Impl::Hdf5Input m_input;
};

}  // namespace sporos::io
