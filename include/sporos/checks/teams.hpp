// Checks that all threads of a team meet at each barrier, and that they keep within their scratch.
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

/// These bytes follow a pool of scratch, unless it is empty.
inline constexpr int scratch_guard_bytes = 64;
inline constexpr char scratch_guard_value = 0x7b;

[[noreturn]] KOKKOS_FUNCTION __attribute__((noinline)) inline void fail_scratch_overrun(Index level, Index bytes) {
  Report report;
  report << " wrote past the end of its " << bytes << " bytes of level " << level
         << " scratch. Ask set_scratch_size for more.";
  report.stop();
}

/// For all threads of a team, before its body.
template <class Member>
KOKKOS_FUNCTION void guard_scratch(const Member& team, char* pool, Index bytes) {
  if (bytes == 0) return;
  for (int at = team.team_rank(); at < scratch_guard_bytes; at += team.team_size())
    pool[bytes + at] = scratch_guard_value;
  team.team_barrier();
}

/// For all threads after it. Each sees at least its own writes.
KOKKOS_INLINE_FUNCTION void check_scratch(int level, const char* pool, Index bytes) {
  for (int at = 0; bytes > 0 && at < scratch_guard_bytes; ++at) {
    if (pool[bytes + at] != scratch_guard_value) fail_scratch_overrun(level, bytes);
  }
}

}  // namespace Kokkos::Impl
