// EXPECT_STOP, a death test for mistakes in kernels.
#pragma once

#include "test.hpp"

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
#if defined(KOKKOS_ENABLE_HIP)  // whose kernels print to stdout, which a death test does not read
#define EXPECT_STOP(statement, pattern) EXPECT_DEATH((statement, test::fence_or_die()), "")
#else
#define EXPECT_STOP(statement, pattern) EXPECT_DEATH((statement, test::fence_or_die()), pattern)
#endif
