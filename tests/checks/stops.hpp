// What the tests of a checked build share.
#pragma once

#include "support/teams.hpp"

namespace test {

/// A GPU reports a kernel's end at the next wait.
inline void fence_or_die() {
  try {
    Kokkos::fence();
  } catch (const sporos::Error&) {
    std::abort();
  }
}

}  // namespace test

/// Expects `statement` to end the program, at the next fence at the latest, with a message that matches `pattern`.
#if defined(KOKKOS_ENABLE_HIP)
#define EXPECT_STOP(statement, pattern) EXPECT_DEATH((statement, test::fence_or_die()), "")  // It prints to stdout.
#else
#define EXPECT_STOP(statement, pattern) EXPECT_DEATH((statement, test::fence_or_die()), pattern)
#endif
