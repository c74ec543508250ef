// Loads a KokkosP tool from a shared library, and takes any tool through its start and its end.
#pragma once

#include <sporos/runtime/profiling.hpp>

#include <dlfcn.h>

#include <cstdlib>

namespace Kokkos::Impl {

/// Constructed before the back ends start, so that a bad library leaves nothing to undo. A template, so that only the
/// file that calls initialize compiles it.
template <class Settings>
class ToolLauncher {
  using String = decltype(std::declval<Settings>().get_tools_libs());

 public:
  explicit ToolLauncher(const Settings& settings) : m_chain(settings.get_tools_libs()) {
    if (!library(0).empty()) load(library(0));
  }

  /// Makes the tool hear events, and lets it choose its settings.
  SPOROS_COLD void start() const {
    Tools::Experimental::set_callbacks(m_events);
    if (m_events.init != nullptr) init();
    if (!library(1).empty() && dlopen(library(1).c_str(), RTLD_NOW | RTLD_NOLOAD) == nullptr) {
      warn({"the tool ", Label(library(1)), " does not run, because ", Label(library(0)),
            " has not loaded it. Only a tool that forwards events, such as the kernel filter, can precede another."});
    }

    Tools::Experimental::ToolSettings wishes = {true, {}};
    if (const auto hook = tool_events().request_tool_settings) hook(1, &wishes);
    tool_state.wants_fences = wishes.requires_global_fencing;
    if (const auto hook = tool_events().provide_tool_programming_interface) hook(1, {tool_fence, {}});
  }

  static void print_help(String program) {
    if (const auto hook = tool_events().print_help) return hook(program.data());
    std::puts("No loaded tool has any help to print. --kokkos-tools-libs=LIBRARY loads one.");
  }

  /// Hands over `program`, unless that is null, and then the words of `text`. A tool may keep the pointers, so they
  /// stay valid until the next initialize.
  SPOROS_COLD static void pass_arguments(const char* program, const String& text) {
    const auto hook = tool_events().parse_args;
    if (hook == nullptr) return;
    static auto& letters = *new String;
    static char** words = nullptr;
    letters = program != nullptr ? program : "";
    const std::size_t start = letters.size() + 1;
    (letters += '\0') += text;
    delete[] std::exchange(words, new char*[text.size() + 2]());

    int count = 0;
    if (program != nullptr) words[count++] = letters.data();
    for (std::size_t i = start; i < letters.size(); ++i) {
      if (letters[i] == ' ' || letters[i] == '\t') letters[i] = '\0';
      if (letters[i] != '\0' && letters[i - 1] == '\0') words[count++] = &letters[i];
    }
    hook(count, words);
  }

 private:
  SPOROS_COLD String library(int place) const {
    std::size_t start = m_chain.find_first_not_of(';');
    for (; place > 0; --place) start = m_chain.find_first_not_of(';', m_chain.find(';', start));
    return start == String::npos ? "" : m_chain.substr(start, m_chain.find(';', start) - start);
  }

  /// The library is never closed: it may have left atexit handlers and threads behind.
  SPOROS_COLD void load(const String& path) {
    void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (handle == nullptr) {
      fail({"The tool library ", Label(path), " cannot be loaded: ", Label(dlerror()),
            ". Correct KOKKOS_TOOLS_LIBS or --kokkos-tools-libs."});
    }
    int found = 0;
    const auto find = [&](auto& callback, const char* symbol) {
      void* const address = dlsym(handle, symbol);
      if (address == nullptr) return;
      std::memcpy(static_cast<void*>(&callback), static_cast<const void*>(&address), sizeof address);
      ++found;
    };
    find(m_events.init, "kokkosp_init_library");
    find(m_events.finalize, "kokkosp_finalize_library");
    find(m_events.parse_args, "kokkosp_parse_args");
    find(m_events.print_help, "kokkosp_print_help");
    find(m_events.request_tool_settings, "kokkosp_request_tool_settings");
    find(m_events.provide_tool_programming_interface, "kokkosp_provide_tool_programming_interface");
    find(m_events.declare_metadata, "kokkosp_declare_metadata");
    find(m_events.begin_parallel_for, "kokkosp_begin_parallel_for");
    find(m_events.end_parallel_for, "kokkosp_end_parallel_for");
    find(m_events.begin_parallel_reduce, "kokkosp_begin_parallel_reduce");
    find(m_events.end_parallel_reduce, "kokkosp_end_parallel_reduce");
    find(m_events.begin_parallel_scan, "kokkosp_begin_parallel_scan");
    find(m_events.end_parallel_scan, "kokkosp_end_parallel_scan");
    find(m_events.begin_fence, "kokkosp_begin_fence");
    find(m_events.end_fence, "kokkosp_end_fence");
    find(m_events.push_region, "kokkosp_push_profile_region");
    find(m_events.pop_region, "kokkosp_pop_profile_region");
    find(m_events.create_profile_section, "kokkosp_create_profile_section");
    find(m_events.start_profile_section, "kokkosp_start_profile_section");
    find(m_events.stop_profile_section, "kokkosp_stop_profile_section");
    find(m_events.destroy_profile_section, "kokkosp_destroy_profile_section");
    find(m_events.profile_event, "kokkosp_profile_event");
    find(m_events.allocate_data, "kokkosp_allocate_data");
    find(m_events.deallocate_data, "kokkosp_deallocate_data");
    find(m_events.begin_deep_copy, "kokkosp_begin_deep_copy");
    find(m_events.end_deep_copy, "kokkosp_end_deep_copy");
    find(m_events.sync_dual_view, "kokkosp_dual_view_sync");
    find(m_events.modify_dual_view, "kokkosp_dual_view_modify");
    if (found == 0) {
      fail({Label(path), " is no tool library, as it exports no kokkosp_ function. Correct KOKKOS_TOOLS_LIBS or ",
            "--kokkos-tools-libs, or declare the functions extern \"C\"."});
    }
  }

  /// A tool finds the next one of its chain in the environment, so a chain that came by flag is put there meanwhile.
  void init() const {
    const char* const variable = "KOKKOS_TOOLS_LIBS";
    const bool is_chain = !library(1).empty();
    const char* const old = std::getenv(variable);
    const String before = old != nullptr ? old : "";
    if (is_chain) setenv(variable, m_chain.c_str(), 1);
    m_events.init(0, KOKKOSP_INTERFACE_VERSION, 0, nullptr);
    if (is_chain && before.empty()) unsetenv(variable);
    if (is_chain && !before.empty()) setenv(variable, before.c_str(), 1);
  }

  String m_chain;
  ToolEvents m_events = tool_events();  // the program's own callbacks stay where the library has none
};

/// Even a paused tool gets to write its results. No tool hears anything afterwards, as of Views that are still alive.
inline void stop_tool() {
  if (const auto hook = profiler().finish) hook();
  tool_state.profiler = {};
  if (tool_events().finalize == nullptr) Tools::Experimental::resume_tools();
  if (const auto hook = tool_events().finalize) hook();
  tool_state = {};
}

}  // namespace Kokkos::Impl
