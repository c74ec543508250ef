// What the readers and writers of files share in their messages.
#pragma once

#include <sporos/base/error.hpp>

#include <cerrno>
#include <cstring>
#include <string_view>

namespace Kokkos::Impl {

/// The start of `text` in quotes, with all but printable ASCII escaped, so that invisible characters show.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 48;
  std::string shown = "\"";
  for (const char character : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(character);
    char escape[8];
    std::snprintf(escape, sizeof escape, byte >= 0x20 && byte < 0x7f ? "%c" : "\\x%02x", byte);
    shown += escape;
  }
  return shown + (text.size() > longest ? "...\"" : "\"");
}

/// Reports the system call that has just failed.
[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_file(const char* action, const std::string& path) {
  fail({"Cannot ", action, " ", Label(path), ": ", std::strerror(errno), "."});
}

/// Whether a file that starts so is from gzip, bzip2, xz, zstd or zip.
inline bool is_compressed(std::string_view start) {
  for (const std::string_view mark : {"\x1f\x8b", "BZh", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd", "PK\x03\x04"}) {
    if (start.substr(0, mark.size()) == mark) return true;
  }
  return false;
}

}  // namespace Kokkos::Impl
