// An example's command line and its --help, from one table. The C library's getopt_long reads the arguments.
#pragma once

#include <getopt.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

/// The user's text, fit to be shown on a terminal.
inline std::string printable(std::string text) {
  for (char& character : text) character = character >= ' ' && character <= '~' ? character : '?';
  return text;
}

/// Throws the error for a bad value, as in `reject("--size", "8x", "a whole number")`.
[[noreturn]] inline void reject(const std::string& option, const std::string& value, const std::string& wanted) {
  throw std::runtime_error(option + " is \"" + printable(value) + "\", but must be " + wanted + ".");
}

/// A row of the table. The functions below make one for a variable, whose present value is the default. A default
/// that the option would not accept stands for "not given", and is left out of the help.
struct Option {
  std::string name;  // with its dashes; empty for the operand
  std::string placeholder;
  std::string help;
  std::string default_value;
  std::function<void(const std::string&)> read;
};

namespace detail {

/// NaN unless all of `text` is a number.
inline double to_number(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' ? number : std::nan("");
}

inline std::string to_text(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.10g", number);
  return text;
}

}  // namespace detail

/// A whole number from `least` to `most`. It may be written as 1e6.
inline Option count(const char* name, int& variable, int least, int most, const char* help) {
  const auto accepts = [=](double value) { return value >= least && value <= most && value == std::floor(value); };
  return {name, "N", help, accepts(variable) ? detail::to_text(variable) : "", [=, &variable](const std::string& text) {
            const double value = detail::to_number(text);
            if (!accepts(value)) {
              reject(name, text, "a whole number from " + detail::to_text(least) + " to " + detail::to_text(most));
            }
            variable = static_cast<int>(value);
          }};
}

/// A real number between `low` and `high`, and equal to neither.
inline Option number(const char* name, double& variable, double low, double high, const char* help) {
  const auto accepts = [=](double value) { return value > low && value < high; };
  return {name, "X", help, accepts(variable) ? detail::to_text(variable) : "", [=, &variable](const std::string& text) {
            variable = detail::to_number(text);
            if (!accepts(variable)) {
              reject(name, text, "a number between " + detail::to_text(low) + " and " + detail::to_text(high));
            }
          }};
}

/// Any text but the empty one.
inline Option text(const char* name, const char* placeholder, std::string& variable, const char* help) {
  return {name, placeholder, help, variable, [=, &variable](const std::string& value) {
            if (value.empty()) reject(*name != '\0' ? name : placeholder, value, "at least one character long");
            variable = value;
          }};
}

/// The one argument that may be given without a name.
inline Option operand(const char* placeholder, std::string& variable, const char* help) {
  return text("", placeholder, variable, help);
}

inline void print_help(const std::string& program, const char* summary, const std::vector<Option>& options) {
  std::printf("Usage: %s", program.c_str());
  for (const Option& row : options) {
    if (row.name.empty()) std::printf(" [%s]", row.placeholder.c_str());
  }
  std::printf(" [OPTION]...\n\n%s\n\n", summary);
  for (const Option& row : options) {
    const std::string form = row.name.empty() ? row.placeholder : row.name + " " + row.placeholder;
    std::printf("  %-20s%s", form.c_str(), row.help.c_str());
    if (!row.default_value.empty()) std::printf(" (default %s)", row.default_value.c_str());
    std::printf("\n");
  }
  std::printf("  %-20s%s\n", "--help", "print this text; --kokkos-help lists the flags of the library");
}

/// Sets the variables of `options`, and throws for a bad argument. False if the user asks for help instead.
inline bool read_options(int argc, char* argv[], const std::vector<Option>& options) {
  constexpr int first_row = 256;  // getopt_long returns this plus the row, clear of its own codes
  std::vector<option> table{{"help", no_argument, nullptr, 'h'}};
  const Option* free_operand = nullptr;
  for (const Option& row : options) {
    const int code = first_row + static_cast<int>(&row - options.data());
    if (row.name.empty()) free_operand = &row;
    if (!row.name.empty()) table.push_back({row.name.c_str() + 2, required_argument, nullptr, code});
  }
  table.push_back({});

  // "-" keeps the arguments in order, and returns an operand as 1. ":" tells a missing value from an unknown name.
  while (optind < argc) {
    const std::string argument = argv[optind];
    const int code = getopt_long(argc, argv, "-:h", table.data(), nullptr);
    if (code == 'h') return false;
    if (code == ':') throw std::runtime_error(argument + " needs a value.");
    if (code >= first_row) {
      options[code - first_row].read(optarg);
    } else if (code == 1 && free_operand != nullptr) {
      free_operand->read(argument);
      free_operand = nullptr;
    } else {
      throw std::runtime_error("unexpected argument \"" + printable(argument) + "\". Try --help.");
    }
  }
  return true;
}

}  // namespace example
