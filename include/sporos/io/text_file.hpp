// Reads a text file by lines and words, whichever system saved it, and reports faults by name and line.
#pragma once

#include <sporos/io/byte_source.hpp>

namespace Kokkos::Impl {

/// Takes LF, CRLF or CR line ends, and UTF-8 or UTF-16 byte-order marks.
class TextFile {
 public:
  explicit TextFile(ByteSource& source) : m_source(source) {}

  /// Moves to the next line. False at the end of the file.
  bool next_line() {
    std::size_t length = 0;
    while (true) {
      const std::string_view unread = std::string_view(m_buffer).substr(m_next);
      while (length < unread.size() && unread[length] != '\n' && unread[length] != '\r') ++length;
      // One more character is needed after a line end, to tell CRLF from CR.
      if (length + 1 < unread.size() || m_is_at_end) {
        if (unread.empty()) return false;
        m_line = m_rest = unread.substr(0, length);
        m_next += min_of(length + (unread.substr(length, 2) == "\r\n" ? 2 : 1), unread.size());
        ++m_line_number;
        return true;
      }
      if (length > longest_line) fail_at(m_line_number + 1, {"the line is over 1 MiB long. Is this a text file?"});
      read_more();
    }
  }

  /// The next word of the line, or nothing at its end. It is valid until the next line is read.
  std::string_view next_word() {
    std::size_t begin = 0;
    while (begin < m_rest.size() && is_blank(m_rest[begin])) ++begin;
    std::size_t end = begin;
    while (end < m_rest.size() && !is_blank(m_rest[end])) ++end;
    const std::string_view word(m_rest.data() + begin, end - begin);
    m_rest.remove_prefix(end);
    return word;
  }

  std::string_view line() const { return m_line; }
  Index line_number() const { return m_line_number; }

  /// Throws an error that reads `name:line: cause`.
  [[noreturn]] SPOROS_UNOPTIMIZED void fail_at(Index number, std::initializer_list<MessagePart> cause) const {
    std::string shown;
    append_printable(shown, m_source.name().c_str());
    fail({shown, ":", max_of(number, 1), ": ", message(cause)});
  }
  [[noreturn]] SPOROS_UNOPTIMIZED void fail_here(std::initializer_list<MessagePart> cause) const {
    fail_at(m_line_number, cause);
  }

 private:
  enum class Encoding { unknown, bytes, utf16_little, utf16_big };

  static constexpr std::size_t chunk_bytes = 1 << 16;
  static constexpr std::size_t longest_line = 1 << 20;

  /// 0x1a is the mark that DOS tools leave at the end of a file.
  static bool is_blank(char c) { return c <= ' ' && (c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == 0x1a); }

  void read_more() {
    m_buffer.erase(0, m_next);
    m_next = 0;
    const std::size_t kept = m_buffer.size();
    m_buffer.resize(kept + chunk_bytes);
    const std::size_t count = m_source.read(&m_buffer[kept], chunk_bytes);
    m_is_at_end = count < chunk_bytes;
    m_buffer.resize(kept + count);
    if (m_encoding == Encoding::unknown) recognize_encoding();
    if (m_encoding != Encoding::bytes) narrow_from(kept);
    // Text pasted from a web page has no-break spaces.
    for (std::size_t at = 0; (at = m_buffer.find("\xc2\xa0", at)) != std::string::npos;) m_buffer.replace(at, 2, "  ");
  }

  void recognize_encoding() {
    if (is_compressed(m_buffer)) fail_here({"it is compressed twice. Unpack it first."});
    m_encoding = Encoding::bytes;
    if (has_prefix(m_buffer, "\xff\xfe")) m_encoding = Encoding::utf16_little;
    if (has_prefix(m_buffer, "\xfe\xff")) m_encoding = Encoding::utf16_big;
    if (m_encoding != Encoding::bytes) m_buffer.erase(0, 2);
    if (has_prefix(m_buffer, "\xef\xbb\xbf")) m_buffer.erase(0, 3);
  }

  /// Turns UTF-16 into ASCII. Other characters have no place outside comments, and become question marks.
  void narrow_from(std::size_t first) {
    const std::size_t low = m_encoding == Encoding::utf16_little ? 0 : 1;
    std::size_t size = first;
    for (std::size_t i = first; i < m_buffer.size(); i += 2) {
      const bool is_ascii = i + 1 < m_buffer.size() && m_buffer[i + 1 - low] == 0 && (m_buffer[i + low] & 0x80) == 0;
      m_buffer[size++] = is_ascii ? m_buffer[i + low] : '?';
    }
    m_buffer.resize(size);
  }

  ByteSource& m_source;
  Encoding m_encoding = Encoding::unknown;
  bool m_is_at_end = false;
  std::string m_buffer;
  std::size_t m_next = 0;  // where the next line starts in the buffer
  std::string_view m_line;
  std::string_view m_rest;  // what next_word has left of the line
  Index m_line_number = 0;
};

}  // namespace Kokkos::Impl
