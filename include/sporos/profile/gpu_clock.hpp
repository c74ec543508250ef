// Times work on a GPU by an event before it and one after, and reads them once they have passed. Nothing here waits.
#pragma once

#include <sporos/profile/gpu_tables.hpp>
#include <sporos/profile/spans.hpp>

namespace Kokkos::Impl::Profiler {

template <class Gpu>
class GpuClock {
 public:
  /// Makes the profiler use this clock.
  SPOROS_UNOPTIMIZED static void attach(ProfilerHooks& hooks) {
    hooks.before_gpu_work = start;
    hooks.after_gpu_launch = stop_after_launch;
    profile.stop_gpu_clock = stop;
    profile.read_gpu_clocks = read_passed;
    profile.print_gpu_tables = print_tables;
    profile.free_gpu_clock = free_all;
  }

 private:
  using Event = typename Gpu::Event;
  using Stream = typename Gpu::Stream;

  struct Interval {
    Interval* next;
    std::uint32_t device;
    Event start, stop;
    Nanoseconds queued, launched;  // when the host had queued `start`, and the kernel if there is one
    Row* title;
    GpuWork work;
    SizeClass* size_class;
  };

  /// What a thread is queueing just now.
  struct Queueing {
    SizeClass* size_class;  // null if it is queueing nothing
    Stream stream;
    long long iterations;
    Interval* interval;  // null if this is not timed
  };

  /// An event whose time on the host's clock is known. Each device keeps its latest, because the vendors give the time
  /// between two events as a float. Nothing starts before it is queued, which sets the clock without a fence.
  struct Anchor {
    Event event;
    Nanoseconds time;
  };

  /// Something is about to be queued on `queue`. It counts if it belongs to a kernel or a copy.
  SPOROS_UNOPTIMIZED static void start(void* queue, std::uint32_t device) {
    const auto stream = static_cast<Stream>(queue);
    if (this_thread.records_graph || (queueing.size_class != nullptr && queueing.stream == stream)) return;
    stop(false);
    Span* const span = thread().innermost;
    lock();
    const Profiled kind = span != nullptr ? span->row->kind : Profiled::region;
    if (kind != Profiled::kernel && kind != Profiled::copy) {
      totals.has_unseen_work = true;
      return unlock();
    }
    if (totals.last_instance != 0 && totals.last_instance != device) totals.has_several_streams = true;
    totals.last_instance = device;

    GpuWork work{kind == Profiled::kernel ? span->row : nullptr, nullptr, nullptr};
    long long size = span->size;
    for (Span* around = span; around != nullptr && work.region == nullptr; around = around->outer) {
      if (around->row->kind == Profiled::region) work.region = around->row;
      if (around->row->kind != Profiled::copy) continue;
      work.copy = around->row;
      around->is_on_gpu = true;
      if (size == 0) size = around->size;
    }
    span->is_on_gpu = true;
    SizeClass* const size_class = totals.class_of(span->row, size);
    const bool is_skipped = size > 0 && profile.trace == nullptr && size_class->skips_launch();
    if (is_skipped) totals.count(work, static_cast<Nanoseconds>(size_class->mean), true);
    unlock();

    queueing = {size_class, stream, span->size, nullptr};
    if (is_skipped) return;
    Interval* const interval = queueing.interval = static_cast<Interval*>(allocate_zeroed(sizeof(Interval)));
    *interval = {nullptr, device, Gpu::create_event(), Gpu::create_event(), 0, 0, span->title, work, size_class};
    Gpu::record_event(interval->start, stream);
    interval->queued = now();
  }

  SPOROS_UNOPTIMIZED static void stop_after_launch(const LaunchFacts& launch) {
    SizeClass* const size_class = queueing.size_class;
    if (size_class == nullptr) return;
    if (queueing.interval != nullptr) queueing.interval->launched = now();
    stop(false);
    lock();
    if (queueing.iterations > size_class->iterations ||
        (queueing.iterations == size_class->iterations && launch.blocks >= size_class->launch.blocks)) {
      size_class->iterations = queueing.iterations;
      size_class->launch = launch;
    }
    unlock();
  }

  /// This thread has queued what it was going to. If it `has_waited`, events are likely to have passed.
  SPOROS_UNOPTIMIZED static void stop(bool has_waited) {
    Interval* const interval = queueing.interval;
    queueing.size_class = nullptr;
    queueing.interval = nullptr;
    if (interval == nullptr && !has_waited) return;
    if (interval != nullptr) Gpu::record_event(interval->stop, queueing.stream);
    lock();
    if (interval != nullptr) {
      (oldest != nullptr ? newest->next : oldest) = interval;
      newest = interval;
    }
    read_passed();
    unlock();
  }

  SPOROS_UNOPTIMIZED static void read_passed() {
    while (oldest != nullptr && !Gpu::is_pending(oldest->stop)) {
      Interval* const done = oldest;
      oldest = done->next;
      count(*done);
      Gpu::destroy_event(done->stop);
      std::free(done);
    }
  }

  /// An idle GPU passes the first event while the host is still launching the kernel, and that wait is not the kernel's
  /// time. After a longer wait the host was held up, or launches block. Such a time stands, but for no other launch.
  SPOROS_UNOPTIMIZED static void count(const Interval& done) {
    constexpr Nanoseconds longest_launch = 20000;
    Nanoseconds begin = set_anchor(done);
    const Nanoseconds end = begin + time_between(done.start, done.stop);
    const Nanoseconds wait = done.launched - begin;
    if (wait > 0 && wait <= longest_launch && done.launched < end) begin = done.launched;
    if (wait <= longest_launch) done.size_class->add_sample(end - begin);
    totals.count(done.work, end - begin, false);
    if (profile.trace == nullptr) return;
    trace_on_instance(done.work.kernel != nullptr ? "kernel" : "transfer", done.title, done.device, begin, end);
  }

  /// The GPU's clock is taken to be 0.01% fast, since only an anchor that drifts to the past gets corrected.
  SPOROS_UNOPTIMIZED static Nanoseconds time_between(Event first, Event second) {
    return static_cast<Nanoseconds>(0.9999e6 * Gpu::milliseconds_between(first, second));
  }

  /// Returns when the GPU passed the first event of `done`.
  SPOROS_UNOPTIMIZED static Nanoseconds set_anchor(const Interval& done) {
    Anchor& anchor = anchors[device_of(done.device)];
    Nanoseconds time = 0;
    if (anchor.event != nullptr) {
      time = anchor.time + time_between(anchor.event, done.start);
      Gpu::destroy_event(anchor.event);
    }
    anchor = {done.start, time > done.queued ? time : done.queued};
    return anchor.time;
  }

  SPOROS_UNOPTIMIZED static void print_tables(std::FILE* out, Nanoseconds whole_run) {
    if (Gpu::has_real_times) {
      print_bottleneck(out, totals, whole_run, profile.time_in_gpu_calls);
    } else {
      std::fputs(
          "\nThis GPU is emulated, and its times do not rank kernels as a real one would.\n"
          "With SPOROS_CHECKED, the last table says how much of what each kernel fetches is used.\n",
          out);
    }
    print_launches(out, totals);
  }

  /// After the last fence.
  SPOROS_UNOPTIMIZED static void free_all() {
    for (Anchor& anchor : anchors) {
      if (anchor.event != nullptr) Gpu::destroy_event(anchor.event);
      anchor.event = nullptr;
    }
    totals.size_classes.clear();
    totals = {};
  }

  static inline thread_local Queueing queueing;
  static inline Interval *oldest, *newest;
  static inline Anchor anchors[128];
  static inline GpuTotals totals;
};

}  // namespace Kokkos::Impl::Profiler
