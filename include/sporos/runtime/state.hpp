// The one state object of a process. It is no template and no macro changes its layout, so every file and shared
// library agrees on it. It is never destroyed, so global Views and atexit handlers can still use it.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/error.hpp>
#include <sporos/base/thread_state.hpp>

#include <atomic>
#include <cstring>
#include <mutex>

namespace Kokkos::Impl {

struct Settings;

/// How the runtime reaches an execution space, which lives in a later layer.
struct BackendHooks {
  void (*start)(const Settings&);
  void (*stop)();
  void (*fence)();
  std::string (*describe)();
};

struct FinalizeHook;

enum class Phase { not_started, running, finalized };

struct State {
  std::atomic<Phase> phase{Phase::not_started};
  bool show_warnings = true;
  bool uses_huge_pages = true;
  bool has_plain_launches = false;  // see --sporos-plain-launches
  bool times_gpu_work = false;      // for the profiler
  int host_threads = 1;
  int device_id = -1;

  // The back ends that have started, in that order. Each keeps its own state in a variable of its own.
  const BackendHooks* backends = nullptr;
  int backend_count = 0;
  std::atomic<std::uint32_t> instances_made{0};

  std::mutex mutex;  // guards what follows
  FinalizeHook* finalize_hooks = nullptr;
  void* raw_allocations = nullptr;  // see space/malloc.hpp
  char first_backends[128] = {};
  char first_file[256] = {};
};

SPOROS_PER_PROCESS std::atomic<State*> the_state;

SPOROS_UNOPTIMIZED inline State& make_state() {
  State* const fresh = new State;
  State* first = nullptr;
  if (the_state.compare_exchange_strong(first, fresh)) return *fresh;
  delete fresh;
  return *first;
}

SPOROS_ALWAYS_INLINE inline State& state() {
  State* const known = the_state.load(std::memory_order_acquire);
  return __builtin_expect(known != nullptr, true) ? *known : make_state();
}

/// Sets a flag for the length of a scope.
class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : m_flag(flag), m_before(flag) { flag = true; }
  ~ScopedFlag() { m_flag = m_before; }
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;

 private:
  bool& m_flag;
  bool m_before;
};

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_not_running(const char* what, Label label) {
  const bool too_late = state().phase == Phase::finalized;
  fail({what, " ", label, " came ", too_late ? "after Kokkos::finalize" : "before Kokkos::initialize",
        ". Move it between initialize and finalize.",
        too_late ? "" : " A plug-in or DLL that misses its program's initialize needs SPOROS_EXTERN_RUNTIME."});
}

/// A GPU's compiler refuses a host call in a kernel. Where the host's compiler builds the kernels, it shows only now.
SPOROS_ALWAYS_INLINE inline void refuse_in_kernel(const char* what, Label label) {
  if (!on_gpu()) return;
  abort(message({what, " ", label, " came from inside a GPU kernel, which cannot allocate, launch, copy or wait. ",
                 "Move it to the host, or use scratch memory and nested ranges."})
            .c_str());
}

SPOROS_NOINLINE inline void require_running(const char* what, Label label) {
  refuse_in_kernel(what, label);
  if (state().phase.load(std::memory_order_acquire) != Phase::running) fail_not_running(what, label);
}

SPOROS_UNOPTIMIZED inline void warn(std::initializer_list<MessagePart> parts) noexcept {
  try {
    if (state().show_warnings) std::fprintf(stderr, "Sporos warning: %s\n", message(parts).c_str());
  } catch (const std::bad_alloc&) {
    std::fputs("Sporos warning: out of memory, even for the text of a warning.\n", stderr);
  }
  std::fflush(stderr);  // which Windows may buffer
}

/// Every file calls this at start-up. Files with different back ends or checks give one name to different types.
SPOROS_UNOPTIMIZED inline bool check_files_agree(const char* backends, const char* file) noexcept {
  State& shared = state();
  const std::lock_guard<std::mutex> lock(shared.mutex);
  if (shared.first_backends[0] == '\0') {
    std::snprintf(shared.first_backends, sizeof shared.first_backends, "%s", backends);
    std::snprintf(shared.first_file, sizeof shared.first_file, "%s", file);
  }
  if (std::strcmp(shared.first_backends, backends) == 0) return true;
  std::fprintf(stderr,
               "Sporos: %s was compiled for [%s], but %s for [%s]. Give every file of a program the same "
               "KOKKOS_ENABLE_* macros and SPOROS_CHECKED, for example by linking each target to Kokkos::kokkos.\n",
               shared.first_file, shared.first_backends, file, backends);
  flush_and_abort();
}

}  // namespace Kokkos::Impl
