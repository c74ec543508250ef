// Saves Views, attributes and a regular grid to an HDF5 file.
#pragma once

#include <sporos/io/hdf5/save.hpp>

namespace sporos::io {

/// Fills a new file beside `path`, which takes that name on `commit`. If the writer is destroyed before, or any of its
/// calls throws sporos::Error, the new file is discarded, and a file that was there is as it was.
class Hdf5Writer {
 public:
  explicit Hdf5Writer(const std::string& path) : Hdf5Writer(path, std::make_unique<Kokkos::Impl::WritingRanks>()) {}
  virtual ~Hdf5Writer() = default;

  /// Waits for all work, and saves a View or an OffsetView as the array `name`, or as one slab of it. Slashes in the
  /// name make groups. By the commit, the slabs of an array must cover each element exactly once.
  template <class ViewType>
  void save(const std::string& name, const ViewType& view, const Slab& slab = {}) {
    using namespace Kokkos::Impl;
    m_save.array(name, description_of(view), ViewToBuffer<ViewType>{view, {}}, slab, /*is_field=*/false);
  }

  /// Saves a number, a text, or a std::vector of numbers. "time" belongs to the file, and "u/units" to the array "u".
  template <class T>
  void save_attribute(const std::string& name, const T& value) {
    m_save.attribute(name, Kokkos::Impl::attribute_value(value));
  }

  /// Makes the file a VTKHDF image, which ParaView opens.
  void save_grid(const RegularGrid& grid) { m_save.grid(grid); }

  /// Saves values at the grid's points, as `save` does. `view(i, j, k)` has i along x, and a further index counts
  /// components.
  template <class ViewType>
  void save_field(const std::string& name, const ViewType& view, const Slab& slab = {}) {
    using namespace Kokkos::Impl;
    Vtkhdf::require_field_type<ViewType>();
    m_save.array(name, description_of(view), ViewToBuffer<ViewType>{view, {}}, slab, /*is_field=*/true);
  }

  /// Waits until the file is on the disk, and gives it its name.
  void commit() { m_save.commit(); }

 protected:
  Hdf5Writer(const std::string& path, std::unique_ptr<Kokkos::Impl::WritingRanks> ranks)
      : m_save(path, std::move(ranks)) {}

 private:
  Kokkos::Impl::Hdf5Save m_save;
};

}  // namespace sporos::io
