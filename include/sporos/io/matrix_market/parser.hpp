// The syntax of a Matrix Market file: a banner, a size line, and one entry on each line after that.
#pragma once

#include <sporos/io/parse_number.hpp>
#include <sporos/io/text_file.hpp>

namespace Kokkos::Impl {

/// Reads the header when it is built, and then hands out the entries as they are stored. It keeps none of them.
class MatrixMarketParser {
 public:
  enum class Field { real, integer, unsigned_integer, complex, pattern };
  enum class Symmetry { general, symmetric, skew, hermitian };

  struct Header {
    bool is_array = false;
    Field field = Field::real;
    Symmetry symmetry = Symmetry::general;
    Index rows = 0;
    Index columns = 0;
    Index entries = 0;
    Index banner_line = 0;
    Index size_line = 0;
  };

  /// Rows and columns count from 0.
  struct Entry {
    Index row = 0;
    Index column = 0;
    double real = 1;
    double imaginary = 0;
  };

  explicit MatrixMarketParser(ByteSource& source) : m_file(source) {
    read_banner();
    read_sizes();
  }

  const Header& header() const { return m_header; }
  const TextFile& file() const { return m_file; }

  /// False after the last entry, once the rest of the file has proved empty.
  bool next(Entry& entry) {
    const bool has_line = next_data_line();
    if (m_entries_read == m_header.entries) {
      if (!has_line) return false;
      m_file.fail_here({"there are more entries than the ", m_header.entries, " that line ", m_header.size_line,
                        " promises: ", excerpt(m_file.line()), "."});
    }
    if (!has_line) {
      m_file.fail_here({"the file ends after ", m_entries_read, " of the ", m_header.entries, " entries that line ",
                        m_header.size_line, " promises. Was it cut short?"});
    }
    read_position(entry);
    read_value(entry);
    expect_line_end("entry");
    if (entry.row == entry.column) check_diagonal(entry);
    ++m_entries_read;
    return true;
  }

 private:
  void read_banner() {
    constexpr const char* example = "\"%%MatrixMarket matrix coordinate real general\"";
    while (true) {
      if (!m_file.next_line()) m_file.fail_here({"the file is empty, or lacks a banner such as ", example, "."});
      advance();
      const std::size_t percents = min_of(m_word.find_first_not_of('%'), m_word.size());
      if (percents > 0 && is_word(m_word.substr(percents), "matrixmarket")) break;
      if (is_at_line_end()) continue;
      m_file.fail_here({"expected a banner such as ", example, ", but found ", excerpt(m_file.line()), "."});
    }
    m_header.banner_line = m_file.line_number();
    advance();
    read_keyword("object", {"matrix"});
    m_header.is_array = read_keyword("format", {"coordinate", "array"}) == 1;
    if (is_word(m_word, "double")) m_word = "real";
    m_header.field = Field(read_keyword("field", {"real", "integer", "unsigned-integer", "complex", "pattern"}));
    m_header.symmetry = Symmetry(read_keyword("symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}));
    expect_line_end("banner");
    if (m_header.field == Field::unsigned_integer && m_header.symmetry == Symmetry::skew) {
      m_file.fail_here({"a skew-symmetric matrix has negative entries, so its field cannot be unsigned-integer. ",
                        "Change the field to integer, or save the matrix as general."});
    }
    if (m_header.is_array && m_header.field == Field::pattern) {
      m_file.fail_here({"a pattern has no values, so its format must be coordinate, not array."});
    }
  }

  void read_sizes() {
    if (!next_data_line()) m_file.fail_here({"the file ends before its size line."});
    m_header.size_line = m_file.line_number();
    const Index rows = m_header.rows = read_count("number of rows");
    const Index columns = m_header.columns = read_count("number of columns");
    if (!m_header.is_array) m_header.entries = read_count("number of entries");
    expect_line_end("size line");
    if (m_header.symmetry != Symmetry::general && rows != columns) {
      m_file.fail_here(
          {"the matrix is ", rows, " x ", columns, ", but the symmetry in the banner needs a square one."});
    }
    if (!m_header.is_array) return;

    if (columns > 0 && rows > INT64_MAX / columns) {
      m_file.fail_here({"an array of ", rows, " x ", columns, " is too large."});
    }
    m_header.entries = rows * columns;
    if (m_header.symmetry != Symmetry::general) {
      m_header.entries = (m_header.entries - rows) / 2 + (m_header.symmetry == Symmetry::skew ? 0 : rows);
    }
    m_array_row = first_stored_row(0);
  }

  /// An array runs down each column in turn. With a symmetry, it holds only the lower triangle.
  Index first_stored_row(Index column) const {
    if (m_header.symmetry == Symmetry::general) return 0;
    return m_header.symmetry == Symmetry::skew ? column + 1 : column;
  }

  void read_position(Entry& entry) {
    if (m_header.is_array) {
      entry.row = m_array_row;
      entry.column = m_array_column;
      if (++m_array_row == m_header.rows) m_array_row = first_stored_row(++m_array_column);
    } else {
      entry.row = read_index("row", m_header.rows);
      entry.column = read_index("column", m_header.columns);
    }
  }

  void read_value(Entry& entry) {
    if (m_header.field == Field::pattern) return;
    const std::string_view word = m_word;
    entry.real = read_real("value");
    if (m_header.field == Field::complex) entry.imaginary = read_real("imaginary part");
    const bool is_unsigned = m_header.field == Field::unsigned_integer;
    if ((is_unsigned || m_header.field == Field::integer) && !is_whole(entry.real)) {
      m_file.fail_here({"the value ", excerpt(word), " is not an integer. Change the banner's field to real."});
    }
    if (is_unsigned && entry.real < 0) {
      m_file.fail_here({"the value ", excerpt(word), " is negative. Change the banner's field to integer."});
    }
  }

  void check_diagonal(const Entry& entry) const {
    if (m_header.symmetry == Symmetry::skew && !(is_zero(entry.real) && is_zero(entry.imaginary))) {
      m_file.fail_here({"the diagonal of a skew-symmetric matrix must be zero: ", excerpt(m_file.line()), "."});
    }
    if (m_header.symmetry == Symmetry::hermitian && !is_zero(entry.imaginary)) {
      m_file.fail_here({"the diagonal of a hermitian matrix must be real: ", excerpt(m_file.line()), "."});
    }
  }

  /// The position of the current word among `choices`.
  int read_keyword(const char* what, std::initializer_list<const char*> choices) {
    std::string listed;
    int position = 0;
    for (const char* choice : choices) {
      if (is_word(m_word, choice)) {
        advance();
        return position;
      }
      listed += message({position++ > 0 ? " or " : "", choice});
    }
    m_file.fail_here(
        {"the banner's ", what, " is ", m_word.empty() ? "missing" : excerpt(m_word), ", but must be ", listed, "."});
  }

  Index read_index(const char* what, Index count) {
    const Index index = read_integer(what);
    if (index < 1 || index > count) {
      m_file.fail_here({what, " ", index, " is outside the ", m_header.rows, " x ", m_header.columns, " matrix.",
                        index == 0 ? " Indices count from 1." : ""});
    }
    return index - 1;
  }

  Index read_count(const char* what) {
    const Index count = read_integer(what);
    if (count < 0) m_file.fail_here({"the ", what, " is ", count, ", but must not be negative."});
    return count;
  }

  Index read_integer(const char* what) {
    Index value = 0;
    accept(parse_integer(m_word, value), what, "a whole number");
    return value;
  }

  double read_real(const char* what) {
    double value = 0;
    accept(parse_real(m_word, value), what, "a number");
    return value;
  }

  void accept(Parsed outcome, const char* what, const char* kind) {
    if (outcome != Parsed::ok) fail_number(outcome, what, kind);
    advance();
  }

  [[noreturn]] SPOROS_UNOPTIMIZED void fail_number(Parsed outcome, const char* what, const char* kind) const {
    if (m_word.empty()) m_file.fail_here({"the ", what, " is missing from ", excerpt(m_file.line()), "."});
    if (outcome == Parsed::too_large) m_file.fail_here({"the ", what, " ", excerpt(m_word), " is too large."});
    const bool has_comma = m_word.find(',') != std::string_view::npos;
    m_file.fail_here({"the ", what, " ", excerpt(m_word), " is not ", kind, ".",
                      has_comma ? " Use a decimal point, and only blanks between numbers." : ""});
  }

  void expect_line_end(const char* what) const {
    if (is_at_line_end()) return;
    m_file.fail_here({"unexpected ", excerpt(m_word), " at the end of the ", what, " ", excerpt(m_file.line()),
                      ". Check the banner's format and field."});
  }

  /// Skips blank lines and comments.
  bool next_data_line() {
    while (m_file.next_line()) {
      advance();
      if (!is_at_line_end()) return true;
    }
    return false;
  }

  bool is_at_line_end() const { return m_word.empty() || m_word[0] == '%'; }
  void advance() { m_word = m_file.next_word(); }

  TextFile m_file;
  std::string_view m_word;  // the first that is not yet used
  Header m_header;
  Index m_entries_read = 0;
  Index m_array_row = 0;
  Index m_array_column = 0;
};

}  // namespace Kokkos::Impl
