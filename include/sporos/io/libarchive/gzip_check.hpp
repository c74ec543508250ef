// Checks the CRC-32 and the length in a gzip file, which libarchive skips.
#pragma once

#include <sporos/io/byte_source.hpp>

namespace Kokkos::Impl::Libarchive {

/// The CRC-32 of RFC 1952, eight bytes at a time.
class Crc32 {
 public:
  void add(std::string_view bytes) {
    static const Tables tables = make_tables();
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
      const std::uint64_t word = little_endian(bytes.substr(0, 8)) ^ m_remainder;
      m_remainder = remainder_of(word, tables, std::make_index_sequence<8>());
    }
    for (const char byte : bytes) m_remainder = (m_remainder >> 8) ^ tables.after_zeros[0][(m_remainder ^ byte) & 0xff];
  }

  std::uint32_t value() const { return ~m_remainder; }

 private:
  struct Tables {
    std::uint32_t after_zeros[8][256];  // [k][b] is the remainder of the byte b and k zeros
  };

  template <std::size_t... K>
  static std::uint32_t remainder_of(std::uint64_t word, const Tables& tables, std::index_sequence<K...>) {
    return (tables.after_zeros[7 - K][(word >> 8 * K) & 0xff] ^ ...);
  }

  static Tables make_tables() {
    constexpr std::uint32_t polynomial = 0xedb88320;
    Tables tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t remainder = byte;
      for (auto& table : tables.after_zeros) {
        for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ (remainder % 2 * polynomial);
        table[byte] = remainder;
      }
    }
    return tables;
  }

  std::uint32_t m_remainder = 0xffffffff;
};

/// A gzip file is one or more streams, as bgzip and `cat` make. Each ends in a trailer with the CRC and the length of
/// its contents. libarchive does not tell where, so the eight bytes before whatever looks like a header are tried.
class GzipCheck {
 public:
  explicit GzipCheck(std::string_view packed) : m_packed(packed) {}

  /// Takes the next unpacked bytes, for which the file has been read up to `position`.
  void add(std::string_view block, std::size_t position) {
    const std::string_view seen = m_packed.substr(0, position + header_mark.size());
    for (std::size_t end = 0; (end = seen.find(header_mark, m_searched)) != std::string_view::npos;) {
      try_trailer(end, block);
      m_searched = end + 1;
    }
    m_searched = max_of(m_searched, position + 1);
    sum(block);
  }

  /// Whether every stream has matched its trailer, given where the last one ends.
  bool finish(std::size_t end) {
    add({}, end);
    return matches_trailer(end);
  }

 private:
  static constexpr std::string_view header_mark = "\x1f\x8b\x08";
  static constexpr std::size_t trailer_bytes = 8;

  std::uint32_t word_at(std::size_t position) const {
    return std::uint32_t(little_endian(m_packed.substr(position, 4)));
  }

  bool matches_trailer(std::size_t end) const {
    return word_at(end - 8) == m_crc.value() && word_at(end - 4) == m_length;
  }

  /// If a stream ends at `end`, its last bytes are the first of `block`.
  void try_trailer(std::size_t end, std::string_view& block) {
    const std::uint32_t missing = word_at(end - 4) - m_length;
    if (missing > block.size()) return;
    sum(block.substr(0, missing));
    block.remove_prefix(missing);
    if (!matches_trailer(end)) return;
    m_crc = {};
    m_length = 0;
  }

  void sum(std::string_view bytes) {
    m_crc.add(bytes);
    m_length += static_cast<std::uint32_t>(bytes.size());
  }

  std::string_view m_packed;
  std::size_t m_searched = trailer_bytes;
  Crc32 m_crc;                 // of the current stream so far
  std::uint32_t m_length = 0;  // the same, modulo 2^32 as in the trailer
};

}  // namespace Kokkos::Impl::Libarchive
