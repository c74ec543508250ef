// One pass over the entries of a zip archive, a tar archive, or a file that is merely compressed.
#pragma once

#if defined(SPOROS_ENABLE_ARCHIVES)

#include <sporos/io/libarchive/decompressor.hpp>

#include <exception>

namespace Kokkos::Impl::Libarchive {

class Cursor {
 public:
  Cursor(const std::string& path, std::string_view packed, Index limit) : m_path(path) {
    if (compression_of(packed) == "zip") {
      // The other reader of zip ignores the directory at the end, so it would not notice that one is missing.
      check(archive_read_support_format_zip_seekable(m_handle.get()));
      if (open_memory(m_handle, packed) != ARCHIVE_OK) fail_damaged(path, "the directory at its end is missing");
    } else {
      m_decompressor.emplace(path, packed, limit);
      check(archive_read_support_format_tar(m_handle.get()));
      check(archive_read_support_format_raw(m_handle.get()));
      check(archive_read_open(m_handle.get(), this, nullptr, give_block, nullptr));
    }
  }
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  /// Moves to the next entry. False after the last, once the rest of the file has proved sound.
  bool next() {
    const int status = next_header(m_handle, m_entry);
    // The warnings are about names and attributes. A member's contents have their own checks.
    check(status == ARCHIVE_WARN || status == ARCHIVE_EOF ? ARCHIVE_OK : status);
    ++m_position;
    if (status == ARCHIVE_EOF && m_decompressor) check_end();
    return status != ARCHIVE_EOF;
  }

  /// How many entries come before this one.
  Index position() const { return m_position; }
  bool is_file() const {
    return archive_entry_filetype(m_entry) == AE_IFREG && archive_entry_hardlink(m_entry) == nullptr;
  }
  Index declared_size() const { return archive_entry_size(m_entry); }

  /// Empty for a file that is merely compressed.
  std::string name() const {
    if (is_raw()) return "";
    const char* const stored = archive_entry_pathname(m_entry);
    std::string_view path = stored != nullptr ? stored : "";
    while (has_prefix(path, "./")) path.remove_prefix(2);
    return path.empty() ? "?" : std::string(path);
  }

  /// As ByteSource::read, for this entry.
  std::size_t read(void* to, std::size_t bytes) {
    std::size_t total = 0;
    while (total < bytes) {
      const la_ssize_t count = archive_read_data(m_handle.get(), static_cast<char*>(to) + total, bytes - total);
      check(count < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
      if (count == 0) break;
      total += static_cast<std::size_t>(count);
    }
    return total;
  }

 private:
  /// An exception must not pass through C, so `check` throws it later.
  static la_ssize_t give_block(::archive*, void* cursor, const void** data) {
    Cursor& self = *static_cast<Cursor*>(cursor);
    try {
      const std::string_view block = self.m_decompressor ? self.m_decompressor->next_block() : "";
      *data = block.data();
      return static_cast<la_ssize_t>(block.size());
    } catch (...) {
      self.m_error = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  bool is_raw() const { return archive_format(m_handle.get()) == ARCHIVE_FORMAT_RAW; }

  void check(int status) const {
    if (m_error) std::rethrow_exception(m_error);
    if (status != ARCHIVE_OK) fail_damaged(m_path, archive_error_string(m_handle.get()));
  }

  /// libarchive accepts a tar archive that is cut between two members, and stops before the compression's checksum.
  void check_end() {
    const bool has_end_mark = archive_filter_bytes(m_handle.get(), 0) > archive_read_header_position(m_handle.get());
    for (const void* rest = nullptr; give_block(nullptr, this, &rest) > 0;) continue;
    check(ARCHIVE_OK);
    if (!is_raw() && !has_end_mark) fail_damaged(m_path, "the mark at the end of a tar archive is missing");
  }

  const std::string& m_path;
  std::optional<Decompressor> m_decompressor;
  std::exception_ptr m_error;
  ReadHandle m_handle = new_handle();
  ::archive_entry* m_entry = nullptr;
  Index m_position = -1;
};

}  // namespace Kokkos::Impl::Libarchive

#endif
