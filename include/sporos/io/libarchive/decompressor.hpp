// Undoes the compression of a whole file, block by block.
#pragma once

#if defined(SPOROS_ENABLE_ARCHIVES)

#include <sporos/io/libarchive/calls.hpp>
#include <sporos/io/libarchive/gzip_check.hpp>

namespace Kokkos::Impl::Libarchive {

/// It stands before the reader of tar, where every byte can be counted and summed, headers and padding included. A file
/// that is not compressed passes through.
class Decompressor {
 public:
  Decompressor(const std::string& path, std::string_view packed, Index limit)
      : m_path(path), m_packed(packed), m_limit(limit) {
    const std::string_view compression = compression_of(packed);
    if (!compression.empty()) choose_filter(compression);
    if (compression == "gzip") m_gzip.emplace(packed);
    check(archive_read_support_format_raw(m_handle.get()));
    if (open_memory(m_handle, packed) != ARCHIVE_OK) fail_damaged(path, "it gives no data");
    ::archive_entry* whole = nullptr;
    check(next_header(m_handle, whole));
  }

  /// The next bytes, which last until the next call. None at the end, once the file has proved sound.
  std::string_view next_block() {
    if (m_is_at_end) return {};
    const void* data = nullptr;
    std::size_t bytes = 0;
    la_int64_t offset = 0;
    const int status = archive_read_data_block(m_handle.get(), &data, &bytes, &offset);
    if (status == ARCHIVE_EOF) {
      m_is_at_end = true;
      check_end();
      return {};
    }
    check(status);
    if (offset + static_cast<Index>(bytes) > m_limit) fail_limit(m_path, m_limit);
    const std::string_view block(static_cast<const char*>(data), bytes);
    if (m_gzip) m_gzip->add(block, position());
    return block;
  }

 private:
  struct Filter {
    std::string_view compression;
    int code;
    int (*support)(::archive*);
  };

  void choose_filter(std::string_view compression) {
    const Filter filters[] = {{"gzip", ARCHIVE_FILTER_GZIP, archive_read_support_filter_gzip},
                              {"bzip2", ARCHIVE_FILTER_BZIP2, archive_read_support_filter_bzip2},
                              {"xz", ARCHIVE_FILTER_XZ, archive_read_support_filter_xz},
                              {"lzma", ARCHIVE_FILTER_LZMA, archive_read_support_filter_lzma},
                              {"lzip", ARCHIVE_FILTER_LZIP, archive_read_support_filter_lzip},
                              {"zstd", ARCHIVE_FILTER_ZSTD, archive_read_support_filter_zstd},
                              {"lz4", ARCHIVE_FILTER_LZ4, archive_read_support_filter_lz4}};
    for (const Filter& filter : filters) {
      // A warning means that libarchive would run a program.
      if (filter.compression != compression || filter.support(new_handle().get()) != ARCHIVE_OK) continue;
      // Left to choose, it would undo layer after layer, and the inner ones would escape the limit.
      return check(archive_read_append_filter(m_handle.get(), filter.code));
    }
    // This filter cannot be appended, since it starts to read at once.
    if (compression == "compress") return check(archive_read_support_filter_compress(m_handle.get()));
    fail_load(m_path, {"this libarchive was built without ", std::string(compression), ". Unpack the file first."});
  }

  std::size_t position() const { return static_cast<std::size_t>(archive_filter_bytes(m_handle.get(), -1)); }

  void check(int status) const {
    if (status != ARCHIVE_OK) fail_damaged(m_path, archive_error_string(m_handle.get()));
  }

  /// libarchive takes a stream with a damaged header for the end of the file. Only padding may really follow that.
  void check_end() {
    if (m_packed.find_first_not_of('\0', position()) != std::string_view::npos) {
      fail_damaged(m_path, message({"what follows byte ", position(), " is not compressed data"}).c_str());
    }
    if (m_gzip && !m_gzip->finish(position())) fail_damaged(m_path, "its checksum is wrong");
  }

  const std::string& m_path;
  std::string_view m_packed;
  Index m_limit;
  ReadHandle m_handle = new_handle();
  std::optional<GzipCheck> m_gzip;
  bool m_is_at_end = false;
};

}  // namespace Kokkos::Impl::Libarchive

#endif
