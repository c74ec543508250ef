// Runs GPU work in a forked process, to learn what it would do. The program's own run is left as it was.
#pragma once

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

namespace Kokkos::Impl {

/// From here on the process prints nothing, dumps no core, runs none of the program's handlers, and soon ends.
inline void isolate_rehearsal() {
  constexpr unsigned time_limit_seconds = 10;
  struct sigaction action = {};
  action.sa_handler = [](int /*number*/) { _exit(0); };
  for (int number = 1; number < NSIG; ++number) sigaction(number, &action, nullptr);
  signal(SIGCHLD, SIG_DFL);  // a kernel in a rehearsal may be rehearsed itself
  sigprocmask(SIG_SETMASK, &action.sa_mask, nullptr);
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  alarm(time_limit_seconds);
}

/// Calls `run(result)` in a child process, and returns what that stores in `*result`. 0 if it stores nothing, or if
/// the rehearsal fails for any other reason.
template <class Run>
std::uint64_t rehearse(const Run& run) {
  void* const page = mmap(nullptr, sizeof(std::uint64_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) return 0;
  auto* const result = static_cast<volatile std::uint64_t*>(page);
  const pid_t child = fork();
  if (child == 0) {
    isolate_rehearsal();
    [&]() noexcept { run(result); }();  // no exception may carry the child into the program's own code
    _exit(0);
  }
  while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  const std::uint64_t found = *result;
  munmap(page, sizeof(std::uint64_t));
  return found;
}

}  // namespace Kokkos::Impl
