// Times kernels, fences, regions and copies on the host, each thread with its own stack of those that are open.
#pragma once

#include <sporos/profile/trace.hpp>
#include <sporos/runtime/state.hpp>

namespace Kokkos::Impl::Profiler {

struct Span {
  Span* outer;
  Row* row;
  Row* title;  // in the trace
  unsigned device;
  bool is_on_gpu;  // then the GPU's clock gives its time
  Nanoseconds start;
  Nanoseconds waited;  // in fences
};

struct Thread {
  Nanoseconds run;  // the `start` of the Profile that the rest belongs to
  Span* innermost;
  Row* track;
};

inline thread_local Thread known_thread;

SPOROS_UNOPTIMIZED inline Thread& thread() {
  if (known_thread.run != profile.start) known_thread = {profile.start, nullptr, nullptr};
  return known_thread;
}

SPOROS_UNOPTIMIZED inline void begin_span(Profiled kind, const char* label, std::uint32_t device) {
  if (profile.stop_gpu_clock != nullptr) profile.stop_gpu_clock();
  if (profile.nvtx_push != nullptr) profile.nvtx_push(label);
  Span* const span = static_cast<Span*>(allocate_zeroed(sizeof(Span)));
  span->outer = thread().innermost;
  const bool is_known = profile.backends[type_of(device)].name != nullptr;
  span->device = is_known ? device : other_type << 24;
  known_thread.innermost = span;
  pthread_mutex_lock(&mutex);
  span->row = span->title = row_for(kind, label, kind == Profiled::kernel ? type_of(span->device) : 0);
  ++span->row->calls;
  pthread_mutex_unlock(&mutex);
  span->start = now();
}

/// Counted by its two spaces, and shown in a timeline by its two labels.
SPOROS_UNOPTIMIZED inline void begin_copy(const char* to_space, const char* to, const char* from_space,
                                          const char* from, std::uint64_t bytes) {
  char text[256];
  std::snprintf(text, sizeof text, "deep_copy %.100s to %.100s", from, to);
  begin_span(Profiled::copy_title, text, 0);
  std::snprintf(text, sizeof text, "%s to %s", from_space, to_space);
  pthread_mutex_lock(&mutex);
  Row* const row = known_thread.innermost->row = row_for(Profiled::copy, text);
  ++row->calls;
  row->bytes += bytes;
  pthread_mutex_unlock(&mutex);
}

/// A host kernel goes on the track of its instance. All else, the launch of a GPU kernel too, goes on the thread's.
SPOROS_UNOPTIMIZED inline void trace_span(const Span& span, Nanoseconds end) {
  const bool is_host_kernel = span.row->kind == Profiled::kernel && profile.backends[type_of(span.device)].runs_in_call;
  if (is_host_kernel && !this_thread.in_host_kernel) {
    return trace_on_instance(span.title, span.device, span.start, end);
  }
  if (known_thread.track == nullptr) {
    char name[32];
    std::snprintf(name, sizeof name, "Host thread %u", ++profile.thread_count);
    known_thread.track = track_named(name);
  }
  trace_slice(span.title, known_thread.track, span.start, end);
}

/// Ends this thread's innermost span of that kind. There is none after one popRegion too many.
SPOROS_UNOPTIMIZED inline void end_span(Profiled kind) {
  Span** link = &thread().innermost;
  while (*link != nullptr && (*link)->row->kind != kind) link = &(*link)->outer;
  Span* const span = *link;
  if (span == nullptr) return;
  *link = span->outer;
  if (profile.stop_gpu_clock != nullptr) profile.stop_gpu_clock();
  if (profile.nvtx_pop != nullptr) profile.nvtx_pop();

  pthread_mutex_lock(&mutex);
  const Nanoseconds end = now();
  const Nanoseconds time = end - span->start;
  if (!span->is_on_gpu) span->row->time += kind == Profiled::copy ? time - span->waited : time;
  if (kind == Profiled::fence && span->outer != nullptr) span->outer->waited += time;
  if (profile.trace != nullptr) trace_span(*span, end);
  pthread_mutex_unlock(&mutex);
  std::free(span);
}

}  // namespace Kokkos::Impl::Profiler
