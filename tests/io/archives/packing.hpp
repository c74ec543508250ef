// Makes archives for the tests, in memory.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "../files.hpp"

namespace test {

/// Paths and contents. A path that ends with a slash is a folder.
using Members = std::vector<std::pair<std::string, std::string>>;

/// `format`, `filter` and `options` are spelled as libarchive spells them.
inline std::string pack(const Members& members, const char* format, const char* filter = nullptr,
                        const char* options = "") {
  std::string packed;
  const auto append = [](archive*, void* text, const void* data, std::size_t bytes) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), bytes);
    return static_cast<la_ssize_t>(bytes);
  };
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status < 0) throw std::runtime_error(archive_error_string(writer.get()));
  };
  check(archive_write_set_format_by_name(writer.get(), format));
  if (filter != nullptr) check(archive_write_add_filter_by_name(writer.get(), filter));
  check(archive_write_set_options(writer.get(), options));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &packed, nullptr, append, nullptr));
  for (const auto& [path, contents] : members) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_filetype(entry.get(), path.back() == '/' ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size()));
    check(archive_write_header(writer.get(), entry.get()));
    if (!contents.empty()) check(archive_write_data(writer.get(), contents.data(), contents.size()));
  }
  check(archive_write_close(writer.get()));
  return packed;
}

inline std::string compress(const std::string& bytes, const char* filter) {
  return pack({{"data", bytes}}, "raw", filter);
}

/// With no date in its header, so that its bytes are the same in every run.
inline std::string gzip(const std::string& bytes, int level = 6) {
  return pack({{"data", bytes}}, "raw", "gzip", ("!timestamp,compression-level=" + std::to_string(level)).c_str());
}

inline std::string tar(const Members& members) { return pack(members, "paxr"); }
inline std::string zip(const Members& members, const char* options = "") {
  return pack(members, "zip", nullptr, options);
}

}  // namespace test
