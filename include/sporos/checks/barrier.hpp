// The rule that all threads of a team meet at each barrier, for the back ends that can count them.
#pragma once

#include <sporos/checks/report.hpp>

namespace Kokkos::Impl {

/// Each of `threads` now either waits at a barrier or has ended.
inline void check_barrier(int waiting, int threads) {
  if (waiting == 0 || waiting == threads) return;
  Report report;
  report << " has a barrier that " << Index(waiting) << " of a team's " << Index(threads)
         << " threads wait at, and that the others skip. Call team_barrier, team reductions, scans and broadcasts from "
            "every thread of the team.";
  report.stop();
}

}  // namespace Kokkos::Impl
