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

inline constexpr unsigned not_utf8 = 0xfffd;

SPOROS_ALWAYS_INLINE constexpr bool is_continuation_byte(char byte) { return (byte & 0xc0) == 0x80; }

/// The code of the UTF-8 character at `text`, which moves past it. Malformed bytes give `not_utf8`.
SPOROS_UNOPTIMIZED inline unsigned take_character(const char*& text) {
  const unsigned lead = static_cast<unsigned char>(*text++);
  if (lead < 0x80) return lead;

  const int continuations = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  unsigned code = lead & (0x7fU >> continuations);
  int taken = 0;
  for (; taken < continuations && is_continuation_byte(*text); ++taken) code = (code << 6) | (*text++ & 0x3f);

  constexpr unsigned least_code[] = {0, 0x80, 0x800, 0x10000};  // a smaller one has a shorter form
  const bool is_complete = lead >= 0xc0 && taken == continuations;
  const bool is_in_range = code >= least_code[continuations] && code <= 0x10ffff;
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return is_complete && is_in_range && !is_surrogate ? code : not_utf8;
}

SPOROS_ALWAYS_INLINE constexpr bool is_printable(unsigned code) {
  return code >= 0x20 && (code < 0x7f || code >= 0xa0) && code != not_utf8;
}

/// Appends `text` with control characters and bad UTF-8 escaped, so that a label can neither drive the terminal nor
/// break whoever decodes the message.
SPOROS_UNOPTIMIZED inline void append_printable(std::string& out, const char* text) {
  while (*text != '\0') {
    const char* byte = text;
    const bool is_plain = is_printable(take_character(text));
    for (; byte != text; ++byte) {
      char shown[8] = {*byte};
      if (!is_plain) std::snprintf(shown, sizeof shown, "\\x%02x", static_cast<unsigned char>(*byte));
      out += shown;
    }
  }
}

/// One part of a message: text, an integer, a Label (shown in quotes) or Numbers. Not a template, so that the many
/// places that can fail cost little compile time.
class MessagePart {
 public:
  SPOROS_ALWAYS_INLINE MessagePart(const char* text) : m_kind(Kind::text), m_pointer(text) {}
  SPOROS_ALWAYS_INLINE MessagePart(const std::string& text) : MessagePart(text.c_str()) {}
  SPOROS_ALWAYS_INLINE MessagePart(Label label) : m_kind(Kind::label), m_pointer(label.c_str()) {}
  SPOROS_ALWAYS_INLINE MessagePart(Numbers numbers)
      : m_kind(Kind::numbers), m_pointer(numbers.values), m_number(numbers.count) {}
  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  SPOROS_ALWAYS_INLINE MessagePart(Integer number)
      : m_kind(std::is_signed_v<Integer> ? Kind::integer : Kind::unsigned_integer),
        m_number(static_cast<Index>(number)) {}

  SPOROS_UNOPTIMIZED void append_to(std::string& out) const {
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
  enum class Kind { text, label, numbers, integer, unsigned_integer };

  SPOROS_UNOPTIMIZED static void append_number(std::string& out, const char* format, long long number) {
    char digits[24];
    std::snprintf(digits, sizeof digits, format, number);
    out += digits;
  }

  Kind m_kind;
  const void* m_pointer = nullptr;
  Index m_number = 0;
};

SPOROS_UNOPTIMIZED inline std::string message(std::initializer_list<MessagePart> parts) {
  std::string text;
  for (const MessagePart& part : parts) part.append_to(text);
  return text;
}

/// Throws sporos::Error, as in `fail({"View ", Label(name), " has extent ", extent, "."})`.
[[noreturn]] SPOROS_UNOPTIMIZED inline void fail(std::initializer_list<MessagePart> parts) {
  throw sporos::Error(message(parts));
}

/// `call()`, for where nothing may be thrown. A GPU's fault is sticky, so the program's next wait still reports it.
template <class Call>
auto quietly(const Call& call) noexcept -> decltype(call()) {
  try {
    return call();
  } catch (const std::exception&) {
    return decltype(call())();
  }
}

}  // namespace Kokkos::Impl
