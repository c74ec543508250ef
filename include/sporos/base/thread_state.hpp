// What the library knows about the calling host thread. No macro changes its layout.
#pragma once

#include <sporos/base/linkage.hpp>

#include <cstdint>

namespace Kokkos::Impl {

/// Which worker of a host kernel a thread is. An instance runs one kernel at a time, so no two threads have the same
/// `id` at once. A kernel that is launched from inside another leaves all of this as it is.
struct HostWorker {
  std::uint64_t id = 0;  // 0 outside kernels
  int rank = 0;
  int count = 0;                     // of the instance's workers
  bool is_in_parallel_pool = false;  // in a back end that can have several threads, even if this instance has one
};

/// A Global UniqueToken of a host space, which the thread has acquired `times` more often than it has released it.
struct HeldToken {
  const unsigned* table = nullptr;
  int token = 0;
  int times = 0;
};

/// A back end whose threads take turns on an OS thread swaps all of this when they do.
struct ThreadState {
  HostWorker worker;
  void (*pause)(unsigned attempt) = nullptr;  // how such a thread lets the others run, while it polls
  bool borrowing = false;                     // copies of handles made now do not count: see Borrowing
  bool in_host_kernel = false;
  bool records_graph = false;  // launches made now do not run, so tools do not hear of them
  bool in_deep_copy = false;   // one that a tool has heard of
  HeldToken held_tokens[8];
};

SPOROS_PER_THREAD(ThreadState, this_thread);

}  // namespace Kokkos::Impl
