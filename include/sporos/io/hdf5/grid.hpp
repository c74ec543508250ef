// A regular grid, and the attributes that make it an ImageData of the VTKHDF format.
//
// The readers of VTK 9.1 and ParaView 5.11 crash on an image that has one point along y or z. So a grid of 1 or 2 axes
// is shown one cell thick. Its fields are stored once, in the group "flat", and the image's arrays refer to them.
#pragma once

#include <sporos/io/hdf5/attributes.hpp>

#include <climits>

namespace sporos::io {

/// Points at equal distances, with one number for each of 1 to 3 axes, in the order x, y, z.
struct RegularGrid {
  std::vector<std::int64_t> extents;  ///< the number of points along each axis
  std::vector<double> origin;         ///< where the first point is
  std::vector<double> spacing;        ///< from one point to the next
};

}  // namespace sporos::io

namespace Kokkos::Impl::Vtkhdf {

inline constexpr std::size_t axes = 3;

inline constexpr const char* whole_extent = "VTKHDF/WholeExtent";
inline constexpr const char* origin = "VTKHDF/Origin";
inline constexpr const char* spacing = "VTKHDF/Spacing";
inline constexpr const char* direction = "VTKHDF/Direction";
inline constexpr const char* flat_axes = "flat/axes";

/// The number of points along an axis that a flat grid lacks.
inline constexpr Index layers = 2;

inline std::string shown_path(const std::string& field) { return "VTKHDF/PointData/" + field; }
inline std::string stored_path(const std::string& field, bool is_flat) {
  return is_flat ? "flat/" + field : shown_path(field);
}

inline std::vector<double> unrotated() { return {1, 0, 0, 0, 1, 0, 0, 0, 1}; }

inline void check_grid(const Hdf5Request& request, const sporos::io::RegularGrid& grid) {
  const std::size_t rank = grid.extents.size();
  if (rank < 1 || rank > axes || grid.origin.size() != rank || grid.spacing.size() != rank) {
    request.fail({"its extents, origin and spacing have ", rank, ", ", grid.origin.size(), " and ", grid.spacing.size(),
                  " numbers, but each needs one for each of 1 to 3 axes."});
  }
  for (std::size_t r = 0; r < rank; ++r) {
    if (grid.extents[r] < 2 || grid.extents[r] > INT_MAX) {
      request.fail({"VTK needs 2 to ", INT_MAX, " points along each axis. Give a flat grid fewer axes."});
    }
    if (!is_finite(grid.origin[r]) || !is_finite(grid.spacing[r]) || grid.spacing[r] <= 0) {
      request.fail({"along axis ", r, " the origin is ", std::to_string(grid.origin[r]), " and the spacing ",
                    std::to_string(grid.spacing[r]), ". Both must be finite, and the spacing above 0."});
    }
  }
}

/// Fails unless VTK can show a field of this name and these global extents on the grid.
inline void check_field(const Hdf5Request& request, const std::string& name, const IndexVector& extents,
                        const IndexVector& grid) {
  if (grid.empty()) request.fail({"the file has no grid. Call save_grid first."});
  if (name.empty() || name.find('/') != std::string::npos) request.fail({"a field needs a name without a slash."});
  const bool has_components = extents.size() == grid.size() + 1 && extents.back() > 0;
  if (IndexVector(extents.begin(), extents.end() - (has_components ? 1 : 0)) == grid) return;
  request.fail({"it has extents ", numbers_of(extents), ", but the grid has ", numbers_of(grid), "."});
}

/// Version 1.0 is the one that every reader since VTK 9.1 accepts.
inline std::vector<std::pair<const char*, AttributeValue>> attributes_of(sporos::io::RegularGrid grid) {
  std::vector<std::pair<const char*, AttributeValue>> attributes;
  if (grid.extents.size() < axes) attributes.emplace_back(flat_axes, attribute_value(Index(grid.extents.size())));
  const double thickness = grid.spacing[0];
  grid.extents.resize(axes, layers);
  grid.origin.resize(axes, 0);
  grid.spacing.resize(axes, thickness);
  IndexVector first_and_last;
  for (const Index extent : grid.extents) first_and_last.insert(first_and_last.end(), {0, extent - 1});

  attributes.emplace_back("VTKHDF/Version", attribute_value(IndexVector{1, 0}));
  attributes.emplace_back("VTKHDF/Type", attribute_value("ImageData"));
  attributes.emplace_back(whole_extent, attribute_value(first_and_last));
  attributes.emplace_back(origin, attribute_value(grid.origin));
  attributes.emplace_back(spacing, attribute_value(grid.spacing));
  attributes.emplace_back(direction, attribute_value(unrotated()));
  return attributes;
}

/// Makes the image's array for a stored field of a flat grid: a virtual dataset, each of whose layers is that field.
inline void show_in_layers(const Hdf5Request& request, hid_t file, hid_t link_options, const std::string& field,
                           std::size_t grid_axes) {
  const Hdf5Id stored = request.own(H5Dopen2(file, stored_path(field, true).c_str(), H5P_DEFAULT));
  const Hdf5Id stored_space = request.own(H5Dget_space(stored));
  const std::size_t added_axes = axes - grid_axes;
  IndexVector extents = extents_in(request, stored_space);
  extents.insert(extents.begin(), added_axes, layers);
  const Hdf5Id space = FileOrder().dataspace(request, extents);

  std::string source;  // HDF5 reads it as a pattern, in which %% stands for %
  for (const char character : stored_path(field, true)) source.append(character == '%' ? 2 : 1, character);
  IndexVector one_layer = extents;
  std::fill_n(one_layer.begin(), added_axes, 1);
  const Hdf5Id storage = request.own(H5Pcreate(H5P_DATASET_CREATE));
  for_each_piece({IndexVector(extents.size(), 0), extents}, one_layer, [&](const ArrayBox& layer, const IndexVector&) {
    const Hdf5Id target = FileOrder().selection(request, request.own(H5Scopy(space)), layer);
    request.check(H5Pset_virtual(storage, target, ".", source.c_str(), stored_space));
  });
  const Hdf5Id type = request.own(H5Dget_type(stored));
  request.own(H5Dcreate2(file, shown_path(field).c_str(), type, space, link_options, storage, H5P_DEFAULT));
}

/// The grid that these attributes describe in its first `rank` axes, without the last ones if they have one point.
inline sporos::io::RegularGrid grid_from(const Hdf5Request& request, std::size_t rank,
                                         const std::vector<int>& first_and_last, const std::vector<double>& origins,
                                         const std::vector<double>& spacings) {
  if (first_and_last.size() != 2 * axes || origins.size() != axes || spacings.size() != axes) {
    request.fail({"its WholeExtent, Origin and Spacing have ", first_and_last.size(), ", ", origins.size(), " and ",
                  spacings.size(), " numbers, and not 6, 3 and 3."});
  }
  if (rank < 1 || rank > axes) request.fail({"it claims to have ", rank, " axes."});
  while (rank > 1 && first_and_last[2 * rank - 2] == first_and_last[2 * rank - 1]) --rank;
  sporos::io::RegularGrid grid;
  for (std::size_t r = 0; r < rank; ++r) {
    const Index first = first_and_last[2 * r];
    grid.extents.push_back(first_and_last[2 * r + 1] - first + 1);
    grid.origin.push_back(origins[r] + first * spacings[r]);
    grid.spacing.push_back(spacings[r]);
  }
  return grid;
}

template <class ViewType>
constexpr void require_field_type() {
  using T = typename ViewType::non_const_value_type;
  static_assert(is_ieee_real<T> || (std::is_integral_v<T> && !std::is_same_v<T, bool>),
                "A field holds integers, float or double, for VTK reads nothing else. Use save and load.");
}

}  // namespace Kokkos::Impl::Vtkhdf
