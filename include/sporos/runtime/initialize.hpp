// Starting and stopping Sporos.
#pragma once

#include <sporos/runtime/fence.hpp>
#include <sporos/runtime/options.hpp>
#include <sporos/runtime/tool_library.hpp>

#include <iosfwd>

namespace Kokkos {

namespace Impl {

/// Defined in backends.hpp. The functions that need it are templates only so that it can come later.
struct EnabledBackends;

struct FinalizeHook {
  virtual ~FinalizeHook() = default;
  virtual void run() noexcept = 0;
  FinalizeHook* next = nullptr;
};

template <class Function>
struct FinalizeHookOf final : FinalizeHook {
  explicit FinalizeHookOf(Function hook) : function(std::move(hook)) {}
  void run() noexcept override { function(); }  // NOLINT(bugprone-exception-escape): a throw terminates, as documented
  Function function;
};

inline FinalizeHook* pop_finalize_hook() {
  const std::lock_guard<std::mutex> lock(state().mutex);
  FinalizeHook* const hook = state().finalize_hooks;
  if (hook != nullptr) state().finalize_hooks = hook->next;
  return hook;
}

inline void stop_backends() {
  State& shared = state();
  while (shared.backend_count > 0) shared.backends[--shared.backend_count].stop();
}

inline std::string describe_configuration() {
  std::string text = message({"Sporos ", SPOROS_VERSION_MAJOR, ".", SPOROS_VERSION_MINOR, ".", SPOROS_VERSION_PATCH,
                              " (Kokkos API ", KOKKOS_VERSION_MAJOR, ".", KOKKOS_VERSION_MINOR, ".",
                              KOKKOS_VERSION_PATCH, ")\nCompiler: " __VERSION__ "\n"});
  for (int i = 0; i < state().backend_count; ++i) text += state().backends[i].describe();
  return text;
}

}  // namespace Impl

[[nodiscard]] inline bool is_initialized() noexcept { return Impl::state().phase == Impl::Phase::running; }
[[nodiscard]] inline bool is_finalized() noexcept { return Impl::state().phase == Impl::Phase::finalized; }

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
template <class Function>
void push_finalize_hook(Function hook) {
  auto* const entry = new Impl::FinalizeHookOf<Function>(std::move(hook));
  const std::lock_guard<std::mutex> lock(Impl::state().mutex);
  entry->next = std::exchange(Impl::state().finalize_hooks, entry);
}

/// Waits for all work and stops Sporos. Views may outlive it. If a kernel has faulted, it stops and then throws.
SPOROS_COLD inline void finalize() {
  if (!is_initialized()) Impl::fail({"Kokkos::finalize was called, but Kokkos::initialize is not in effect."});
  while (Impl::FinalizeHook* const hook = Impl::pop_finalize_hook()) {
    hook->run();
    delete hook;
  }
  const struct Stop {
    ~Stop() {
      Impl::stop_tool();
      Impl::state().phase = Impl::Phase::finalized;
      Impl::stop_backends();
    }
  } stop;
  fence("Kokkos::finalize");
}

namespace Impl {

/// `program` is argv[0] if the settings came from the command line, and otherwise null.
template <class Backends, class Settings>
SPOROS_COLD void start(Settings settings, const char* program) {
  if (is_initialized()) fail({"Kokkos::initialize was called twice. Call Kokkos::finalize in between."});
  const char* const first_tool_argument = settings.has_tools_args() ? program : nullptr;
  complete_settings(settings);
  State& shared = state();
  shared.show_warnings = !settings.get_disable_warnings();
  const ToolLauncher<Settings> tool(settings);
  try {
    Backends::template for_each<Settings>([&](const BackendHooks& backend) {
      backend.start(settings);
      shared.backends[shared.backend_count++] = backend;
    });
    Backends::start_profiler(settings);
  } catch (...) {
    stop_backends();
    throw;
  }
  shared.phase = Phase::running;

  tool_state.global_fence_id = Tools::Experimental::device_id_root<typename Backends::Default>();
  tool.start();
  if (settings.get_tools_help()) {
    tool.print_help(program != nullptr ? program : "");
    finalize();
    std::exit(EXIT_SUCCESS);
  }
  if (settings.has_tools_args()) tool.pass_arguments(first_tool_argument, settings.get_tools_args());
  Tools::declareMetadata("Sporos Version",
                         message({SPOROS_VERSION_MAJOR, ".", SPOROS_VERSION_MINOR, ".", SPOROS_VERSION_PATCH}));
  Tools::declareMetadata("Kokkos Version",
                         message({KOKKOS_VERSION_MAJOR, ".", KOKKOS_VERSION_MINOR, ".", KOKKOS_VERSION_PATCH}));
  Tools::declareMetadata("Compiler", __VERSION__);
  Tools::declareMetadata("Default Device", Backends::Default::name());
  if (settings.get_print_configuration()) std::fputs(describe_configuration().c_str(), stdout);
}

}  // namespace Impl

/// Starts Sporos. It may be called again after `finalize`, or after it has thrown.
template <class Backends = Impl::EnabledBackends>
void initialize(const InitializationSettings& settings = {}) {
  Impl::start<Backends>(settings, nullptr);
}

/// Starts Sporos, and takes the flags that it knows out of `argv`.
template <class Backends = Impl::EnabledBackends>
void initialize(int& argc, char* argv[]) {
  InitializationSettings settings;
  std::string is_ours(static_cast<std::size_t>(argc), false);
  for (int i = 1; i < argc; ++i) is_ours[i] = Impl::read_flag(argv[i], settings);
  Impl::start<Backends>(settings, argc > 0 ? argv[0] : "");

  int kept = 0;
  for (int i = 0; i < argc; ++i) {
    if (is_ours[i]) continue;
    if (std::strncmp(argv[i], "--kokkos-", 9) == 0 || std::strncmp(argv[i], "--sporos-", 9) == 0) {
      Impl::warn({"unknown flag ", Impl::Label(argv[i]), " is left in argv. --kokkos-help lists the flags."});
    }
    argv[kept++] = argv[i];
  }
  if (kept < argc) argv[kept] = nullptr;
  argc = kept;
}

/// Calls `initialize` with its arguments, and `finalize` at the end of its scope.
class [[nodiscard]] ScopeGuard {
 public:
  template <class... Args>
  ScopeGuard(Args&&... args) {
    initialize(std::forward<Args>(args)...);
  }

  /// A fault that nothing has waited for yet ends the program, unless an exception is already on its way.
  ~ScopeGuard() {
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
