// Counts the bytes in each memory space, and remembers which Views made up its peak.
#pragma once

#include <sporos/profile/trace.hpp>

namespace Kokkos::Impl::Profiler {

/// If the peak of its space has risen since a View last changed, its bytes now are those that it had then. So a new
/// peak need not visit every View.
SPOROS_UNOPTIMIZED inline void note_peak(Row* view, const Row* space) {
  if (view->peaks != space->peaks) view->peak_bytes = view->bytes;
  view->peaks = space->peaks;
}

/// `change` is 1 for a new block, and -1 for one that goes.
SPOROS_UNOPTIMIZED inline void count_block(const Block* block, int change) {
  Row* const space = block->space;
  note_peak(block->view, space);
  block->view->calls += change;
  block->view->bytes += change * block->bytes;
  space->bytes += change * block->bytes;
  if (space->bytes > space->peak_bytes) {
    space->peak_bytes = space->bytes;
    ++space->peaks;
  }
  if (profile.trace == nullptr) return;
  char name[96];
  std::snprintf(name, sizeof name, "Memory in %s", space->name);
  begin_trace_event('C', name, 0, now());
  std::fprintf(profile.trace, R"(,"args":{"bytes":%lld}})", space->bytes);
}

SPOROS_UNOPTIMIZED inline void allocate(const char* space, const char* label, const void* data, std::uint64_t bytes) {
  Block* const block = static_cast<Block*>(allocate_zeroed(sizeof(Block)));
  lock();
  block->hash = reinterpret_cast<std::uintptr_t>(data);
  block->bytes = static_cast<long long>(bytes);
  block->space = row_for(Profiled::space, space);
  block->view = row_for(Profiled::view, label, block->space->number, &block->space->views);
  profile.blocks.insert(block);
  count_block(block, 1);
  unlock();
}

/// Memory from before this initialize is not found.
SPOROS_UNOPTIMIZED inline void deallocate(const void* data) {
  lock();
  HashEntry** const link = profile.blocks.find(reinterpret_cast<std::uintptr_t>(data));
  if (*link != nullptr) {
    count_block(static_cast<Block*>(*link), -1);
    profile.blocks.erase(link);
  }
  unlock();
}

}  // namespace Kokkos::Impl::Profiler
