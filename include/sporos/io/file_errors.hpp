// What the readers and writers of files share in their messages.
#pragma once

#include <sporos/base/error.hpp>

#include <cerrno>
#include <cstring>
#include <string_view>
#include <vector>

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

/// The first of `names`, each in quotes, for a message.
inline std::string quoted_list(const std::vector<std::string>& names, const char* if_empty = "nothing") {
  constexpr std::size_t most = 20;
  std::string list = names.empty() ? if_empty : "";
  for (std::size_t i = 0; i < names.size() && i < most; ++i) list += message({i > 0 ? ", " : "", Label(names[i])});
  return names.size() > most ? message({list, " and ", names.size() - most, " more"}) : list;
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

}  // namespace Kokkos::Impl
