// The tables that SPOROS_PROFILE prints.
#pragma once

#include <sporos/profile/memory.hpp>

namespace Kokkos::Impl::Profiler {

/// The row of this kind in `list` with the most of `measure` that the current table has not shown, or null. A table has
/// at most 40 lines, so calling this for each takes linear time.
SPOROS_UNOPTIMIZED inline Row* next_largest(Row* list, Profiled kind, long long Row::* measure) {
  Row* largest = nullptr;
  for (Row* row = list; row != nullptr; row = row->next) {
    if (row->kind != kind || row->last_table == profile.table_count) continue;
    if (largest == nullptr || row->*measure >= largest->*measure) largest = row;
  }
  if (largest != nullptr) largest->last_table = profile.table_count;
  return largest;
}

inline constexpr int max_table_rows = 40;

/// Prints those of `rows`, which a null ends, that are directly inside `parent`, each followed by those inside itself.
SPOROS_UNOPTIMIZED inline void print_rows(std::FILE* out, Row* const* rows, const Row* parent, int depth,
                                          Nanoseconds whole_run) {
  for (; const Row* const row = *rows; ++rows) {
    if (row->parent != parent) continue;
    const Profiled kind = row->kind;
    std::fprintf(out, "%15lld %11.3f %11.2f %6.1f%%", row->calls, row->time / 1e6, row->time / 1e3 / row->calls,
                 100.0 * row->time / whole_run);
    if (kind == Profiled::kernel) std::fprintf(out, "  %-11s", profile.backends[row->type].name);
    if (kind == Profiled::region && profile.stop_gpu_clock != nullptr)
      std::fprintf(out, " %11.3f", row->gpu_time / 1e6);
    if (kind == Profiled::copy) std::fprintf(out, " %14lld %8.2f", row->bytes, row->bytes / (row->time + 1.0));
    std::fprintf(out, "%*s", 2 + 2 * depth, "");
    write_quoted(out, row->name);
    if (row->is_estimated) std::fputs(kind == Profiled::region ? " (GPU ms estimated)" : " (estimated)", out);
    std::fputc('\n', out);
    print_rows(out, rows + 1, row, depth + 1, whole_run);
  }
}

/// `last_column` is the heading of what only this kind has. A region is older than those inside it and takes no less
/// time, so it is chosen before them.
SPOROS_UNOPTIMIZED inline void print_times(std::FILE* out, Profiled kind, const char* title, const char* last_column,
                                           Nanoseconds whole_run) {
  ++profile.table_count;
  Row* largest[max_table_rows + 1] = {};
  for (int i = 0; i < max_table_rows; ++i) largest[i] = next_largest(profile.rows, kind, &Row::time);
  if (largest[0] == nullptr) return;
  std::fprintf(out, "\n%-8s  calls    total ms     mean us   share%s\n", title, last_column);
  print_rows(out, largest, nullptr, 0, whole_run);
  if (const Row* const next = next_largest(profile.rows, kind, &Row::time)) {
    std::fprintf(out, "  and more, of at most %.3f ms each\n", next->time / 1e6);
  }
}

/// The largest Views of `space`: those alive now, or those that were at its peak.
SPOROS_UNOPTIMIZED inline void print_views(std::FILE* out, const Row* space, bool alive) {
  constexpr int max_rows = 8;
  const auto bytes = alive ? &Row::bytes : &Row::peak_bytes;
  long long rest = space->*bytes;
  if (rest == 0) return;
  std::string name;  // Kokkos::Tools::allocateData takes any name
  append_printable(name, space->name);
  std::fprintf(out, "\n%s %s: %lld bytes\n", alive ? "Still alive in" : "Peak memory in", name.c_str(), rest);
  ++profile.table_count;
  for (int listed = 0; rest > 0 && listed < max_rows; ++listed) {
    const Row* const view = next_largest(space->views, Profiled::view, bytes);
    rest -= view->*bytes;
    std::fprintf(out, "%15lld  ", view->*bytes);
    write_quoted(out, view->name);
    std::fprintf(out, alive && view->calls > 1 ? " (%lld Views)\n" : "\n", view->calls);
  }
  if (rest > 0) std::fprintf(out, "%15lld  in smaller Views\n", rest);
}

/// `ending` is what has ended the run.
SPOROS_UNOPTIMIZED inline void print_tables(std::FILE* out, const char* ending) {
  const Nanoseconds whole_run = now();
  std::fprintf(out, profile.rank < 0 ? "Sporos profile" : "Sporos profile of rank %d", profile.rank);
  std::fprintf(out, ": %.3f ms from initialize to %s\n", whole_run / 1e6, ending);
  if (profile.print_gpu_tables != nullptr) profile.print_gpu_tables(out, whole_run);
  print_times(out, Profiled::kernel, "Kernels", "  space", whole_run);
  print_times(out, Profiled::region, "Regions", profile.stop_gpu_clock != nullptr ? "      GPU ms" : "", whole_run);
  print_times(out, Profiled::copy, "Copies", "          bytes     GB/s", whole_run);
  print_times(out, Profiled::fence, "Fences", "", whole_run);
  for (const Row* space = profile.rows; space != nullptr; space = space->next) {
    if (space->kind != Profiled::space) continue;
    for (Row* view = space->views; view != nullptr; view = view->next) note_peak(view, space);
    print_views(out, space, false);
    print_views(out, space, true);
  }
}

}  // namespace Kokkos::Impl::Profiler
