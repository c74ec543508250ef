// Lets the profiler write its results when SIGTERM is about to end the process, on Linux.
//
// A handler may have interrupted malloc, a GPU's driver or the profiler itself. So it only wakes a thread, which starts
// another to do the writing, and ends the process by the signal even if that one never finishes.
#pragma once

#include <sporos/profile/rows.hpp>

#if defined(__linux__) && !defined(__mips__) && !defined(__sparc__) && !defined(__alpha__)
#include <semaphore.h>

#include <cerrno>

namespace Kokkos::Impl::Profiler::Sigterm {

// Declared here because <signal.h> takes global names that programs use, such as `signal`, `link` and `pause`. The
// processors above are left out because their numbers differ. tests/profile/sigterm_test.cpp compares these.
inline constexpr int number = 15;
inline constexpr int replace_mask = 2;
struct Mask {
  unsigned long words[128 / sizeof(long)];
};
struct Action {
  void (*handler)(int);  // null for the default
  Mask rest[2];
};
int exchange_action(int signal, const Action* next, Action* before) noexcept __asm__("sigaction");
int exchange_mask(int how, const Mask* next, Mask* before) noexcept __asm__("pthread_sigmask");
int send_to_thread(pthread_t thread, int signal) noexcept __asm__("pthread_kill");
int process_id() noexcept __asm__("getpid");

inline constexpr int signalled = -1;

struct Watch {
  int owner;  // the process in which `thread` waits, 0 if there is none, or `signalled`. Only atomics touch it
  sem_t wake;
  pthread_t thread;
  void (*write_results)();
};

inline Watch watch;

/// False if `owner` is not this process, such as in the child of a fork, which has no thread to wake.
SPOROS_UNOPTIMIZED inline bool wake_as(int next_owner) {
  int self = process_id();
  if (!__atomic_compare_exchange_n(&watch.owner, &self, next_owner, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    return false;
  sem_post(&watch.wake);
  return true;
}

SPOROS_UNOPTIMIZED inline bool is_signalled() { return __atomic_load_n(&watch.owner, __ATOMIC_SEQ_CST) == signalled; }

SPOROS_UNOPTIMIZED inline bool is_handler(void (*handler)(int)) {
  Action action{};
  return exchange_action(number, nullptr, &action) == 0 && action.handler == handler;
}

SPOROS_UNOPTIMIZED inline void set_handler(void (*handler)(int)) {
  const Action action{handler, {}};
  exchange_action(number, &action, nullptr);
}

/// Blocks all signals in this thread, or all but SIGTERM. Returns the mask before.
SPOROS_UNOPTIMIZED inline Mask block_signals(bool spares_sigterm) {
  Mask mask{{spares_sigterm ? ~(1UL << (number - 1)) : ~0UL, ~0UL}};
  Mask before{};
  exchange_mask(replace_mask, &mask, &before);
  return before;
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void die() {
  set_handler(nullptr);
  block_signals(true);
  send_to_thread(pthread_self(), number);
  std::_Exit(128 + number);  // the first process of a container outlives the signal
}

SPOROS_UNOPTIMIZED inline void* write_and_die(void* /*unused*/) {
  watch.write_results();
  die();
}

SPOROS_UNOPTIMIZED inline void* wait_for_signal(void* /*unused*/) {
  while (sem_wait(&watch.wake) != 0) {
  }
  if (!is_signalled()) return nullptr;
  pthread_t writer;
  const timespec time_to_write{5, 0};
  if (pthread_create(&writer, nullptr, write_and_die, nullptr) == 0) nanosleep(&time_to_write, nullptr);
  die();
}

/// Holds its thread, so that the program does not run on. It lets go in case the writer needs a lock of that thread's.
SPOROS_UNOPTIMIZED inline void handle(int /*signal*/) {
  const int error = errno;
  if (is_handler(handle)) {  // and not called by a handler that the program has set since
    if (!wake_as(signalled) && !is_signalled()) die();
    const timespec hold{0, 200000000};
    nanosleep(&hold, nullptr);
  }
  errno = error;
}

/// Does nothing if the program handles or ignores the signal.
SPOROS_UNOPTIMIZED inline void start_watching(void (*write_results)()) {
  if (!is_handler(nullptr) || sem_init(&watch.wake, 0, 0) != 0) return;
  watch.write_results = write_results;
  const Mask before = block_signals(false);  // for the thread to inherit, so that it takes none of the program's
  const bool has_thread = pthread_create(&watch.thread, nullptr, wait_for_signal, nullptr) == 0;
  exchange_mask(replace_mask, &before, nullptr);
  if (!has_thread) return;
  __atomic_store_n(&watch.owner, process_id(), __ATOMIC_SEQ_CST);
  set_handler(handle);
}

/// Never returns if the signal has come.
SPOROS_UNOPTIMIZED inline void stop_watching() {
  if (wake_as(0) || is_signalled()) pthread_join(watch.thread, nullptr);
  if (is_handler(handle)) set_handler(nullptr);
}

}  // namespace Kokkos::Impl::Profiler::Sigterm
#else
namespace Kokkos::Impl::Profiler::Sigterm {

inline void start_watching(void (* /*write_results*/)()) {}
inline void stop_watching() {}

}  // namespace Kokkos::Impl::Profiler::Sigterm
#endif
