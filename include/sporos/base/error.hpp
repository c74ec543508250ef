// The one exception type, and how its messages are put together.
#pragma once

#include <sporos/base/traits.hpp>

#include <cstdio>
#include <initializer_list>
#include <stdexcept>
#include <string>

namespace sporos {

/// What Sporos throws. The message names the labels and values at fault, and the remedy.
class SPOROS_VISIBLE Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sporos

namespace Kokkos::Impl {

/// A user's name for a kernel or a View. It refers to the caller's text, so passing one allocates nothing.
class Label {
 public:
  Label() = default;
  template <class Text, std::enable_if_t<std::is_convertible_v<const Text&, const char*>, int> = 0>
  SPOROS_ALWAYS_INLINE Label(const Text& text) : m_text(text) {}
  SPOROS_ALWAYS_INLINE Label(const std::string& text) : m_text(text.c_str()) {}

  SPOROS_ALWAYS_INLINE const char* c_str() const { return m_text; }

 private:
  const char* m_text = "";
};

/// A list of extents or bounds, shown as (4, 5).
struct Numbers {
  const Index* values;
  int count;
};

/// Appends `text` with its control characters escaped, so that a label cannot drive the terminal.
SPOROS_COLD inline void append_printable(std::string& out, const char* text) {
  for (; *text != '\0'; ++text) {
    const auto byte = static_cast<unsigned char>(*text);
    const bool c1_control = byte == 0xc2 && (static_cast<unsigned char>(text[1]) & 0xe0) == 0x80;
    if (byte >= 0x20 && byte != 0x7f && !c1_control) {
      out += *text;
      continue;
    }
    char escape[8];
    std::snprintf(escape, sizeof escape, "\\x%02x", c1_control ? static_cast<unsigned char>(*++text) : byte);
    out += escape;
  }
}

/// One part of a message: text, an integer, a Label (shown in quotes) or Numbers. Not a template, so that the many
/// places that can fail cost little compile time.
class Piece {
 public:
  SPOROS_ALWAYS_INLINE Piece(const char* text) : m_kind(Kind::text), m_pointer(text) {}
  SPOROS_ALWAYS_INLINE Piece(const std::string& text) : Piece(text.c_str()) {}
  SPOROS_ALWAYS_INLINE Piece(Label label) : m_kind(Kind::label), m_pointer(label.c_str()) {}
  SPOROS_ALWAYS_INLINE Piece(Numbers numbers)
      : m_kind(Kind::numbers), m_pointer(numbers.values), m_number(numbers.count) {}
  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  SPOROS_ALWAYS_INLINE Piece(Integer number)
      : m_kind(std::is_signed_v<Integer> ? Kind::integer : Kind::natural), m_number(static_cast<Index>(number)) {}

  SPOROS_COLD void append_to(std::string& out) const {
    switch (m_kind) {
      case Kind::text:
        out += static_cast<const char*>(m_pointer);
        break;
      case Kind::label:
        out += '"';
        append_printable(out, static_cast<const char*>(m_pointer));
        out += '"';
        break;
      case Kind::numbers:
        out += '(';
        for (Index i = 0; i < m_number; ++i) {
          if (i > 0) out += ", ";
          append_number(out, "%lld", static_cast<const Index*>(m_pointer)[i]);
        }
        out += ')';
        break;
      default:
        append_number(out, m_kind == Kind::integer ? "%lld" : "%llu", m_number);
    }
  }

 private:
  enum class Kind { text, label, numbers, integer, natural };

  SPOROS_COLD static void append_number(std::string& out, const char* format, long long number) {
    char digits[24];
    std::snprintf(digits, sizeof digits, format, number);
    out += digits;
  }

  Kind m_kind;
  const void* m_pointer = nullptr;
  Index m_number = 0;
};

SPOROS_COLD inline std::string message(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) piece.append_to(text);
  return text;
}

/// Throws sporos::Error, as in `fail({"View ", Label(name), " has extent ", extent, "."})`.
[[noreturn]] SPOROS_COLD inline void fail(std::initializer_list<Piece> pieces) { throw sporos::Error(message(pieces)); }

/// Not part of the Kokkos API, but programs call it.
[[noreturn]] inline void throw_runtime_exception(const std::string& text) { fail({text}); }

}  // namespace Kokkos::Impl
