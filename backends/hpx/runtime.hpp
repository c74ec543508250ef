// Finds the HPX runtime that the program has started, or else starts one and later stops it.
#pragma once

#if defined(KOKKOS_ENABLE_HPX)
#include <sporos/base/system.hpp>
#include <sporos/runtime/state.hpp>
#include <sporos/runtime/usable_cpus.hpp>

#include <csignal>
#include <hpx/init_runtime_local/init_runtime_local.hpp>
#include <hpx/runtime_local/thread_pool_helpers.hpp>
#include <hpx/threading_base/register_thread.hpp>
#include <new>

namespace Kokkos::Impl {

/// HPX takes over these when it starts, and for example turns an abort into an exit. A program that has not asked for
/// HPX's runtime gets its own back at the end of the scope.
class KeptHandlers {
 public:
  KeptHandlers() {
    for (std::size_t i = 0; i < std::size(signals); ++i) sigaction(signals[i], nullptr, &m_actions[i]);
  }
  ~KeptHandlers() {
    for (std::size_t i = 0; i < std::size(signals); ++i) sigaction(signals[i], &m_actions[i], nullptr);
    std::set_new_handler(m_new_handler);
  }
  KeptHandlers(const KeptHandlers&) = delete;
  KeptHandlers& operator=(const KeptHandlers&) = delete;

 private:
  static constexpr int signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGPIPE, SIGSEGV, SIGSYS};

  struct sigaction m_actions[std::size(signals)] = {};
  std::new_handler m_new_handler = std::get_new_handler();
};

struct HpxRuntimeState {
  bool is_ours = false;
  bool watches_forks = false;
  bool has_forked = false;
  std::new_handler new_handler = nullptr;  // the one that was there at initialize
  std::atomic<unsigned> workers_placed{0};
};

SPOROS_PER_PROCESS HpxRuntimeState hpx_runtime;

struct HpxRuntime {
  /// Returns the number of workers: `threads`, or if that is 0 one for each of the runtime's OS threads.
  SPOROS_UNOPTIMIZED static int join_or_start(int threads) {
    if (hpx::get_runtime_ptr() == nullptr) start(threads);
    if (!std::exchange(hpx_runtime.watches_forks, true)) {
      System::call_in_child_of_fork([] { hpx_runtime.has_forked = true; });
    }
    hpx_runtime.workers_placed = 0;
    const auto os_threads = static_cast<int>(default_pool().get_os_thread_count());
    if (std::get_new_handler() != nullptr && std::get_new_handler() != handle_failed_new) {
      hpx_runtime.new_handler = std::set_new_handler(handle_failed_new);
    }
    return threads > 0 ? threads : os_threads;
  }

  /// Stops a runtime that is ours. But an HPX thread cannot wait for that, and the child of a fork has nothing to stop.
  SPOROS_UNOPTIMIZED static void leave() {
    if (std::get_new_handler() == handle_failed_new) std::set_new_handler(hpx_runtime.new_handler);
    if (!hpx_runtime.is_ours || hpx::threads::get_self_ptr() != nullptr || hpx_runtime.has_forked) return;
    hpx_runtime.is_ours = false;
    hpx::threads::thread_init_data finalizer(hpx::threads::make_thread_function_nullary([] { hpx::local::finalize(); }),
                                             "Kokkos::finalize");
    hpx::threads::register_thread(finalizer, &default_pool());
    hpx::local::stop();
  }

  /// Throws if its threads would never run.
  SPOROS_NOINLINE static hpx::threads::thread_pool_base& default_pool() {
    if (hpx_runtime.has_forked) {
      fail({"HPX's threads do not exist in the child of a fork. Use Kokkos::Serial there, or call exec."});
    }
    const hpx::runtime* const runtime = hpx::get_runtime_ptr();
    const hpx::state phase = runtime != nullptr ? runtime->get_state() : hpx::state::stopped;
    if (phase == hpx::state::sleeping || phase >= hpx::state::stopping) {
      fail(
          {"The HPX runtime is suspended or has stopped, so Kokkos::HPX cannot use it. Call hpx::resume first, and "
           "Kokkos::finalize before hpx::finalize."});
    }
    return hpx::resource::get_thread_pool(0);
  }

 private:
  /// HPX's handler throws an exception of its own, which its allocator lets out of an operator new that must not throw.
  static void handle_failed_new() {
    try {
      hpx_runtime.new_handler();
    } catch (const hpx::exception&) {
      throw std::bad_alloc();
    }
  }

  /// Workers suspend when they wait, so there may be more of them than OS threads. Those are bound to CPUs only if they
  /// take all, or else several processes would crowd onto the first few.
  SPOROS_UNOPTIMIZED static void start(int threads) {
    const int cpus = usable_cpus();
    const int os_threads = threads > 0 ? min_of(threads, cpus) : cpus;
    std::string arguments[] = {"Kokkos", message({"--hpx:threads=", os_threads}), "--hpx:use-process-mask",
                               os_threads == cpus ? "--hpx:bind=balanced" : "--hpx:bind=none"};
    char* argv[] = {arguments[0].data(), arguments[1].data(), arguments[2].data(), arguments[3].data(), nullptr};

    const KeptHandlers handlers;
    hpx::local::start(nullptr, static_cast<int>(std::size(arguments)), argv);
    if (hpx::get_runtime_ptr() == nullptr) {
      fail({"The HPX runtime did not start with ", os_threads,
            " thread(s), and has printed why. Check its HPX_* variables, or start it before Kokkos::initialize."});
    }
    hpx_runtime.is_ours = true;
  }
};

}  // namespace Kokkos::Impl
#endif
