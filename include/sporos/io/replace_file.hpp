// Writes a file so that its name always leads to the whole of the old contents or the whole of the new.
#pragma once

#include <sporos/base/system.hpp>
#include <sporos/io/file_errors.hpp>

#include <chrono>
#include <filesystem>

namespace Kokkos::Impl {

/// Fills a new file beside the old one, which `commit` then renames. A device or a pipe is written directly.
class ReplacementFile {
 public:
  explicit ReplacementFile(const std::string& path) : m_path(path), m_target(behind_links(path)) {
    std::error_code ignored;
    m_old = std::filesystem::status(path, ignored);
    if (exists(m_old) && !is_regular_file(m_old)) {
      m_file = std::fopen(path.c_str(), "wb");
    } else if (!exists(m_old) || is_writable(path)) {
      open_temporary();
    }
    check(m_file != nullptr);
  }

  ~ReplacementFile() {
    if (m_file != nullptr) std::fclose(m_file);
    if (!m_temporary.empty()) std::remove(m_temporary.c_str());
  }
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;

  void write(const void* data, std::size_t bytes) { check(bytes == 0 || std::fwrite(data, 1, bytes, m_file) == bytes); }

  /// The new file's name until the commit, for a writer that opens it itself. Empty for a device or a pipe.
  const std::string& temporary_path() const { return m_temporary; }

  void commit() {
    check(std::fflush(m_file) == 0);
    // Without this, a crash could leave the new name pointing to data that never reached the disk.
    check(System::sync_file(m_file));
    check(std::fclose(std::exchange(m_file, nullptr)) == 0);
    if (m_temporary.empty()) return;
    std::error_code error;
    std::filesystem::rename(m_temporary, m_target, error);
    if (error) fail({"Cannot write ", Label(m_path), ": ", error.message(), "."});
    m_temporary.clear();
  }

 private:
  /// A symbolic link stays, and what it points to is replaced.
  static std::filesystem::path behind_links(std::filesystem::path path) {
    std::error_code error;
    for (int links = 0; links < 40; ++links) {
      const std::filesystem::path next = std::filesystem::read_symlink(path, error);
      if (error) break;
      path = path.parent_path() / next;
    }
    return path;
  }

  /// A rename would not stop at a file that its owner has protected.
  static bool is_writable(const std::string& path) {
    std::FILE* const file = std::fopen(path.c_str(), "ab");
    return file != nullptr && std::fclose(file) == 0;
  }

  void open_temporary() {
    for (auto number = std::chrono::steady_clock::now().time_since_epoch().count(); m_file == nullptr; ++number) {
      m_temporary = (m_target.parent_path() / message({"sporos-", number, ".partial"})).string();
      m_file = System::create_file(m_temporary.c_str());
      check(m_file != nullptr || errno == EEXIST);
    }
    std::error_code ignored;  // some file systems have no permissions
    if (exists(m_old)) std::filesystem::permissions(m_temporary, m_old.permissions(), ignored);
  }

  void check(bool has_worked) const {
    if (!has_worked) fail_file("write", m_path);
  }

  std::string m_path;
  std::filesystem::path m_target;
  std::filesystem::file_status m_old;
  std::string m_temporary;
  std::FILE* m_file = nullptr;
};

}  // namespace Kokkos::Impl
