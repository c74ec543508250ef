// Loads a KokkosP tool from a shared library, and takes any tool through its start and its end.
#pragma once

#include <sporos/base/system.hpp>
#include <sporos/runtime/profiling.hpp>

#include <cstdlib>

namespace Kokkos::Impl {

/// A function that a tool library may export, and its place in ToolEvents.
struct ToolSymbol {
  const char* name;
  std::size_t offset;
};

inline constexpr ToolSymbol tool_symbols[] = {
    {"kokkosp_init_library", offsetof(ToolEvents, init)},
    {"kokkosp_finalize_library", offsetof(ToolEvents, finalize)},
    {"kokkosp_parse_args", offsetof(ToolEvents, parse_args)},
    {"kokkosp_print_help", offsetof(ToolEvents, print_help)},
    {"kokkosp_request_tool_settings", offsetof(ToolEvents, request_tool_settings)},
    {"kokkosp_provide_tool_programming_interface", offsetof(ToolEvents, provide_tool_programming_interface)},
    {"kokkosp_declare_metadata", offsetof(ToolEvents, declare_metadata)},
    {"kokkosp_begin_parallel_for", offsetof(ToolEvents, begin_parallel_for)},
    {"kokkosp_end_parallel_for", offsetof(ToolEvents, end_parallel_for)},
    {"kokkosp_begin_parallel_reduce", offsetof(ToolEvents, begin_parallel_reduce)},
    {"kokkosp_end_parallel_reduce", offsetof(ToolEvents, end_parallel_reduce)},
    {"kokkosp_begin_parallel_scan", offsetof(ToolEvents, begin_parallel_scan)},
    {"kokkosp_end_parallel_scan", offsetof(ToolEvents, end_parallel_scan)},
    {"kokkosp_begin_single", offsetof(ToolEvents, begin_single)},
    {"kokkosp_end_single", offsetof(ToolEvents, end_single)},
    {"kokkosp_begin_fence", offsetof(ToolEvents, begin_fence)},
    {"kokkosp_end_fence", offsetof(ToolEvents, end_fence)},
    {"kokkosp_push_profile_region", offsetof(ToolEvents, push_region)},
    {"kokkosp_pop_profile_region", offsetof(ToolEvents, pop_region)},
    {"kokkosp_create_profile_section", offsetof(ToolEvents, create_profile_section)},
    {"kokkosp_start_profile_section", offsetof(ToolEvents, start_profile_section)},
    {"kokkosp_stop_profile_section", offsetof(ToolEvents, stop_profile_section)},
    {"kokkosp_destroy_profile_section", offsetof(ToolEvents, destroy_profile_section)},
    {"kokkosp_profile_event", offsetof(ToolEvents, profile_event)},
    {"kokkosp_allocate_data", offsetof(ToolEvents, allocate_data)},
    {"kokkosp_deallocate_data", offsetof(ToolEvents, deallocate_data)},
    {"kokkosp_begin_deep_copy", offsetof(ToolEvents, begin_deep_copy)},
    {"kokkosp_end_deep_copy", offsetof(ToolEvents, end_deep_copy)},
    {"kokkosp_dual_view_sync", offsetof(ToolEvents, sync_dual_view)},
    {"kokkosp_dual_view_modify", offsetof(ToolEvents, modify_dual_view)},
};

/// Constructed before the back ends start, so that a bad library leaves nothing to undo.
class ToolLauncher {
 public:
  /// `chain` is null, or paths with semicolons between them.
  SPOROS_UNOPTIMIZED explicit ToolLauncher(const char* chain) : m_chain(chain), m_events(tool_state.events) {
    if (chain == nullptr) return;
    const char* const rest = take_path(chain, m_first);
    take_path(rest, m_second);
    if (m_first[0] != '\0') load();
  }

  /// Makes the tool hear events, and lets it choose its settings.
  SPOROS_UNOPTIMIZED void start() const {
    Tools::Experimental::set_callbacks(m_events);
    if (m_events.init != nullptr) init();
    if (m_second[0] != '\0' && !System::is_loaded(m_second)) {
      warn({"the tool ", Label(m_second), " does not run, because ", Label(m_first),
            " has not loaded it. Only a tool that forwards events, such as the kernel filter, can precede another."});
    }

    Tools::Experimental::ToolSettings settings = {true, {}};
    if (const auto hook = tool_state.events.request_tool_settings) hook(1, &settings);
    tool_state.wants_fences = settings.requires_global_fencing;
    if (const auto hook = tool_state.events.provide_tool_programming_interface) hook(1, {tool_fence, {}});
  }

  SPOROS_UNOPTIMIZED static void print_help(const char* program) {
    if (const auto hook = tool_state.events.print_help) return hook(const_cast<char*>(program));
    std::puts("No loaded tool has any help to print. --kokkos-tools-libs=LIBRARY loads one.");
  }

  /// Hands over `program`, unless that is null, and then the words of `text`, which may stand in quotes. A tool may
  /// keep the pointers, so they stay valid until the next initialize.
  SPOROS_UNOPTIMIZED static void pass_arguments(const char* program, const char* text) {
    const auto hook = tool_state.events.parse_args;
    if (hook == nullptr) return;
    const std::size_t length = std::strlen(text);
    const bool is_quoted = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    const std::size_t quotes = is_quoted ? 1 : 0;

    // One zeroed array holds the pointers to the words, and after them a copy of the text.
    const std::size_t pointer_slots = length + 2;
    static char** words = nullptr;
    char** const fresh = new char*[pointer_slots + length + 1]();
    delete[] words;
    words = fresh;
    char* letters = reinterpret_cast<char*>(words + pointer_slots);
    std::memcpy(letters, text + quotes, length - 2 * quotes);  // NOLINT(bugprone-not-null-terminated-result): zeroed

    int count = 0;
    if (program != nullptr) words[count++] = const_cast<char*>(program);
    while (char* const word = strtok_r(letters, " \t", &letters)) words[count++] = word;
    hook(count, words);
  }

 private:
  static constexpr std::size_t longest_path = 4096;

  /// Copies the first path of `chain`, and returns the rest.
  SPOROS_UNOPTIMIZED static const char* take_path(const char* chain, char* path) {
    chain += std::strspn(chain, ";");
    const std::size_t length = std::strcspn(chain, ";");
    if (length >= longest_path) fail({"The path of the tool library ", Label(chain), " is too long."});
    std::memcpy(path, chain, length);
    return chain + length;
  }

  /// The library is never closed: it may have left atexit handlers and threads behind.
  SPOROS_UNOPTIMIZED void load() {
    void* const handle = System::load_library(m_first, System::Symbols::global);
    if (handle == nullptr) {
      fail({"The tool library ", Label(m_first), " cannot be loaded: ", Label(System::why_not_loaded()),
            ". Correct KOKKOS_TOOLS_LIBS or --kokkos-tools-libs."});
    }
    int found = 0;
    for (const ToolSymbol& symbol : tool_symbols) {
      void* const address = System::find_symbol(handle, symbol.name);
      if (address == nullptr) continue;
      std::memcpy(reinterpret_cast<char*>(&m_events) + symbol.offset, static_cast<const void*>(&address),
                  sizeof address);
      ++found;
    }
    if (found == 0) {
      fail({Label(m_first), " is no tool library, as it exports no kokkosp_ function. Correct KOKKOS_TOOLS_LIBS or ",
            "--kokkos-tools-libs, or declare the functions extern \"C\"."});
    }
  }

  /// A tool finds the next one of its chain in the environment, so a chain that came by flag is put there meanwhile.
  SPOROS_UNOPTIMIZED void init() const {
    const char* const variable = "KOKKOS_TOOLS_LIBS";
    const bool is_chain = m_second[0] != '\0';
    const char* const old = std::getenv(variable);
    char* const before = is_chain && old != nullptr ? strdup(old) : nullptr;
    if (is_chain) System::set_variable(variable, m_chain);
    m_events.init(0, KOKKOSP_INTERFACE_VERSION, 0, nullptr);
    if (is_chain) System::set_variable(variable, before);
    std::free(before);
  }

  const char* m_chain;
  char m_first[longest_path] = {};
  char m_second[longest_path] = {};
  ToolEvents m_events;  // the program's own callbacks stay where the library has none
};

/// Even a paused tool gets to write its results. No tool hears anything afterwards, as of Views that are still alive.
SPOROS_UNOPTIMIZED inline void stop_tool() {
  if (const auto hook = profiler().finish) hook();
  tool_state.profiler = {};
  if (tool_events().finalize == nullptr) Tools::Experimental::resume_tools();
  if (const auto hook = tool_events().finalize) hook();
  tool_state = {};
}

}  // namespace Kokkos::Impl
