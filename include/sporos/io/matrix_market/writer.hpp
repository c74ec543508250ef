// The text of a Matrix Market file, written so that every number reads back as it was.
#pragma once

#include <sporos/io/matrix_scalar.hpp>
#include <sporos/io/replace_file.hpp>

#include <charconv>
#include <sstream>

namespace Kokkos::Impl {

/// Appends enough digits to give `value` back, whatever the locale is.
inline void append_real(std::string& text, double value) {
#if defined(__cpp_lib_to_chars)
  char digits[32];
  text.append(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
#else
  std::ostringstream digits;
  digits.imbue(std::locale::classic());
  digits.precision(17);
  digits << value;
  text += digits.str();
#endif
}

template <class Scalar>
class MatrixMarketWriter {
 public:
  MatrixMarketWriter(const std::string& path, const char* format, const std::string& size_line) : m_file(path) {
    const char* const field = MatrixScalar<Scalar>::is_complex ? "complex" : "real";
    m_text = message({"%%MatrixMarket matrix ", format, " ", field, " general\n", size_line, "\n"});
  }

  /// Starts an entry. Rows and columns count from 0.
  void write_position(Index row, Index column) {
    for (const Index index : {row, column}) {
      char digits[24];
      m_text.append(digits, std::to_chars(digits, digits + sizeof digits, index + 1).ptr);
      m_text += ' ';
    }
  }

  /// Ends an entry. A float gets the digits of the equal double, since that is what readers make of them.
  void write_value(const Scalar& value) {
    if constexpr (MatrixScalar<Scalar>::is_complex) {
      append_real(m_text, value.real());
      m_text += ' ';
      append_real(m_text, value.imag());
    } else {
      append_real(m_text, value);
    }
    m_text += '\n';
    if (m_text.size() >= 1 << 16) flush();
  }

  void commit() {
    flush();
    m_file.commit();
  }

 private:
  void flush() {
    m_file.write(m_text.data(), m_text.size());
    m_text.clear();
  }

  ReplacementFile m_file;
  std::string m_text;
};

}  // namespace Kokkos::Impl
