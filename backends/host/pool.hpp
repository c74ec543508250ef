// The contract between the host patterns and a pool of threads. A host back end is a pool type, and a class that
// derives from HostExecutionSpace. Each instance of that class owns one pool. A host launch is finished when it
// returns.
//
// Every pool has
//
//   static constexpr bool is_parallel          false if it only ever has the launching thread
//   static HostBackendState& backend_state()   the back end's own SPOROS_PER_PROCESS variable
//   explicit Pool(int threads)                 `threads` counts the launching thread. It may throw
//   Mutex                                      lock() and unlock(), which make an instance's kernels run one at a time
//   static void pause(unsigned attempt)        lets others run between two polls, and for longer as attempts go up
//
// A parallel pool also has
//
//   void run(const HostJob&)                   see HostJob. It is called under the Mutex, and never with one thread
//   int max_team_size() const                  what team_size_max tells the calling thread
//   bool may_spin() const                      whether each thread can have a core, so that spinning delays no other
//   Signal                                     a count to wait on, behind team barriers. It is never destroyed, and has
//     unsigned count() const
//     void advance()                             changes the count. One thread at a time calls it
//     void wait_past(unsigned seen, bool may_spin)   returns once the count is not `seen`, and acquires from advance
//
// The patterns wait only through Mutex, pause and Signal. A pool of operating-system threads inherits the three from
// OsThreadWaiting. A pool of user-level threads gives ones that suspend the caller, and keeps what
// base/thread_state.hpp holds apart for each of its threads: see backends/hpx/pin.hpp.
#pragma once

#include <sporos/space/host_space.hpp>

namespace Kokkos::Impl {

struct HostBackendState;

/// One kernel, as a pool sees it. For each pass in turn, the pool calls `run(context, worker, workers, pass)` on
/// `workers` threads at once, from `min_workers` up to all of its own. Worker 0 is the launching thread, or has
/// its `this_thread.worker`. All of a pass happens before the next pass, and before the pool returns.
struct HostJob {
  void (*run)(const void* context, int worker, int workers, int pass);
  const void* context;
  const void* body;  // `run` will read these two as well, so a pool may prefetch them
  const void* work;  // null in a job that asks about the threads themselves
  int min_workers;   // the team size. If it is more than one, workers wait for each other
  int passes;
};

/// Asks for the first two cache lines of an object, so that they travel while the thread waits for others.
SPOROS_ALWAYS_INLINE inline void prefetch_object(const void* object) {
  const auto address = reinterpret_cast<std::uintptr_t>(object);
  __builtin_prefetch(object);
  __builtin_prefetch(reinterpret_cast<const void*>(address + memory_alignment));
}

template <class Pool>
using PoolBackendState = decltype(static_cast<HostBackendState&>(Pool::backend_state()));
template <class Pool>
using PoolWaiting = decltype(std::declval<typename Pool::Mutex&>().lock(),
                             std::declval<typename Pool::Mutex&>().unlock(), Pool::pause(0U));
template <class Pool>
using PoolRun = decltype(std::declval<Pool&>().run(std::declval<const HostJob&>()));
template <class Pool>
using PoolQueries =
    decltype(int(std::declval<const Pool&>().max_team_size()) + int(std::declval<const Pool&>().may_spin()));
template <class Signal>
using SignalMembers = decltype(std::declval<Signal&>().advance(),
                               std::declval<Signal&>().wait_past(std::declval<const Signal&>().count(), true));

/// True, or a compile error that says what `Pool` lacks.
template <class Pool>
constexpr bool check_pool() {
  static_assert(std::is_constructible_v<Pool, int>, "A pool is constructed from its number of threads.");
  static_assert(compiles<PoolBackendState, Pool>, "A pool needs `static HostBackendState& backend_state()`.");
  static_assert(compiles<PoolWaiting, Pool>, "A pool needs a `Mutex` type and `static void pause(unsigned)`.");
  if constexpr (Pool::is_parallel) {
    using Signal = typename Pool::Signal;
    static_assert(compiles<PoolRun, Pool>, "A parallel pool needs `void run(const HostJob&)`.");
    static_assert(compiles<PoolQueries, Pool>, "A parallel pool needs `max_team_size()` and `may_spin()`, both const.");
    static_assert(compiles<SignalMembers, Signal>, "A pool's Signal needs `count`, `advance` and `wait_past`.");
    static_assert(std::is_default_constructible_v<Signal> && std::is_trivially_destructible_v<Signal>,
                  "A pool's Signal lives in raw memory, so it needs a default constructor and a trivial destructor.");
  }
  return true;
}

}  // namespace Kokkos::Impl
