// Hands the subranges of a launch to the workers of a pool.
#pragma once

#include "instance.hpp"
#include "range_split.hpp"

namespace Kokkos::Impl {

/// A subrange, as a worker gets it.
struct Subrange {
  Box<1> items;
  Index number;
  int worker;  // counts those that take part, team by team
  int pass;
};

/// What a worker does with a subrange. It is called through a pointer, so that a file compiles the code that starts
/// workers once, and not once for each kernel.
struct SubrangeTask {
  void (*run)(const void* body, const void* work, Subrange);
  const void* body;
  const void* work;
};

/// All that a worker needs to know of a launch. It holds values in two cache lines, and not references, since each
/// pointer that another core must follow is one more cache miss.
struct alignas(memory_alignment) WorkerLoop {
  RangeSplit split;
  SubrangeTask task;
  int team_size;  // workers on each subrange at once
  HostWorker first_worker;
  std::atomic<Index>* taken;  // subranges beyond each team's first, under a dynamic schedule
  SPOROS_IF_BOUNDS_CHECKED(Label label = running_kernel;)

  /// The `run` of a HostJob. The subranges are the same however few `workers` the pool could give.
  /// Teams are spread evenly over the workers: EKAT tells them apart by `omp_get_thread_num() / stride`.
  SPOROS_NOINLINE static void run(const void* context, int worker, int workers, int pass) {
    const WorkerLoop& loop = *static_cast<const WorkerLoop*>(context);
    const int teams = workers / loop.team_size;
    const int stride = workers / teams;
    const int team = worker / stride;
    const int rank = worker % stride;
    if (team >= teams || rank >= loop.team_size) return;
    const int position = team * loop.team_size + rank;

    const ScopedFlag in_kernel(this_thread.in_host_kernel);
    const WorkerScope scope(loop.first_worker, worker);
    SPOROS_IF_BOUNDS_CHECKED(const RunningKernel running(loop.label);)
    for (Index number = team; number < loop.split.count;) {
      loop.task.run(loop.task.body, loop.task.work, {loop.split[number], number, position, pass});
      number = teams + (loop.split.is_dynamic ? loop.taken->fetch_add(1, std::memory_order_relaxed) : number);
    }
  }

 private:
  /// Gives a thread of the pool its identity. The launching thread has had its own since it locked the instance.
  class WorkerScope {
   public:
    WorkerScope(const HostWorker& first, int rank) : m_rank(rank) {
      if (rank > 0) this_thread.worker = {first.id + rank, rank, first.count, true};
    }
    ~WorkerScope() {
      if (m_rank > 0) this_thread.worker = {};
    }
    WorkerScope(const WorkerScope&) = delete;
    WorkerScope& operator=(const WorkerScope&) = delete;

   private:
    int m_rank;
  };
};

template <class Pool>
SPOROS_NOINLINE void run_subranges([[maybe_unused]] const InstanceLock<Pool>& lock, const RangeSplit& split,
                                   const SubrangeTask& task, int team_size, int passes) {
  if (split.count == 0) return;
  std::atomic<Index> taken{0};
  const WorkerLoop loop{split, task, team_size, this_thread.worker, &taken};
  if constexpr (Pool::is_parallel) {
    if (split.threads * team_size > 1) {
      return lock.pool().run({WorkerLoop::run, &loop, task.body, task.work, team_size, passes});
    }
  }
  for (int pass = 0; pass < passes; ++pass) WorkerLoop::run(&loop, 0, 1, pass);
}

/// `__restrict__` says that a kernel's stores do not change its closure, so that pointers and extents are read once.
template <class Body, class Work>
void run_subrange(const void* __restrict__ body, const void* work, Subrange subrange) {
  (*static_cast<const Work*>(work))(*static_cast<const Body*>(body), subrange);
}

/// Calls `work(body, subrange)` for each subrange, on `team_size` workers at once. One pass ends before the next
/// begins.
template <class Pool, class Body, class Work>
void for_each_subrange(const InstanceLock<Pool>& lock, const RangeSplit& split, const Body& body, const Work& work,
                       int team_size = 1, int passes = 1) {
  run_subranges(lock, split, {run_subrange<Body, Work>, __builtin_addressof(body), &work}, team_size, passes);
}

}  // namespace Kokkos::Impl
