// libarchive's handles and errors, in C++.
#pragma once

#if defined(SPOROS_ENABLE_ARCHIVES)

#include <sporos/io/byte_source.hpp>

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>

namespace Kokkos::Impl::Libarchive {

struct Free {
  void operator()(::archive* handle) const { archive_read_free(handle); }
};
using ReadHandle = std::unique_ptr<::archive, Free>;

inline ReadHandle new_handle() {
  ReadHandle handle(archive_read_new());
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

inline int open_memory(const ReadHandle& handle, std::string_view bytes) {
  constexpr std::size_t block_bytes = 1 << 20;  // some of the decompressors count their input in 32 bits
  return archive_read_open_memory2(handle.get(), bytes.data(), bytes.size(), block_bytes);
}

/// libarchive converts a member's name to the thread's character set, and drops one that the C locale cannot spell.
inline int next_header(const ReadHandle& handle, ::archive_entry*& entry) {
#if defined(LC_CTYPE_MASK)
  static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto before = uselocale(utf8);
  const int status = archive_read_next_header(handle.get(), &entry);
  uselocale(before);
  return status;
#else
  return archive_read_next_header(handle.get(), &entry);
#endif
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_damaged(const std::string& path, const char* cause) {
  std::string text = cause != nullptr ? cause : "it ends too soon";
  if (has_suffix(text, "\n")) text.pop_back();
  std::string shown;
  append_printable(shown, text.c_str());
  fail_load(path, {"it does not unpack: ", shown, ". Was it damaged, or cut short?"});
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_limit(const std::string& path, Index limit) {
  fail_load(path, {"it takes more than ", limit,
                   " bytes, packed or unpacked. If that is right, raise the option "
                   "max_unpacked_bytes."});
}

}  // namespace Kokkos::Impl::Libarchive

#endif
