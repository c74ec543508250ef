// A probe runs work in a forked process, to learn what it would do. The program's own run is left as it was.
#pragma once

#include <sporos/runtime/options.hpp>

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <map>

#include "observer.hpp"

namespace Kokkos::Impl {

inline constexpr unsigned probe_seconds = 10;

using SignalHandler = void (*)(int number, siginfo_t*, void* context);

/// Returns twice, as fork does. The child prints nothing, dumps no core, and has `handler` for every signal in place of
/// the program's handlers. One of those signals comes after `seconds`.
inline pid_t fork_quietly(SignalHandler handler, unsigned seconds = probe_seconds) {
  const pid_t child = fork();
  if (child != 0) return child;
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = handler;
  for (int number = 1; number < NSIG; ++number) sigaction(number, &action, nullptr);
  signal(SIGCHLD, SIG_DFL);  // a probe may start one of its own
  sigprocmask(SIG_SETMASK, &action.sa_mask, nullptr);
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  alarm(seconds);
  return 0;
}

/// Waits for the child, and returns what it gave to `_exit`. That is 0 if it was killed, or never began.
inline int exit_status_of(pid_t child) {
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}

/// Calls `run(result)` in a child process, and returns what that stores in `*result`. 0 if it stores nothing, or if
/// the probe fails for any other reason.
template <class Run>
std::uint64_t run_probe(const Run& run) {
  void* const page = mmap(nullptr, sizeof(std::uint64_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) return 0;
  auto* const result = static_cast<volatile std::uint64_t*>(page);
  const pid_t child = fork_quietly([](int, siginfo_t*, void*) { _exit(0); });
  if (child == 0) {
    [&]() noexcept { run(result); }();  // no exception may carry the child into the program's own code
    _exit(0);
  }
  exit_status_of(child);
  const std::uint64_t found = *result;
  munmap(page, sizeof(std::uint64_t));
  return found;
}

/// A probe takes a process, so the same work gets one at its first few times, and then ever more rarely.
class ProbeSchedule {
 public:
  /// Counts one more time of the work that `key` stands for.
  bool is_due(std::uintptr_t key) { return m_first_times > 0 && is_sampled(++m_times[key], m_first_times); }

 private:
  const OptionValue m_setting = environment("SPOROS_EMULATED_REHEARSALS");
  const std::uint64_t m_first_times = m_setting.text != nullptr ? m_setting.integer(0) : 16;
  std::map<std::uintptr_t, std::uint64_t> m_times;
};

}  // namespace Kokkos::Impl
