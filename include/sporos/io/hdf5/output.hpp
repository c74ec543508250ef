// The HDF5 file that one process is writing.
#pragma once

#include <sporos/io/hdf5/coverage.hpp>
#include <sporos/io/hdf5/driver.hpp>
#include <sporos/io/hdf5/grid.hpp>
#include <sporos/io/replace_file.hpp>

#include <map>

namespace Kokkos::Impl {

/// What all slabs of an array have in common.
struct GlobalArray {
  std::string name;
  ElementType type;
  IndexVector extents;
  FileOrder order;

  bool is_flat_field() const { return order.reversed_axes > 0 && order.reversed_axes < int(Vtkhdf::axes); }
  std::string path() const { return order.reversed_axes > 0 ? Vtkhdf::stored_path(name, is_flat_field()) : name; }
  IndexVector chunk() const { return chunk_extents(extents, type.bytes); }
  std::string description() const { return message({type.name(), " with extents ", numbers_of(extents)}); }
};

class Hdf5Output {
 public:
  Hdf5Output(const Hdf5Request& request, const std::string& path)
      : m_replacement(regular_file(request, path)), m_driver(request, m_replacement.temporary_path()) {
    const Hdf5Id access = m_driver.access_list(request);
    // This is the oldest format with checksums on all of a file's structure.
    request.check(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
    m_file = request.own(H5Fcreate(m_replacement.temporary_path().c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access));
    m_making_groups = request.own(H5Pcreate(H5P_LINK_CREATE));
    request.check(H5Pset_create_intermediate_group(m_making_groups, 1));
  }

  /// Creates the array, or checks that it is the one that earlier slabs went into.
  void declare(const Hdf5Request& request, const GlobalArray& array) {
    const auto earlier = m_arrays.find(array.path());
    if (earlier == m_arrays.end()) {
      m_arrays.emplace(array.path(), Progress{array, create_dataset(request, array), {array.extents, array.chunk()}});
      if (array.is_flat_field()) {
        Vtkhdf::show_in_layers(request, m_file, m_making_groups, array.name, array.order.reversed_axes);
      }
    } else if (earlier->second.array.description() != array.description()) {
      request.fail({"it is ", array.description(), ", but was saved as ", earlier->second.array.description(), "."});
    } else if (earlier->second.array.order.reversed_axes != array.order.reversed_axes) {
      request.fail({"it is saved both as a field and as a plain array."});
    }
  }

  /// Writes a piece of an array, which lies within the chunk at `corner`.
  void write(const Hdf5Request& request, const GlobalArray& array, const ArrayBox& piece, const IndexVector& corner,
             const void* buffer) {
    Progress& progress = m_arrays.at(array.path());
    progress.coverage.add(request, piece, corner);
    const Hdf5Id selection = array.order.selection(request, request.own(H5Dget_space(progress.dataset)), piece);
    request.check(H5Dwrite(progress.dataset, hdf5_type(request, array.type),
                           array.order.dataspace(request, piece.extents), selection, H5P_DEFAULT, buffer));
    if (progress.coverage.missing() == 0) request.check(H5Dclose(progress.dataset.release()));  // which frees its cache
    m_driver.check(request);
  }

  /// An owner that is not there yet becomes a group.
  void attach(const Hdf5Request& request, const std::string& name, const AttributeValue& value) {
    const AttributePath path(name);
    Hdf5Id owner(H5Oopen(m_file, path.owner.c_str(), H5P_DEFAULT));
    if (!owner.is_open()) {
      owner = request.own(H5Gcreate2(m_file, path.owner.c_str(), m_making_groups, H5P_DEFAULT, H5P_DEFAULT));
    }
    write_attribute(request, owner, path.name.c_str(), value);
    m_driver.check(request);
  }

  void commit(const Hdf5Request& request) {
    for (const auto& [path, progress] : m_arrays) {
      if (progress.coverage.missing() == 0) continue;
      const IndexVector& extents = progress.array.extents;
      request.fail({"the slabs of ", Label(progress.array.name), " leave out ", progress.coverage.missing(), " of the ",
                    product_of(extents), " elements within its extents ", numbers_of(extents), "."});
    }
    m_arrays.clear();
    request.check(H5Fclose(m_file.release()));
    m_driver.close(request);
    m_replacement.commit();
  }

 private:
  struct Progress {
    GlobalArray array;
    Hdf5Id dataset;
    ArrayCoverage coverage;
  };

  static std::string regular_file(const Hdf5Request& request, const std::string& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (exists(status) && !is_regular_file(status)) request.fail({"it is not a regular file."});
    return path;
  }

  Hdf5Id create_dataset(const Hdf5Request& request, const GlobalArray& array) const {
    const Hdf5Id storage = request.own(H5Pcreate(H5P_DATASET_CREATE));
    if (array.extents.empty()) {
      request.check(H5Pset_layout(storage, H5D_COMPACT));  // under the checksum of the dataset's header
    } else if (product_of(array.extents) > 0) {
      const std::vector<hsize_t> chunk = array.order.in_file(array.chunk());
      request.check(H5Pset_chunk(storage, static_cast<int>(chunk.size()), chunk.data()));
      request.check(H5Pset_fletcher32(storage));
    }
    return request.own(H5Dcreate2(m_file, array.path().c_str(), hdf5_type(request, array.type),
                                  array.order.dataspace(request, array.extents), m_making_groups, storage,
                                  H5P_DEFAULT));
  }

  // Each of these is closed before those above it.
  ReplacementFile m_replacement;
  Hdf5Driver m_driver;
  Hdf5Id m_file;
  Hdf5Id m_making_groups;
  std::map<std::string, Progress> m_arrays;
};

}  // namespace Kokkos::Impl
