// A stopwatch.
#pragma once

#include <chrono>

namespace Kokkos {

/// Measures wall-clock time on the host. It waits for no kernel: fence first.
class Timer {
 public:
  void reset() { m_start = Clock::now(); }
  double seconds() const { return std::chrono::duration<double>(Clock::now() - m_start).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point m_start = Clock::now();
};

}  // namespace Kokkos
