// Where the readers of files get their bytes: a file, a pipe, or a member of an archive.
#pragma once

#include <sporos/io/file_errors.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace Kokkos::Impl {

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

/// The number in up to eight bytes, of which the first counts least.
inline std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.data(), bytes.size());
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(number) : number;
}

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  /// For messages and labels.
  virtual const std::string& name() const = 0;
  /// The length of the whole, which only a pipe lacks.
  virtual std::optional<std::uintmax_t> size() const = 0;
  /// Returns how many bytes it has read, which is fewer than `bytes` only at the end.
  virtual std::size_t read(void* to, std::size_t bytes) = 0;

  /// All that is left, or the first `most` bytes of it.
  std::string read_text(std::size_t most) {
    constexpr std::size_t chunk_bytes = 1 << 16;
    std::string text;
    text.reserve(min_of(size().value_or(0) + chunk_bytes, most));
    for (std::size_t count = chunk_bytes; count == chunk_bytes;) {
      const std::size_t before = text.size();
      text.resize(min_of(before + chunk_bytes, most));
      count = read(text.data() + before, text.size() - before);
      text.resize(before + count);
    }
    return text;
  }
};

/// It never seeks, so a pipe will do.
class InputFile final : public ByteSource {
 public:
  explicit InputFile(const std::string& path) : m_path(path), m_file(std::fopen(path.c_str(), "rb")) {
    if (m_file == nullptr) fail_file("open", path);
    m_start.resize(read_from_file(m_start.data(), m_start.size()));
    m_unread_start = m_start;
  }

  /// Enough of the first bytes to tell the file's format. `read` gives them too.
  std::string_view start() const { return m_start; }

  const std::string& name() const override { return m_path; }

  std::optional<std::uintmax_t> size() const override {
    std::error_code has_no_size;
    const std::uintmax_t bytes = std::filesystem::file_size(m_path, has_no_size);
    return has_no_size ? std::nullopt : std::optional(bytes);
  }

  std::size_t read(void* to, std::size_t bytes) override {
    const std::size_t known = m_unread_start.copy(static_cast<char*>(to), bytes);
    m_unread_start.remove_prefix(known);
    return known + read_from_file(static_cast<char*>(to) + known, bytes - known);
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::size_t read_from_file(char* to, std::size_t bytes) {
    const std::size_t count = std::fread(to, 1, bytes, m_file.get());
    if (std::ferror(m_file.get()) != 0) fail_file("read", m_path);
    return count;
  }

  std::string m_path;
  std::unique_ptr<std::FILE, Close> m_file;
  std::string m_start = std::string(512, '\0');
  std::string_view m_unread_start;
};

}  // namespace Kokkos::Impl
