// What the profiler has counted: one Row for each label of each kind, in a hash table under one lock.
//
// Every program holds the profiler, so this folder is written to compile quickly: plain functions over plain data
// and the C library, left unoptimised. Only a file that calls initialize generates code for it.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/profile/hash_table.hpp>
#include <sporos/runtime/tool_hooks.hpp>

#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace Kokkos::Impl::Profiler {

using Nanoseconds = long long;

struct Row : HashEntry {
  Row* next;    // in the Profile's list, or for a View in that of its space
  Row* views;   // of a space
  Row* parent;  // of a region: the one around it; of a functor: the row of its kernel
  Profiled kind;
  std::uint64_t group;  // tells rows of one name apart, such as the `number` of a View's space or of a region's parent
  unsigned type;        // of a kernel's back end
  unsigned number;      // from 1
  char* name;

  long long calls;  // of a View: how many of this label are alive
  Nanoseconds time;
  Nanoseconds gpu_time;  // of a region: that of the work queued inside it
  bool is_estimated;     // whether its time on a GPU comes in part from samples
  long long bytes;
  long long peak_bytes;    // of a View: its bytes at the peak of its space
  long long peaks;         // of a space: how often its peak has risen; of a View: that count when it last changed
  Nanoseconds busy_until;  // of a track
  int last_table;          // that listed this row
};

/// A live allocation. Its hash is its address.
struct Block : HashEntry {
  long long bytes;
  Row *view, *space;
};

/// A tool's device ID holds the back end's type, the device's number and the instance's number.
SPOROS_UNOPTIMIZED inline unsigned type_of(std::uint32_t id) { return id >> 24; }
SPOROS_UNOPTIMIZED inline unsigned device_of(std::uint32_t id) { return id >> 17 & 0x7f; }
SPOROS_UNOPTIMIZED inline unsigned instance_of(std::uint32_t id) { return id & 0x1ffff; }

/// Stands for every type that no enabled back end has. Kokkos::Tools::beginParallelFor takes any ID.
inline constexpr unsigned other_type = 255;

struct Backend {
  const char* name;   // null if none of this type is enabled
  bool runs_in_call;  // so that the host's clock times its kernels
};

struct Span;

/// All zeros outside initialize and finalize.
struct Profile {
  Nanoseconds start;
  int rank;  // in an MPI job, or -1
  bool prints_table;
  std::FILE* trace;
  char trace_path[4200];
  int (*nvtx_push)(const char*);
  int (*nvtx_pop)();

  // Null without a GPU.
  void (*stop_gpu_clock)(bool has_waited);
  void (*read_gpu_clocks)();
  void (*print_gpu_tables)(std::FILE*, Nanoseconds whole_run);
  void (*free_gpu_clock)();
  Nanoseconds time_in_gpu_calls;  // that the host has spent in launches, copies and fences

  Backend backends[other_type + 1];  // by type
  Row* rows;                         // all but those of Views, the newest first
  Span* open_spans;                  // of all threads, the newest first
  unsigned row_count, thread_count;
  int table_count;
  HashTable rows_by_name, blocks;
};

inline Profile profile;
inline pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;  // guards the counts and the trace

SPOROS_ALWAYS_INLINE inline void lock() { pthread_mutex_lock(&mutex); }

/// Events go to the file at once, so that they are kept however the process ends.
SPOROS_UNOPTIMIZED inline void unlock() {
  if (profile.trace != nullptr) std::fflush(profile.trace);
  pthread_mutex_unlock(&mutex);
}

SPOROS_UNOPTIMIZED inline Nanoseconds now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec - profile.start;
}

/// Finds a row, or adds it to `list`.
SPOROS_UNOPTIMIZED inline Row* row_for(Profiled kind, const char* name, std::uint64_t group = 0,
                                       Row** list = &profile.rows) {
  std::uint64_t hash = 0xcbf29ce484222325 + group * 0x100;  // FNV-1a
  for (const char* letter = name; *letter != '\0'; ++letter) {
    hash = (hash ^ static_cast<unsigned char>(*letter)) * 0x100000001b3;
  }
  for (HashEntry* entry = *profile.rows_by_name.bucket(hash); entry != nullptr; entry = entry->next_in_bucket) {
    Row* const row = static_cast<Row*>(entry);
    if (row->kind == kind && row->group == group && std::strcmp(row->name, name) == 0) return row;
  }
  Row* const row = static_cast<Row*>(allocate_zeroed(sizeof(Row) + std::strlen(name) + 1));
  row->hash = hash;
  row->next = *list;
  row->kind = kind;
  row->group = group;
  row->number = ++profile.row_count;
  row->name = std::strcpy(reinterpret_cast<char*>(row + 1), name);
  profile.rows_by_name.insert(row);
  *list = row;
  return row;
}

/// Writes `text` in quotes as a JSON string, which is also safe on a terminal. What is not UTF-8 becomes U+FFFD.
SPOROS_UNOPTIMIZED inline void write_quoted(std::FILE* out, const char* text) {
  std::fputc('"', out);
  while (*text != '\0') {
    const char* const first = text;
    const unsigned code = take_character(text);
    if (code == '"' || code == '\\') std::fputc('\\', out);
    if (is_printable(code)) {
      std::fwrite(first, 1, text - first, out);
    } else {
      std::fprintf(out, "\\u%04x", code);
    }
  }
  std::fputc('"', out);
}

}  // namespace Kokkos::Impl::Profiler
