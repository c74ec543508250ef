// The header of a .npy file: a magic string, a version, a length, and a Python dictionary that describes the array.
#pragma once

#include <sporos/io/byte_source.hpp>
#include <sporos/io/element_type.hpp>
#include <sporos/io/parse_number.hpp>
#include <sporos/view/shape.hpp>

namespace Kokkos::Impl {

struct NpyHeader {
  static constexpr std::string_view magic = "\x93NUMPY";

  ElementType type{};
  bool is_fortran = false;
  Shape shape;                          // only its extents
  bool has_foreign_byte_order = false;  // never when saving

  /// All that comes before the elements, in version 1.0. They then start at a multiple of 64 bytes.
  std::string encode() const {
    const std::string tuple = shape.rank == 1 ? message({"(", shape.extent[0], ",)"}) : message({shape.extents()});
    std::string text = message({"{'descr': '", type.numpy_code(), "', 'fortran_order': ", is_fortran ? "True" : "False",
                                ", 'shape': ", tuple, ", }"});
    const std::size_t before = magic.size() + 4;
    text.resize(round_up(before + text.size() + 1, 64) - before, ' ');
    text.back() = '\n';
    return std::string(magic) + std::string{1, 0, char(text.size() % 256), char(text.size() / 256)} + text;
  }
};

/// Reads the dictionary, as any version of Python or another program may have spelled it.
class NpyDictionary {
 public:
  NpyDictionary(const std::string& path, std::string_view text) : m_path(path), m_rest(text) {}

  NpyHeader parse() {
    expect("{");
    while (!take("}")) {
      read_entry();
      if (take(",")) continue;
      expect("}");
      break;
    }
    skip_blanks();
    if (!m_rest.empty()) fail_expected("nothing more");
    for (int key = 0; key < 3; ++key) {
      if (!m_has[key]) fail_load(m_path, {"its header lacks ", Label(keys[key]), "."});
    }
    return m_header;
  }

 private:
  static constexpr const char* keys[] = {"descr", "fortran_order", "shape"};

  void read_entry() {
    const std::string_view name = read_string();
    int key = 0;
    while (key < 3 && name != keys[key]) ++key;
    if (key == 3 || std::exchange(m_has[key], true)) {
      fail_load(m_path, {"its header has ", key == 3 ? "the unknown key " : "a second ", excerpt(name), "."});
    }
    expect(":");
    if (key == 0) read_type();
    if (key == 1) read_order();
    if (key == 2) read_shape();
  }

  void read_type() {
    if (take("[")) fail_load(m_path, {"its elements are records. Save each field as an array of its own."});
    const std::string_view whole = read_string();
    std::string_view rest = whole;
    const char order = take_one_of(rest, "<>|=");
    const char letter = take_one_of(rest, "iufcb");
    Index bytes = 0;
    if (letter == 0 || rest.size() > 2 || parse_integer(take_digits(rest), bytes) != Parsed::ok || !rest.empty()) {
      fail_load(m_path, {"its elements have the type ", excerpt(whole), ", but a View takes only numbers and bool."});
    }
    m_header.type = {ElementType::Kind(ElementType::numpy_letters.find(letter)), static_cast<int>(bytes)};
    m_header.has_foreign_byte_order = (order == '<' || order == '>') && order != native_byte_order;
  }

  void read_order() {
    m_header.is_fortran = take("True");
    if (!m_header.is_fortran && !take("False")) fail_expected("True or False");
  }

  void read_shape() {
    Shape& shape = m_header.shape;
    expect("(");
    while (!take(")")) {
      if (shape.rank == max_rank)
        fail_load(m_path, {"it has more than the ", max_rank, " dimensions that a View can."});
      const std::string_view digits = take_digits(m_rest);
      if (digits.empty()) fail_expected("an extent");
      if (parse_integer(digits, shape.extent[shape.rank++]) != Parsed::ok) {
        fail_load(m_path, {"the extent ", excerpt(digits), " is too large."});
      }
      take_one_of(m_rest, "Ll");  // a long of Python 2
      if (!take(",")) return expect(")");
    }
  }

  std::string_view read_string() {
    take("u");
    const char quote = take_one_of(m_rest, "'\"");
    const std::size_t length = m_rest.find(quote);
    if (quote == 0 || length == std::string_view::npos) fail_expected("a string in quotes");
    const std::string_view text = m_rest.substr(0, length);
    m_rest.remove_prefix(length + 1);
    return text;
  }

  void skip_blanks() { m_rest.remove_prefix(min_of(m_rest.find_first_not_of(" \t\r\n"), m_rest.size())); }

  bool take(std::string_view token) {
    skip_blanks();
    if (!has_prefix(m_rest, token)) return false;
    m_rest.remove_prefix(token.size());
    return true;
  }

  void expect(const char* token) {
    if (!take(token)) fail_expected(excerpt(token));
  }

  [[noreturn]] SPOROS_UNOPTIMIZED void fail_expected(const std::string& what) const {
    fail_load(m_path, {"its header is damaged: expected ", what, " at ", excerpt(m_rest), "."});
  }

  const std::string& m_path;
  std::string_view m_rest;
  NpyHeader m_header;
  bool m_has[3] = {};
};

}  // namespace Kokkos::Impl
