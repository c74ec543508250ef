// Starting and stopping Sporos.
#pragma once

#include <sporos/runtime/fence.hpp>
#include <sporos/runtime/options.hpp>
#include <sporos/runtime/settings.hpp>
#include <sporos/runtime/tool_library.hpp>

#include <iosfwd>

namespace Kokkos {

namespace Impl {

/// Defined in backends.hpp. The functions that need it are templates only so that it can come later.
struct EnabledBackends;

#define SPOROS_DOTTED(major, minor, patch) SPOROS_QUOTE(major) "." SPOROS_QUOTE(minor) "." SPOROS_QUOTE(patch)
inline constexpr char sporos_version[] =
    SPOROS_DOTTED(SPOROS_VERSION_MAJOR, SPOROS_VERSION_MINOR, SPOROS_VERSION_PATCH);
inline constexpr char kokkos_version[] =
    SPOROS_DOTTED(KOKKOS_VERSION_MAJOR, KOKKOS_VERSION_MINOR, KOKKOS_VERSION_PATCH);
#undef SPOROS_DOTTED

struct FinalizeHook {
  virtual ~FinalizeHook() = default;
  virtual void run() noexcept = 0;
  FinalizeHook* next = nullptr;
};

template <class Callable>
struct FinalizeHookOf final : FinalizeHook {
  explicit FinalizeHookOf(Callable hook) : function(std::move(hook)) {}
  void run() noexcept override { function(); }  // NOLINT(bugprone-exception-escape): a throw terminates, as documented
  Callable function;
};

SPOROS_UNOPTIMIZED inline FinalizeHook* pop_finalize_hook() {
  const std::lock_guard<std::mutex> lock(state().mutex);
  FinalizeHook* const hook = state().finalize_hooks;
  if (hook != nullptr) state().finalize_hooks = hook->next;
  return hook;
}

SPOROS_UNOPTIMIZED inline void stop_backends() {
  State& shared = state();
  while (shared.backend_count > 0) shared.backends[--shared.backend_count].stop();
}

SPOROS_UNOPTIMIZED inline std::string describe_configuration() {
  std::string text =
      message({"Sporos ", sporos_version, " (Kokkos API ", kokkos_version, ")\nCompiler: " __VERSION__ "\n"});
  for (int i = 0; i < state().backend_count; ++i) text += state().backends[i].describe();
  return text;
}

}  // namespace Impl

[[nodiscard]] inline bool is_initialized() noexcept { return Impl::state().phase == Impl::Phase::running; }
[[nodiscard]] inline bool is_finalized() noexcept { return Impl::state().phase == Impl::Phase::finalized; }

/// False after --kokkos-disable-warnings.
[[nodiscard]] inline bool show_warnings() noexcept { return Impl::state().show_warnings; }

/// The threads of DefaultHostExecutionSpace.
[[nodiscard]] inline int num_threads() noexcept { return Impl::state().host_threads; }

/// The GPU of DefaultExecutionSpace, or -1 if there is none.
[[nodiscard]] inline int device_id() noexcept { return Impl::state().device_id; }

/// The GPUs of this machine, or -1 if no GPU back end is enabled.
template <class Backends = Impl::EnabledBackends>
[[nodiscard]] int num_devices() {
  return Backends::device_count();
}

/// Runs `hook` at the start of `finalize`, before the hooks pushed earlier.
template <class Callable>
void push_finalize_hook(Callable hook) {
  auto* const entry = new Impl::FinalizeHookOf<Callable>(std::move(hook));
  const std::lock_guard<std::mutex> lock(Impl::state().mutex);
  entry->next = Impl::state().finalize_hooks;
  Impl::state().finalize_hooks = entry;
}

/// Waits for all work and stops Sporos. Views may outlive it. If a kernel has faulted, it stops and then throws.
SPOROS_UNOPTIMIZED inline void finalize() {
  if (!is_initialized()) Impl::fail({"Kokkos::finalize was called, but Kokkos::initialize is not in effect."});
  while (Impl::FinalizeHook* const hook = Impl::pop_finalize_hook()) {
    hook->run();
    delete hook;
  }
  // A destructor does the stopping, so that it also happens if the fence throws.
  const struct Stop {
    SPOROS_UNOPTIMIZED ~Stop() {
      Impl::stop_tool();
      Impl::state().phase = Impl::Phase::finalized;
      Impl::stop_backends();
    }
  } stop;
  fence("Kokkos::finalize");
}

namespace Impl {

/// `program` is argv[0] if the settings came from the command line, and otherwise null.
template <class Backends>
SPOROS_UNOPTIMIZED void start(Settings settings, const char* program) {
  if (is_initialized()) fail({"Kokkos::initialize was called twice. Call Kokkos::finalize in between."});
  const char* const first_tool_argument = settings.tools_args.text != nullptr ? program : nullptr;
  complete_settings(settings);
  State& shared = state();
  shared.show_warnings = !settings.disable_warnings.boolean();
  shared.uses_huge_pages = !settings.disable_huge_pages.boolean();
  shared.has_plain_launches = settings.plain_launches.boolean();
  shared.times_gpu_work = settings.profile.boolean() || settings.trace.text != nullptr;
  const ToolLauncher tool(settings.tools_libs.text);
  try {
    const auto& enabled = Backends::template hooks<Settings>;
    shared.backends = &enabled[0];
    for (const BackendHooks& backend : enabled) {
      backend.start(settings);
      ++shared.backend_count;
    }
    Backends::start_profiler(settings);
    Backends::start_checks(environment("SPOROS_DIAGNOSE").boolean(), settings.profile.boolean());
  } catch (...) {
    stop_backends();
    throw;
  }
  shared.phase = Phase::running;

  tool_state.global_fence_id = Tools::Experimental::device_id_root<typename Backends::Default>();
  tool.start();
  if (settings.tools_help.boolean()) {
    ToolLauncher::print_help(program != nullptr ? program : "");
    finalize();
    std::exit(EXIT_SUCCESS);
  }
  if (settings.tools_args.text != nullptr) ToolLauncher::pass_arguments(first_tool_argument, settings.tools_args.text);
  if (const auto declare = tool_state.events.declare_metadata) {
    declare("Sporos Version", sporos_version);
    declare("Kokkos Version", kokkos_version);
    declare("Compiler", __VERSION__);
    declare("Default Device", Backends::Default::name());
  }
  if (settings.print_configuration.boolean()) std::fputs(describe_configuration().c_str(), stdout);
}

}  // namespace Impl

/// Starts Sporos. It may be called again after `finalize`, or after it has thrown.
template <class Backends = Impl::EnabledBackends>
void initialize() {
  Impl::start<Backends>({}, nullptr);
}

/// Starts Sporos, and takes the flags that it knows out of `argv`.
template <class Backends = Impl::EnabledBackends>
SPOROS_UNOPTIMIZED void initialize(int& argc, char* argv[]) {
  Impl::Settings settings{};
  for (int i = 1; i < argc; ++i) Impl::read_flag(argv[i], settings);
  Impl::start<Backends>(settings, argc > 0 ? argv[0] : "");
  Impl::remove_flags(argc, argv);
}

/// Starts Sporos with the program's own choices.
template <class Backends = Impl::EnabledBackends>
SPOROS_UNOPTIMIZED void initialize(const InitializationSettings& given) {
  // The texts are temporaries, which last until `start` returns.
  const auto chosen = [](const char* name, bool is_set, const std::string& text) {
    return Impl::OptionValue{name, is_set ? text.c_str() : nullptr};
  };
  Impl::start<Backends>(
      {chosen("num_threads", given.has_num_threads(), Impl::message({given.get_num_threads()})),
       chosen("device_id", given.has_device_id(), Impl::message({given.get_device_id()})),
       chosen("map_device_id_by", given.has_map_device_id_by(), given.get_map_device_id_by()),
       chosen("disable_warnings", given.has_disable_warnings(), Impl::message({given.get_disable_warnings()})),
       chosen("print_configuration", given.has_print_configuration(), Impl::message({given.get_print_configuration()})),
       chosen("tune_internals", given.has_tune_internals(), Impl::message({given.get_tune_internals()})),
       chosen("tools_libs", given.has_tools_libs(), given.get_tools_libs()),
       chosen("tools_args", given.has_tools_args(), given.get_tools_args()),
       chosen("tools_help", given.has_tools_help(), Impl::message({given.get_tools_help()}))},
      nullptr);
}

/// Calls `initialize` with its arguments, and `finalize` at the end of its scope.
class [[nodiscard]] ScopeGuard {
 public:
  template <class... Args>
  ScopeGuard(Args&&... args) {
    initialize(std::forward<Args>(args)...);
  }

  /// A destructor cannot throw, so a GPU fault that `finalize` finds ends the program. It is dropped if another
  /// exception is unwinding the stack.
  SPOROS_UNOPTIMIZED ~ScopeGuard() {
    try {
      if (is_initialized()) finalize();
    } catch (const sporos::Error& error) {
      if (std::uncaught_exceptions() == 0) abort(error.what());
    }
  }

  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard(ScopeGuard&&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
};

/// Describes the library and its back ends.
template <class Char>
void print_configuration(std::basic_ostream<Char>& out, bool /*verbose*/ = false) {
  out << Impl::describe_configuration().c_str();
}

}  // namespace Kokkos
