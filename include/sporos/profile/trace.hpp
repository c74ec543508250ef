// Writes events to a Chrome trace as they end. It is the array form, which viewers open even if a crash cuts it short.
#pragma once

#include <sporos/base/system.hpp>
#include <sporos/profile/rows.hpp>

#include <cerrno>

namespace Kokkos::Impl::Profiler {

/// In an MPI job, trace.json becomes trace.RANK.json. False if the file cannot be written, and then errno says why.
SPOROS_UNOPTIMIZED inline bool open_trace(const char* path) {
  const char* end = std::strrchr(path, '.');
  if (end == nullptr || std::strpbrk(end, System::path_separators) != nullptr) end = path + std::strlen(path);
  const auto stem_length = static_cast<int>(end - path);
  if (profile.rank < 0) {
    std::snprintf(profile.trace_path, sizeof profile.trace_path, "%s", path);
  } else {
    std::snprintf(profile.trace_path, sizeof profile.trace_path, "%.*s.%d%s", stem_length, path, profile.rank, end);
  }
  std::FILE* const file = std::fopen(profile.trace_path, "w");
  if (file == nullptr) return false;
  std::fprintf(file, R"([{"ph":"M","name":"process_name","pid":%d,"args":{"name":)", profile.rank + 1);
  std::fprintf(file, profile.rank < 0 ? R"("Sporos"}})" : R"("Rank %d"}})", profile.rank);
  if (std::fflush(file) == 0) {
    profile.trace = file;
    return true;
  }
  const int cause = errno;
  std::fclose(file);
  errno = cause;
  return false;
}

/// The fields that all events have. Times are in microseconds, and written as integers because a locale may have a
/// decimal comma.
SPOROS_UNOPTIMIZED inline void begin_trace_event(char phase, const char* name, unsigned track, Nanoseconds time) {
  std::fprintf(profile.trace, ",\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%u,\"ts\":%lld.%03lld,\"name\":", phase,
               profile.rank + 1, track, time / 1000, time % 1000);
  write_quoted(profile.trace, name);
}

SPOROS_UNOPTIMIZED inline Row* track_named(const char* name) {
  Row* const track = row_for(Profiled::track, name);
  if (track->calls++ == 0) {
    begin_trace_event('M', "thread_name", track->number, 0);
    std::fprintf(profile.trace, R"(,"args":{"name":"%s"}})", name);
  }
  return track;
}

SPOROS_UNOPTIMIZED inline void trace_slice(const char* category, const Row* title, const Row* track, Nanoseconds start,
                                           Nanoseconds end) {
  begin_trace_event('X', title->name, track->number, start);
  std::fprintf(profile.trace, R"(,"cat":"%s","dur":%lld.%03lld})", category, (end - start) / 1000,
               (end - start) % 1000);
}

/// An instance runs one thing at a time, so what seems to overlap the last slice was still waiting for its turn.
SPOROS_UNOPTIMIZED inline void trace_on_instance(const char* category, const Row* title, unsigned device,
                                                 Nanoseconds start, Nanoseconds end) {
  const Backend& backend = profile.backends[type_of(device)];
  char name[64];
  std::snprintf(name, sizeof name, backend.runs_in_call ? "%s instance %u" : "%s instance %u, GPU %u", backend.name,
                instance_of(device), device_of(device));
  Row* const track = track_named(name);
  if (start < track->busy_until) start = track->busy_until;
  track->busy_until = end > start ? end : start;
  trace_slice(category, title, track, start, track->busy_until);
}

}  // namespace Kokkos::Impl::Profiler
