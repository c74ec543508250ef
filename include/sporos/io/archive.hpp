// What the readers know of a compressed file or an archive, with or without the library that unpacks it.
#pragma once

#include <sporos/io/byte_source.hpp>

#include <vector>

namespace Kokkos::Impl {

/// Small enough to be reached in seconds.
inline constexpr Index default_max_unpacked_bytes = Index(1) << 30;

/// As a ByteSource, it gives the member that was selected last.
class Archive : public ByteSource {
 public:
  /// The paths of its files, in the order stored. A compressed file that is no archive has one, which is empty.
  virtual const std::vector<std::string>& members() const = 0;
  virtual bool has(const std::string& member) const = 0;
  virtual void select(const std::string& member) = 0;
};

/// Whether a file that starts so is a tar archive, of POSIX or of GNU.
inline bool is_tar(std::string_view start) {
  using namespace std::string_view_literals;
  const std::string_view mark = start.substr(min_of(start.size(), std::size_t(257)));
  return has_prefix(mark, "ustar\0"sv) || has_prefix(mark, "ustar  \0"sv);
}

/// All after the last slash.
inline std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace Kokkos::Impl
