// Reads numbers as C and Fortran programs write them, whatever the C locale is.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/numeric/fast_math.hpp>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string_view>

namespace Kokkos::Impl {

enum class Parsed { ok, malformed, too_large };

/// Whether `word` is `lower_case` in any letter case.
inline bool is_word(std::string_view word, std::string_view lower_case) {
  if (word.size() != lower_case.size()) return false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const bool is_upper = word[i] >= 'A' && word[i] <= 'Z';
    if ((is_upper ? word[i] - 'A' + 'a' : word[i]) != lower_case[i]) return false;
  }
  return true;
}

/// Takes the first character off `text` if it is one of `choices`, and returns it. Otherwise 0.
inline char take_one_of(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text[0]) == std::string_view::npos) return 0;
  const char taken = text[0];
  text.remove_prefix(1);
  return taken;
}

inline std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Every spelling: a leading plus, 1.0D+3, and 1.0-100, where Fortran has dropped the letter to fit three digits.
inline Parsed parse_any_real(std::string_view text, double& value) {
  const double sign = take_one_of(text, "+-") == '-' ? -1 : 1;
  if (is_word(text, "inf") || is_word(text, "infinity") || is_word(text, "nan")) {
    value = std::strtod(message({sign < 0 ? "-" : "", is_word(text, "nan") ? "nan" : "inf"}).c_str(), nullptr);
    return Parsed::ok;
  }
  std::string digits(take_digits(text));
  const bool has_point = take_one_of(text, ".") != 0;
  const std::string_view fraction = take_digits(text);
  digits += fraction;
  if (digits.empty()) return Parsed::malformed;

  Index exponent = 0;
  if (!text.empty()) {
    const bool has_letter = take_one_of(text, "eEdDqQ") != 0;
    const char exponent_sign = take_one_of(text, "+-");
    const std::string_view power = take_digits(text);
    const bool is_exponent = has_letter ? !power.empty() : has_point && power.size() == 3;
    if (!is_exponent || !text.empty()) return Parsed::malformed;
    for (const char digit : power) exponent = min_of(10 * exponent + (digit - '0'), 1'000'000'000);
    if (exponent_sign == '-') exponent = -exponent;
  }
  // With no decimal point left in the text, strtod reads it alike in every locale.
  value = sign * std::strtod(message({digits, "e", exponent - static_cast<Index>(fraction.size())}).c_str(), nullptr);
  return is_finite(value) ? Parsed::ok : Parsed::too_large;
}

/// Rounds correctly. A number too small for a double becomes 0.
inline Parsed parse_real(std::string_view text, double& value) {
#if defined(__cpp_lib_to_chars)
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) return Parsed::ok;
#endif
  return parse_any_real(text, value);
}

inline bool is_whole(double value) { return !is_nan(value) && value == std::floor(value); }
inline bool is_zero(double value) { return !is_nan(value) && value == 0; }

/// Also takes a whole number written as a real, such as 1.2000e+01, as numpy.savetxt writes all numbers by default.
inline Parsed parse_integer(std::string_view text, Index& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) return Parsed::ok;
  double real = 0;
  const Parsed outcome = parse_real(text, real);
  if (outcome != Parsed::ok) return outcome;
  if (!is_whole(real)) return Parsed::malformed;
  if (std::fabs(real) >= 0x1p53) return Parsed::too_large;
  value = static_cast<Index>(real);
  return Parsed::ok;
}

}  // namespace Kokkos::Impl
