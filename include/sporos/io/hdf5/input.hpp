// An HDF5 file that is open for reading, and how names are found in it.
#pragma once

#include <sporos/io/file_errors.hpp>
#include <sporos/io/hdf5/attributes.hpp>
#include <sporos/io/hdf5/views.hpp>

#include <filesystem>
#include <sstream>

namespace Kokkos::Impl {

class Hdf5Input {
 public:
  explicit Hdf5Input(const std::string& path) : m_path(path) {
    const Hdf5Request request({"open ", Label(path)}, hint);
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
      request.fail({error ? error.message() : "it is not a regular file", "."});
    }
    m_file = request.own(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  }

  Hdf5Request request_to(const char* action, const std::string& name) const {
    return Hdf5Request({action, " ", Label(name), " from ", Label(m_path)}, hint);
  }

  bool has(const Hdf5Request& request, const std::string& name) const { return follow(request, name).missing.empty(); }

  bool has_attribute(const Hdf5Request& request, const std::string& name) const {
    const AttributePath where(name);
    const Trail trail = follow(request, where.owner);
    return trail.missing.empty() && request.check(H5Aexists(trail.object, where.name.c_str())) > 0;
  }

  template <class T>
  T attribute(const Hdf5Request& request, const std::string& name) const {
    using Stored = AttributeOf<T>;
    return Stored::decode(read_attribute(request, open_attribute(request, name), Stored::form, Stored::type));
  }

  Hdf5Id open_array(const Hdf5Request& request, const std::string& name) const {
    Hdf5Id object = open(request, name);
    if (H5Iget_type(object) == H5I_DATASET) return object;
    request.fail({"it is not an array, but a group whose members are ", members_of(request, object), "."});
  }

  /// Those of the OffsetView that was saved, or zeros.
  IndexVector first_indices(const Hdf5Request& request, const std::string& name, std::size_t rank) const {
    IndexVector indices(rank, 0);
    if (!has_attribute(request, first_indices_of(name))) return indices;
    indices = attribute<IndexVector>(request, first_indices_of(name));
    if (indices.size() == rank) return indices;
    request.fail({"it has rank ", rank, ", but its first indices are ", numbers_of(indices), "."});
  }

 private:
  static constexpr const char* hint = " Is it a whole and undamaged HDF5 file?";

  /// How far a name leads.
  struct Trail {
    Hdf5Id object;
    std::string path;
    std::string missing;  // the part of the name that `object` lacks
  };

  /// HDF5 calls this for each member or attribute. `Details` depends on which, and on the version of HDF5.
  template <class Details>
  static herr_t add_name(hid_t /*owner*/, const char* name, const Details* /*details*/, void* names) {
    static_cast<std::vector<std::string>*>(names)->emplace_back(name);
    return H5_ITER_CONT;
  }

  Trail follow(const Hdf5Request& request, const std::string& name) const {
    Trail trail{request.own(H5Oopen(m_file, "/", H5P_DEFAULT)), "", ""};
    std::istringstream parts(name);
    for (std::string part; std::getline(parts, part, '/');) {
      if (part.empty()) continue;
      const bool is_group = H5Iget_type(trail.object) == H5I_GROUP;
      if (!is_group || request.check(H5Lexists(trail.object, part.c_str(), H5P_DEFAULT)) == 0) {
        trail.missing = part;
        break;
      }
      trail.object = request.own(H5Oopen(trail.object, part.c_str(), H5P_DEFAULT));
      trail.path += (trail.path.empty() ? "" : "/") + part;
    }
    return trail;
  }

  Hdf5Id open(const Hdf5Request& request, const std::string& name) const {
    Trail trail = follow(request, name);
    if (trail.missing.empty()) return std::move(trail.object);
    request.fail({trail.path.empty() ? "the file" : message({Label(trail.path)}), " has no ", Label(trail.missing),
                  ". Its members are ", members_of(request, trail.object), "."});
  }

  Hdf5Id open_attribute(const Hdf5Request& request, const std::string& name) const {
    const AttributePath where(name);
    const Hdf5Id owner = open(request, where.owner);
    if (request.check(H5Aexists(owner, where.name.c_str())) > 0) {
      return request.own(H5Aopen(owner, where.name.c_str(), H5P_DEFAULT));
    }
    std::vector<std::string> names;
    request.check(H5Aiterate2(owner, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name, &names));
    request.fail({"there is no ", Label(where.name), ". The attributes there are ", quoted_list(names, "none"), "."});
  }

  static std::string members_of(const Hdf5Request& request, hid_t object) {
    std::vector<std::string> names;
    if (H5Iget_type(object) == H5I_GROUP) {
      request.check(H5Literate(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, add_name, &names));
    }
    return quoted_list(names, "none");
  }

  std::string m_path;
  Hdf5Id m_file;
};

}  // namespace Kokkos::Impl
