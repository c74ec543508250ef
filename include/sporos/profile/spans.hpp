// Times kernels, fences, regions and copies on the host, each thread with its own stack of those that are open.
#pragma once

#include <sporos/profile/kernel_names.hpp>
#include <sporos/profile/trace.hpp>
#include <sporos/runtime/state.hpp>

namespace Kokkos::Impl::Profiler {

struct Span {
  Span* outer;
  Span* next_open;  // in the Profile's list
  Row* row;
  Row* title;  // in the trace
  Row* track;  // of its thread, or null if it goes on that of its instance
  unsigned device;
  bool is_on_gpu;  // then the GPU's clock gives its time
  long long size;  // the iterations of a kernel or the bytes of a copy, or 0 if unknown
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

/// The row of the first span of this kind from `span` outwards, or null.
SPOROS_UNOPTIMIZED inline Row* row_around(const Span* span, Profiled kind) {
  while (span != nullptr && span->row->kind != kind) span = span->outer;
  return span != nullptr ? span->row : nullptr;
}

/// A host kernel goes on the track of its instance. All else, the launch of a GPU kernel too, goes on the thread's.
SPOROS_UNOPTIMIZED inline Row* track_of(const Span& span) {
  const bool is_host_kernel = span.row->kind == Profiled::kernel && profile.backends[span.row->type].runs_in_call;
  if (is_host_kernel && !this_thread.in_host_kernel) return nullptr;
  if (known_thread.track == nullptr) {
    char name[32];
    std::snprintf(name, sizeof name, "Host thread %u", ++profile.thread_count);
    known_thread.track = track_named(name);
  }
  return known_thread.track;
}

/// Counts under `label`. A timeline shows `title`, if that is another text.
SPOROS_UNOPTIMIZED inline void open_span(Profiled kind, const char* label, const char* title, std::uint32_t device,
                                         const KernelFacts& facts) {
  if (profile.stop_gpu_clock != nullptr) profile.stop_gpu_clock(false);
  if (profile.backends[type_of(device)].name == nullptr) device = other_type << 24;
  const unsigned type = type_of(device);
  Span* const span = static_cast<Span*>(allocate_zeroed(sizeof(Span)));
  span->outer = thread().innermost;
  span->device = device;
  span->size = facts.iterations;
  known_thread.innermost = span;

  lock();
  Row* row = nullptr;
  if (kind == Profiled::region) {
    Row* const parent = row_around(span->outer, kind);
    row = row_for(kind, label, parent != nullptr ? parent->number : 0);
    row->parent = parent;
  } else if (kind == Profiled::kernel) {
    const bool has_label = *label != '\0' || facts.functor == nullptr;
    row = has_label ? row_for(kind, label, type) : row_of_functor(facts, type);
    row->type = type;
  } else {
    row = row_for(kind, label);
  }
  ++row->calls;
  if (kind == Profiled::copy) row->bytes += span->size;
  span->row = span->title = row;
  if (profile.trace != nullptr) {
    if (title != label) span->title = row_for(Profiled::title, title);
    span->track = track_of(*span);
  }
  span->next_open = profile.open_spans;
  profile.open_spans = span;
  span->start = now();
  unlock();
  if (profile.nvtx_push != nullptr) profile.nvtx_push(*title != '\0' ? title : row->name);
}

SPOROS_UNOPTIMIZED inline void begin_span(Profiled kind, const char* label, std::uint32_t device,
                                          const KernelFacts& facts) {
  open_span(kind, kind == Profiled::kernel ? folded_label(label) : label, label, device, facts);
}

/// Counted by its two spaces, and shown in a timeline by its two labels.
SPOROS_UNOPTIMIZED inline void begin_copy(const char* to_space, const char* to, const char* from_space,
                                          const char* from, std::uint64_t bytes) {
  char label[256];
  char title[256];
  std::snprintf(label, sizeof label, "%s to %s", from_space, to_space);
  std::snprintf(title, sizeof title, "deep_copy %.100s to %.100s", from, to);
  open_span(Profiled::copy, label, title, 0, {nullptr, nullptr, nullptr, static_cast<long long>(bytes)});
}

/// Adds the time of `span` to the tables and the trace, under the lock.
SPOROS_UNOPTIMIZED inline void count_span(const Span& span, Nanoseconds end) {
  const Profiled kind = span.row->kind;
  const Nanoseconds time = end - span.start;
  if (!span.is_on_gpu) span.row->time += kind == Profiled::copy ? time - span.waited : time;
  const bool is_whole_call = span.outer == nullptr || span.outer->row->kind == Profiled::region;
  if (is_whole_call && (span.is_on_gpu || kind == Profiled::fence)) profile.time_in_gpu_calls += time;
  if (kind == Profiled::fence && span.outer != nullptr) span.outer->waited += time;
  if (profile.trace == nullptr) return;

  static constexpr const char* categories[] = {"kernel", "fence", "region", "copy"};
  const char* const category =
      kind == Profiled::kernel && span.is_on_gpu ? "launch" : categories[static_cast<int>(kind)];
  if (span.track == nullptr) return trace_on_instance(category, span.title, span.device, span.start, end);
  trace_slice(category, span.title, span.track, span.start, end);
}

/// Ends this thread's innermost span of that kind. There is none after one popRegion too many.
SPOROS_UNOPTIMIZED inline void end_span(Profiled kind) {
  Span** link = &thread().innermost;
  while (*link != nullptr && (*link)->row->kind != kind) link = &(*link)->outer;
  Span* const span = *link;
  if (span == nullptr) return;
  if (profile.stop_gpu_clock != nullptr) profile.stop_gpu_clock(kind == Profiled::fence);
  if (profile.nvtx_pop != nullptr) profile.nvtx_pop();

  lock();
  *link = span->outer;
  link = &profile.open_spans;
  while (*link != span) link = &(*link)->next_open;
  *link = span->next_open;
  count_span(*span, now());
  unlock();
  std::free(span);
}

}  // namespace Kokkos::Impl::Profiler
