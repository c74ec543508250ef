// Reads settings from --kokkos-* flags and KOKKOS_* environment variables. Every program compiles this, so it keeps to
// plain text and tables.
#pragma once

#include <sporos/runtime/state.hpp>

#include <strings.h>

#include <cctype>
#include <cerrno>
#include <cstdlib>

namespace Kokkos::Impl {

/// A setting as the user wrote it. `text` is null if it is unset.
struct OptionValue {
  const char* source;
  const char* text;

  SPOROS_UNOPTIMIZED int integer(int least) const {
    char* end = nullptr;
    errno = 0;
    const long long value = std::strtoll(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || value < least || value > INT32_MAX) {
      fail({source, " is ", Label(text), ", but must be a whole number of at least ", least, "."});
    }
    return static_cast<int>(value);
  }

  /// False if it is unset.
  SPOROS_UNOPTIMIZED bool boolean() const {
    if (is("true") || is("yes") || is("1")) return true;
    if (text == nullptr || is("false") || is("no") || is("0")) return false;
    fail({source, " is ", Label(text), ", but must be one of true, yes, 1, false, no and 0."});
  }

  SPOROS_UNOPTIMIZED bool is(const char* word) const { return text != nullptr && strcasecmp(text, word) == 0; }
};

/// The environment variable `name`. An empty one counts as unset.
SPOROS_UNOPTIMIZED inline OptionValue environment(const char* name) {
  const char* const text = std::getenv(name);
  return {name, text != nullptr && *text != '\0' ? text : nullptr};
}

struct Settings {
  OptionValue num_threads, device_id, map_device_id_by, disable_warnings, print_configuration, tune_internals;
  OptionValue tools_libs, tools_args, tools_help;
  OptionValue profile{}, trace{}, batch_launches{}, plain_launches{}, disable_huge_pages{};
};

struct Option {
  enum class Kind { count, number, mapping, yes_or_no, text };
  using Setting = OptionValue Settings::*;

  const char* flag;
  const char* variable;  // or null
  const char* help;
  Kind kind;
  Setting setting;

  SPOROS_UNOPTIMIZED void check(const OptionValue& value) const {
    if (kind == Kind::count || kind == Kind::number) value.integer(kind == Kind::count ? 1 : 0);
    if (kind == Kind::yes_or_no) value.boolean();
    if (kind == Kind::mapping && !value.is("mpi_rank") && !value.is("random")) {
      fail({value.source, " is ", Label(value.text), ", but must be mpi_rank or random."});
    }
  }
};

inline constexpr Option all_options[] = {
    {"--kokkos-num-threads", "KOKKOS_NUM_THREADS", "=N  threads of the host back end", Option::Kind::count,
     &Settings::num_threads},
    {"--kokkos-device-id", "KOKKOS_DEVICE_ID", "=N  the GPU to use", Option::Kind::number, &Settings::device_id},
    {"--kokkos-map-device-id-by", "KOKKOS_MAP_DEVICE_ID_BY", "=mpi_rank|random  how to pick a GPU otherwise",
     Option::Kind::mapping, &Settings::map_device_id_by},
    {"--kokkos-disable-warnings", "KOKKOS_DISABLE_WARNINGS", "  print no warnings", Option::Kind::yes_or_no,
     &Settings::disable_warnings},
    {"--kokkos-print-configuration", "KOKKOS_PRINT_CONFIGURATION", "  describe the back ends at start-up",
     Option::Kind::yes_or_no, &Settings::print_configuration},
    {"--kokkos-tune-internals", "KOKKOS_TUNE_INTERNALS", "  accepted; has no effect", Option::Kind::yes_or_no,
     &Settings::tune_internals},
    {"--kokkos-tools-libs", "KOKKOS_TOOLS_LIBS", "=LIBRARY[;LIBRARY]  the KokkosP tool, or a chain of them",
     Option::Kind::text, &Settings::tools_libs},
    {"--kokkos-tools-library", "KOKKOS_PROFILE_LIBRARY", "=LIBRARY  an older name for that", Option::Kind::text,
     &Settings::tools_libs},
    {"--kokkos-tools-args", "KOKKOS_TOOLS_ARGS", "=WORDS  arguments for the tool", Option::Kind::text,
     &Settings::tools_args},
    {"--kokkos-tools-help", nullptr, "  print the tool's help and exit", Option::Kind::yes_or_no,
     &Settings::tools_help},
    {"--sporos-profile", "SPOROS_PROFILE", "  print where the time and the memory went", Option::Kind::yes_or_no,
     &Settings::profile},
    {"--sporos-trace", "SPOROS_TRACE", "=FILE  write a timeline for Perfetto", Option::Kind::text, &Settings::trace},
    {"--sporos-batch-launches", "SPOROS_BATCH_LAUNCHES", "  hold GPU launches back, and replay them as graphs",
     Option::Kind::yes_or_no, &Settings::batch_launches},
    {"--sporos-plain-launches", "SPOROS_PLAIN_LAUNCHES", "  use all host threads, and no overlap or reversal on a GPU",
     Option::Kind::yes_or_no, &Settings::plain_launches},
    {"--sporos-disable-huge-pages", "SPOROS_DISABLE_HUGE_PAGES", "  ask for no huge pages under large host Views",
     Option::Kind::yes_or_no, &Settings::disable_huge_pages},
};

/// The option that a command-line argument sets, or null.
SPOROS_UNOPTIMIZED inline const Option* option_of(const char* argument) {
  const std::size_t length = std::strcspn(argument, "=");
  for (const Option& option : all_options) {
    if (std::strncmp(argument, option.flag, length) == 0 && option.flag[length] == '\0') return &option;
  }
  return nullptr;
}

/// Reads one command-line argument into `settings`, if it is one of ours.
SPOROS_UNOPTIMIZED inline void read_flag(const char* argument, Settings& settings) {
  if (const Option* const option = option_of(argument)) {
    const char* const rest = argument + std::strlen(option->flag);
    if (*rest == '\0' && option->kind != Option::Kind::yes_or_no) {
      fail({option->flag, " needs a value, as in ", option->flag, "=VALUE."});
    }
    settings.*option->setting = {option->flag, *rest == '\0' ? "true" : rest + 1};
    option->check(settings.*option->setting);
  } else if (std::strcmp(argument, "--kokkos-help") == 0) {
    std::puts("Flags of Sporos. Most are also environment variables, such as KOKKOS_NUM_THREADS.");
    std::puts("  --kokkos-help  print this list");
    for (const Option& each : all_options) std::printf("  %s%s\n", each.flag, each.help);
  }
}

/// Takes our flags out of `argv`.
SPOROS_UNOPTIMIZED inline void remove_flags(int& argc, char* argv[]) {
  int kept = argc > 0 ? 1 : 0;
  for (int i = 1; i < argc; ++i) {
    if (option_of(argv[i]) != nullptr || std::strcmp(argv[i], "--kokkos-help") == 0) continue;
    if (std::strncmp(argv[i], "--kokkos-", 9) == 0 || std::strncmp(argv[i], "--sporos-", 9) == 0) {
      warn({"unknown flag ", Label(argv[i]), " is left in argv. --kokkos-help lists the flags."});
    }
    argv[kept++] = argv[i];
  }
  if (kept < argc) argv[kept] = nullptr;
  argc = kept;
}

/// Takes what is still unset from the environment, and checks it all.
SPOROS_UNOPTIMIZED inline void complete_settings(Settings& settings) {
  const OptionValue tools = environment("KOKKOS_TOOLS_LIBS");
  const OptionValue old = environment("KOKKOS_PROFILE_LIBRARY");
  if (settings.tools_libs.text == nullptr && tools.text != nullptr && old.text != nullptr &&
      std::strcmp(tools.text, old.text) != 0) {
    fail({tools.source, " is ", Label(tools.text), ", but ", old.source, " is ", Label(old.text),
          ". Unset one of them."});
  }
  for (const Option& option : all_options) {
    OptionValue& value = settings.*option.setting;
    if (value.text == nullptr && option.variable != nullptr) value = environment(option.variable);
    if (value.text != nullptr) option.check(value);
  }
}

}  // namespace Kokkos::Impl
