// The clock by which host threads wait and launches are timed.
#pragma once

#include <cstdint>
#include <ctime>

namespace Kokkos::Impl {

using Nanoseconds = std::int64_t;

inline Nanoseconds nanoseconds_now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return Nanoseconds(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

}  // namespace Kokkos::Impl
