// Reads settings from --kokkos-* flags and KOKKOS_* environment variables.
#pragma once

#include <sporos/runtime/settings.hpp>
#include <sporos/runtime/state.hpp>

#include <cctype>
#include <cerrno>
#include <cstdlib>

namespace Kokkos::Impl {

/// A setting as the user wrote it. `text` is null for a flag without "=".
struct OptionValue {
  const char* source;
  const char* text;

  const char* string() const {
    if (text == nullptr) fail({source, " needs a value, as in ", source, "=VALUE."});
    return text;
  }

  std::string unquoted() const {
    const std::size_t length = std::strlen(string());
    const bool is_quoted = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    return is_quoted ? std::string(text + 1, length - 2) : text;
  }

  int integer(int least) const {
    char* end = nullptr;
    errno = 0;
    const long value = std::strtol(string(), &end, 10);
    if (end == text || *end != '\0' || errno != 0 || value < least || !fits_in<int>(value)) {
      fail({source, " is ", Label(text), ", but must be a whole number of at least ", least, "."});
    }
    return static_cast<int>(value);
  }

  bool boolean() const {
    std::string word = text != nullptr ? text : "true";
    for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    fail({source, " is ", Label(text), ", but must be one of true, yes, 1, false, no and 0."});
  }

  const char* device_mapping() const {
    if (std::strcmp(string(), "mpi_rank") == 0 || std::strcmp(text, "random") == 0) return text;
    fail({source, " is ", Label(text), ", but must be mpi_rank or random."});
  }
};

/// The environment variable `name`. Its `text` is null if it is unset or empty.
inline OptionValue environment(const char* name) {
  const char* const text = std::getenv(name);
  return {name, text != nullptr && *text != '\0' ? text : nullptr};
}

struct Option {
  using Settings = InitializationSettings;

  const char* flag;
  const char* variable;  // or null
  const char* help;
  bool (Settings::*is_set)() const noexcept;
  void (*set)(Settings&, OptionValue);
};

/// A template, so that only the file that calls initialize compiles the table.
template <class Settings>
const auto& all_options() {
  constexpr auto set_tools_libs = [](Settings& settings, OptionValue value) {
    settings.set_tools_libs(value.string());
  };
  static const Option options[] = {
      {"--kokkos-num-threads", "KOKKOS_NUM_THREADS", "=N  threads of the host back end", &Settings::has_num_threads,
       [](Settings& settings, OptionValue value) { settings.set_num_threads(value.integer(1)); }},
      {"--kokkos-device-id", "KOKKOS_DEVICE_ID", "=N  the GPU to use", &Settings::has_device_id,
       [](Settings& settings, OptionValue value) { settings.set_device_id(value.integer(0)); }},
      {"--kokkos-map-device-id-by", "KOKKOS_MAP_DEVICE_ID_BY", "=mpi_rank|random  how to pick a GPU otherwise",
       &Settings::has_map_device_id_by,
       [](Settings& settings, OptionValue value) { settings.set_map_device_id_by(value.device_mapping()); }},
      {"--kokkos-disable-warnings", "KOKKOS_DISABLE_WARNINGS", "  print no warnings", &Settings::has_disable_warnings,
       [](Settings& settings, OptionValue value) { settings.set_disable_warnings(value.boolean()); }},
      {"--kokkos-print-configuration", "KOKKOS_PRINT_CONFIGURATION", "  describe the back ends at start-up",
       &Settings::has_print_configuration,
       [](Settings& settings, OptionValue value) { settings.set_print_configuration(value.boolean()); }},
      {"--kokkos-tune-internals", "KOKKOS_TUNE_INTERNALS", "  accepted; has no effect", &Settings::has_tune_internals,
       [](Settings& settings, OptionValue value) { settings.set_tune_internals(value.boolean()); }},
      {"--kokkos-tools-libs", "KOKKOS_TOOLS_LIBS", "=LIBRARY[;LIBRARY]  the KokkosP tool, or a chain of them",
       &Settings::has_tools_libs, set_tools_libs},
      {"--kokkos-tools-library", "KOKKOS_PROFILE_LIBRARY", "=LIBRARY  an older name for that",
       &Settings::has_tools_libs, set_tools_libs},
      {"--kokkos-tools-args", "KOKKOS_TOOLS_ARGS", "=WORDS  arguments for the tool", &Settings::has_tools_args,
       [](Settings& settings, OptionValue value) { settings.set_tools_args(value.unquoted()); }},
      {"--kokkos-tools-help", nullptr, "  print the tool's help and exit", &Settings::has_tools_help,
       [](Settings& settings, OptionValue value) { settings.set_tools_help(value.boolean()); }},
      {"--sporos-profile", "SPOROS_PROFILE", "  print where the time and the memory went", &Settings::impl_has_profile,
       [](Settings& settings, OptionValue value) { settings.impl_profile = value.boolean(); }},
      {"--sporos-trace", "SPOROS_TRACE", "=FILE  write a timeline for Perfetto", &Settings::impl_has_trace,
       [](Settings& settings, OptionValue value) { settings.impl_trace = value.string(); }},
  };
  return options;
}

/// Reads one command-line argument into `settings`. False if it is not one of ours.
template <class Settings>
bool read_flag(const char* argument, Settings& settings) {
  for (const Option& option : all_options<Settings>()) {
    const std::size_t length = std::strlen(option.flag);
    if (std::strncmp(argument, option.flag, length) != 0) continue;
    if (argument[length] != '\0' && argument[length] != '=') continue;
    option.set(settings, {option.flag, argument[length] == '=' ? argument + length + 1 : nullptr});
    return true;
  }
  if (std::strcmp(argument, "--kokkos-help") != 0) return false;
  std::puts("Flags of Sporos. Most are also environment variables, such as KOKKOS_NUM_THREADS.");
  std::puts("  --kokkos-help  print this list");
  for (const Option& option : all_options<Settings>()) std::printf("  %s%s\n", option.flag, option.help);
  return true;
}

/// Checks what the program has set, and takes the rest from the environment.
template <class Settings>
void complete_settings(Settings& settings) {
  if (settings.has_num_threads()) OptionValue{"num_threads", message({settings.get_num_threads()}).c_str()}.integer(1);
  OptionValue{"device_id", message({settings.get_device_id()}).c_str()}.integer(0);
  OptionValue{"map_device_id_by", settings.get_map_device_id_by().c_str()}.device_mapping();
  const OptionValue tools = environment("KOKKOS_TOOLS_LIBS");
  const OptionValue old = environment("KOKKOS_PROFILE_LIBRARY");
  if (!settings.has_tools_libs() && tools.text != nullptr && old.text != nullptr &&
      std::strcmp(tools.text, old.text) != 0) {
    fail({tools.source, " is ", Label(tools.text), ", but ", old.source, " is ", Label(old.text),
          ". Unset one of them."});
  }
  for (const Option& option : all_options<Settings>()) {
    if (option.variable == nullptr) continue;
    const OptionValue value = environment(option.variable);
    if (value.text != nullptr && !(settings.*option.is_set)()) option.set(settings, value);
  }
}

}  // namespace Kokkos::Impl
