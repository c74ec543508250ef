// A forked copy of the program, in which a check may run code and leave the program's own run as it was.
#pragma once

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace Kokkos::Impl {

using SignalHandler = void (*)(int number, siginfo_t*, void* context);

/// Returns twice, as fork does. The child prints nothing, dumps no core, and has `handler` for every signal in place of
/// the program's handlers. One of those signals comes after `seconds`.
inline pid_t fork_quietly(SignalHandler handler, unsigned seconds) {
  const pid_t child = fork();
  if (child != 0) return child;
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = handler;
  for (int number = 1; number < NSIG; ++number) sigaction(number, &action, nullptr);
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

}  // namespace Kokkos::Impl
