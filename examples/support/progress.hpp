// Tells the user how far a long loop has come.
#pragma once

#include <Kokkos_Timer.hpp>

#include <unistd.h>

#include <cstdarg>
#include <cstdio>

namespace example {

/// One line on a terminal, redrawn ten times a second and erased at the end. A pipe or a file gets nothing.
class Progress {
 public:
  ~Progress() {
    if (m_is_shown) std::fputs("\r\033[K", stderr);
  }

  /// Takes what printf takes.
  [[gnu::format(printf, 2, 3)]] void show(const char* format, ...) {
    if (!m_is_terminal || m_timer.seconds() < 0.1) return;
    std::va_list arguments;
    va_start(arguments, format);
    std::fputs("\r\033[K", stderr);
    std::vfprintf(stderr, format, arguments);
    va_end(arguments);
    m_is_shown = true;
    m_timer.reset();
  }

 private:
  bool m_is_terminal = isatty(STDERR_FILENO) != 0;
  bool m_is_shown = false;
  Kokkos::Timer m_timer;
};

}  // namespace example
