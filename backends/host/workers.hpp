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
  std::atomic<Index>* taken;   // subranges beyond each team's first, under a dynamic schedule
  bool has_run_first = false;  // the first pass of subrange 0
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
      const bool is_done = loop.has_run_first && number == 0 && pass == 0;
      if (!is_done) loop.task.run(loop.task.body, loop.task.work, {loop.split[number], number, position, pass});
      number = teams + (loop.split.is_dynamic ? loop.taken->fetch_add(1, std::memory_order_relaxed) : number);
    }
  }

  /// Runs subranges of a static schedule on the launching thread. It takes the identity of each one's worker in turn,
  /// so that ScatterViews and random pools give the same bits as on the pool.
  SPOROS_NOINLINE void run_alone(int first, int last, int pass) const {
    const ScopedFlag in_kernel(this_thread.in_host_kernel);
    for (int number = first; number < last; ++number) {
      const WorkerScope scope(first_worker, number);
      task.run(task.body, task.work, {split[number], number, number, pass});
    }
  }

 private:
  /// Gives a thread the identity of a worker.
  class WorkerScope {
   public:
    WorkerScope(const HostWorker& first, int rank) : m_before(this_thread.worker) {
      if (rank > 0) this_thread.worker = {first.id + rank, rank, first.count, true};
    }
    ~WorkerScope() { this_thread.worker = m_before; }
    WorkerScope(const WorkerScope&) = delete;
    WorkerScope& operator=(const WorkerScope&) = delete;

   private:
    HostWorker m_before;
  };
};

/// Runs a launch of several subranges on the pool, or on the calling thread if that has proved quicker.
template <class Pool>
SPOROS_ALWAYS_INLINE inline void run_the_quicker_way(const InstanceLock<Pool>& lock, WorkerLoop& loop, int passes) {
  const HostJob job{WorkerLoop::run, &loop, loop.task.body, loop.task.work, loop.team_size, passes};
  const RangeSplit& split = loop.split;

  // A program that launches one item for each thread may be after the threads themselves.
  const bool needs_threads = loop.team_size > 1 || split.is_dynamic || split.items == lock.threads();
  if (needs_threads || state().has_plain_launches) return lock.pool().run(job);

  KernelTimes& times = lock.kernel_times().find(reinterpret_cast<std::uintptr_t>(loop.task.run), split.items);
  const KernelTimes::Way way = times.choose();
  if (way == KernelTimes::Way::on_pool) return lock.pool().run(job);

  const Nanoseconds start = nanoseconds_now();
  if (way == KernelTimes::Way::timed_on_pool) {
    lock.pool().run(job);
    return times.took_on_pool(nanoseconds_now() - start);
  }

  // The same kernel may have far more to do this time, which its first subrange shows.
  loop.run_alone(0, 1, 0);
  if (times.is_too_long((nanoseconds_now() - start) * split.count)) {
    loop.has_run_first = true;
    lock.pool().run(job);
  } else {
    for (int pass = 0; pass < passes; ++pass) loop.run_alone(pass == 0 ? 1 : 0, split.threads, pass);
  }
  times.took_alone(nanoseconds_now() - start);
}

template <class Pool>
SPOROS_NOINLINE void run_subranges([[maybe_unused]] const InstanceLock<Pool>& lock, const RangeSplit& split,
                                   const SubrangeTask& task, int team_size, int passes) {
  if (split.count == 0) return;
  std::atomic<Index> taken{0};
  WorkerLoop loop{split, task, team_size, this_thread.worker, &taken};
  if constexpr (Pool::is_parallel) {
    if (split.threads * team_size > 1) return run_the_quicker_way(lock, loop, passes);
  }
  for (int pass = 0; pass < passes; ++pass) WorkerLoop::run(&loop, 0, 1, pass);
}

/// `__restrict__` says that a kernel's stores do not change its closure, so that pointers and extents are read once.
/// g++ also heeds the Restrict trait of the closure's Views, but only behind a parameter of the closure's own type.
template <class Body, class Work>
SPOROS_NOINLINE void run_subrange(const Body& __restrict__ body, const Work& work, Subrange subrange) {
  work(body, subrange);
}

/// Calls `work(body, subrange)` for each subrange, on `team_size` workers at once. One pass ends before the next
/// begins.
template <class Pool, class Body, class Work>
void for_each_subrange(const InstanceLock<Pool>& lock, const RangeSplit& split, const Body& body, const Work& work,
                       int team_size = 1, int passes = 1) {
  const auto run = [](const void* any_body, const void* any_work, Subrange subrange) {
    run_subrange(*static_cast<const Body*>(any_body), *static_cast<const Work*>(any_work), subrange);
  };
  run_subranges(lock, split, {run, __builtin_addressof(body), &work}, team_size, passes);
}

}  // namespace Kokkos::Impl
