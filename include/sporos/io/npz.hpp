// Loads NumPy's .npz archives of arrays, and SciPy's of a sparse matrix. Both need SPOROS_ENABLE_ARCHIVES.
#pragma once

#include <sporos/io/npy.hpp>
#include <sporos/io/npz_sparse.hpp>
#include <sporos/io/open_archive.hpp>

namespace sporos::io {

/// Settings for NpzFile and load_sparse_npz.
struct NpzOptions {
  /// The most that the archive may take, packed or with all its members unpacked.
  std::int64_t max_unpacked_bytes = Kokkos::Impl::default_max_unpacked_bytes;
  /// How many more rows than entries a sparse matrix may have, unless its format is csr, which lists every row.
  std::int64_t max_empty_rows = Kokkos::Impl::default_max_empty_rows;
};

}  // namespace sporos::io

namespace Kokkos::Impl {
inline namespace SPOROS_ARCHIVES_NAMESPACE {

inline std::unique_ptr<Archive> open_npz(const std::string& path, const sporos::io::NpzOptions& options) {
  constexpr std::string_view zip_without_members = "PK\x05\x06";
  InputFile file(path);
  if (compression_of(file.start()) == "zip") return open_archive(file, options.max_unpacked_bytes);
  if (file.start().empty() || has_prefix(file.start(), zip_without_members)) fail_load(path, {"it is empty."});
  if (has_prefix(file.start(), NpyHeader::magic)) fail_load(path, {"it is a .npy file. Use load_npy."});
  fail_load(path, {"it starts with ", excerpt(file.start().substr(0, 6)), ", so it is not a .npz archive."});
}

}  // namespace SPOROS_ARCHIVES_NAMESPACE
}  // namespace Kokkos::Impl

namespace sporos::io {
inline namespace SPOROS_ARCHIVES_NAMESPACE {

/// The arrays that numpy.savez or savez_compressed wrote. It holds the packed file in memory.
class NpzFile {
 public:
  /// Reads the file and checks all of it. A damaged one throws sporos::Error.
  explicit NpzFile(const std::string& path, const NpzOptions& options = {})
      : m_path(path), m_archive(Kokkos::Impl::open_npz(path, options)) {}

  /// In the order stored. NumPy calls arrays without a name arr_0, arr_1 and so on.
  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const std::string& member : m_archive->members()) {
      if (Kokkos::Impl::has_suffix(member, ".npy")) found.push_back(member.substr(0, member.rfind('.')));
    }
    return found;
  }

  /// The array `name` as a new View or OffsetView, by the rules of load_npy.
  template <class ViewType>
  ViewType load(const std::string& name) {
    return Kokkos::Impl::load_new<ViewType>(select(name));
  }

  /// Reads it into `view`, which must have its type and extents. If that fails, `view` is as it was.
  template <class ViewType>
  void load(const std::string& name, const ViewType& view) {
    Kokkos::Impl::load_into(select(name), view);
  }

 private:
  Kokkos::Impl::ByteSource& select(const std::string& name) {
    using namespace Kokkos::Impl;
    if (!m_archive->has(name + ".npy")) {
      fail_load(m_path, {"it has no array ", Label(name), ". It holds ", quoted_list(names()), "."});
    }
    m_archive->select(name + ".npy");
    return *m_archive;
  }

  std::string m_path;
  std::unique_ptr<Kokkos::Impl::Archive> m_archive;
};

/// Reads what scipy.sparse.save_npz wrote, in any format, as a `Matrix`, which is a CsrMatrix in any space. Repeated
/// entries are summed, and columns ascend in each row. A damaged file throws sporos::Error.
template <class Matrix = linalg::CsrMatrix<double>>
Matrix load_sparse_npz(const std::string& path, const NpzOptions& options = {}) {
  const auto archive = Kokkos::Impl::open_npz(path, options);
  return Kokkos::Impl::SparseNpzReader<Matrix>(path, *archive).read(options.max_empty_rows);
}

}  // namespace SPOROS_ARCHIVES_NAMESPACE
}  // namespace sporos::io
