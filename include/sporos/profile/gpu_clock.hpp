// Times work on a GPU by an event before it and one after, and reads them once they have passed. Nothing here waits.
#pragma once

#include <sporos/profile/spans.hpp>

namespace Kokkos::Impl::Profiler {

template <class Gpu>
class GpuClock {
 public:
  /// Something is about to be queued on `queue`. It is timed if it belongs to a kernel or a copy.
  SPOROS_UNOPTIMIZED static void start(void* queue, std::uint32_t device) {
    const auto stream = static_cast<typename Gpu::Stream>(queue);
    if (running != nullptr && running->stream == stream) return;
    stop();
    Span* const innermost = thread().innermost;
    if (innermost == nullptr || innermost->row->kind == Profiled::fence || innermost->row->kind == Profiled::region ||
        this_thread.records_graph || Gpu::is_capturing(stream)) {
      return;
    }
    running = static_cast<Interval*>(allocate_zeroed(sizeof(Interval)));
    *running = {nullptr, stream, device, Gpu::create_event(), Gpu::create_event(), now(), innermost->title, {}};
    Row** row = running->rows;
    for (Span* span = innermost; span != nullptr && row != running->rows + max_depth; span = span->outer) {
      const Profiled kind = span->row->kind;
      if (kind == Profiled::kernel && span != innermost) continue;
      span->is_on_gpu = kind != Profiled::region;
      *row++ = span->row;
    }
    Gpu::record_event(running->start, stream);
  }

  /// This thread has queued what it was going to.
  SPOROS_UNOPTIMIZED static void stop() {
    if (running == nullptr) return;
    Gpu::record_event(running->stop, running->stream);
    pthread_mutex_lock(&mutex);
    (oldest != nullptr ? newest->next : oldest) = running;
    newest = running;
    read_passed();
    pthread_mutex_unlock(&mutex);
    running = nullptr;
  }

  /// After the last fence.
  SPOROS_UNOPTIMIZED static void finish() {
    read_passed();
    for (Anchor& anchor : anchors) {
      if (anchor.event != nullptr) Gpu::destroy_event(anchor.event);
      anchor.event = nullptr;
    }
  }

 private:
  using Event = typename Gpu::Event;
  static constexpr int max_depth = 16;

  struct Interval {
    Interval* next;
    typename Gpu::Stream stream;
    std::uint32_t device;
    Event start, stop;
    Nanoseconds queued;
    Row* title;
    Row* rows[max_depth + 1];  // that the time counts for, ended by null
  };

  /// An event whose time on the host's clock is known. Each device keeps its latest, because the vendors give the time
  /// between two events as a float. Nothing starts before it is queued, which sets the clock without a fence.
  struct Anchor {
    Event event;
    Nanoseconds time;
  };

  SPOROS_UNOPTIMIZED static void read_passed() {
    while (oldest != nullptr && !Gpu::is_pending(oldest->stop)) {
      Interval* const done = oldest;
      oldest = done->next;
      const auto time = static_cast<Nanoseconds>(1e6 * Gpu::milliseconds_between(done->start, done->stop));
      for (Row** row = done->rows; *row != nullptr; ++row) {
        ((*row)->kind == Profiled::region ? (*row)->gpu_time : (*row)->time) += time;
      }

      Anchor& anchor = anchors[device_of(done->device)];
      Nanoseconds start = 0;
      if (anchor.event != nullptr) {
        start = anchor.time + static_cast<Nanoseconds>(1e6 * Gpu::milliseconds_between(anchor.event, done->start));
        Gpu::destroy_event(anchor.event);
      }
      anchor = {done->start, start > done->queued ? start : done->queued};
      if (profile.trace != nullptr) trace_on_instance(done->title, done->device, anchor.time, anchor.time + time);
      Gpu::destroy_event(done->stop);
      std::free(done);
    }
  }

  static inline thread_local Interval* running;
  static inline Interval *oldest, *newest;
  static inline Anchor anchors[128];
};

}  // namespace Kokkos::Impl::Profiler
