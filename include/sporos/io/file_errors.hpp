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

/// Reports what is wrong with a file's contents.
[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_load(const std::string& path,
                                                      std::initializer_list<MessagePart> cause) {
  fail({"Cannot load ", Label(path), ": ", message(cause)});
}

inline bool has_prefix(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

inline bool has_suffix(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

/// The name of the program that compresses files to start so. Empty if there is none.
inline std::string_view compression_of(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr std::string_view marks[][2] = {{"\x1f\x8b", "gzip"},
                                           {"BZh", "bzip2"},
                                           {"\xfd\x37zXZ", "xz"},
                                           {"\x5d\0\0"sv, "lzma"},
                                           {"LZIP", "lzip"},
                                           {"\x28\xb5\x2f\xfd", "zstd"},
                                           {"\x50\x2a\x4d\x18", "zstd"},
                                           {"\x04\x22\x4d\x18", "lz4"},
                                           {"\x1f\x9d", "compress"},
                                           {"PK\x03\x04", "zip"}};
  for (const auto& [mark, program] : marks) {
    if (has_prefix(start, mark)) return program;
  }
  return "";
}

inline bool is_compressed(std::string_view start) { return !compression_of(start).empty(); }

}  // namespace Kokkos::Impl
