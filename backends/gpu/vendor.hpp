// The contract between backends/gpu and a vendor struct, which is all that CUDA, HIP and the emulator differ in.
//
// On the host, each call throws sporos::Error if it fails:
//
//   Space, Stream, Graphs (see graph.hpp), name, tool_type, can_launch, max_argument_bytes
//   device_count(), select_device(id), properties(id)
//   create_stream(), destroy_stream(s), device_of(s), wait(s), is_idle(s), wait_for_device()
//   allocate(kind, bytes) (null if there is no room), deallocate(kind, data)
//   copy(s, to, from, bytes), copy_rows(s, to, to_pitch, from, from_pitch, width, rows), zero(s, to, bytes)
//   entry<Bounds, Kernel, Body>(), the address of a kernel that calls `kernel(body)`
//   kernel_properties(entry), allow_shared_bytes(entry, bytes), launch(label, s, entry, shape, kernel, body)
//
// For the profiler, none of which throws or waits. After a fault nothing is pending, and no time has passed:
//
//   Event, create_event(), destroy_event(e), record_event(e, s), is_pending(e), milliseconds_between(e, e)
//   is_capturing(s), whether what is queued goes into a graph
//
// In a kernel, where blocks and grids have one dimension:
//
//   wave_width(), thread(), block_size(), block(), grid_size()
//   barrier(), sync_lanes(mask), shuffle(mask, word, lane), ballot(mask, vote), fence_system(), count_in(count)
//   converged_lanes(), which only real GPUs need
//   dynamic_shared(), static_shared<Storage>()
#pragma once

#include <sporos/base/error.hpp>

namespace Kokkos::Impl {

/// One bit for each lane of a wave. The same type at both widths, so that no layout depends on the width.
using LaneMask = std::uint64_t;

/// The most waves in a block: 1024 threads at width 32.
inline constexpr int max_waves = 32;

enum class MemoryKind { device, shared, pinned };

struct DeviceCount {
  int count = 0;
  const char* why_none = "";
};

struct GpuProperties {
  char name[256] = {};
  std::size_t memory_bytes = 0;
  int wave_width = 32;
  int multiprocessors = 1;
  int threads_per_multiprocessor = 1024;
  Index shared_bytes_per_multiprocessor = 0;
  Index shared_bytes_per_block = 0;   // at most, if the kernel opts in
  Index shared_bytes_by_default = 0;  // without that
  Index max_blocks = 0;               // in a grid
  Index max_grid_threads = 0;
  bool threads_are_fibers = false;  // whether a thread costs far more than a step of its loop
  bool host_may_overlap = true;     // whether the host may touch SharedSpace while a kernel is still ending
};

struct KernelProperties {
  int max_threads = 0;       // in a block
  int resident_threads = 0;  // on one multiprocessor, as registers allow
  Index static_shared_bytes = 0;
};

struct LaunchShape {
  unsigned blocks = 0;
  int threads = 0;
  Index shared_bytes = 0;
};

/// A kernel argument. Its bytes are copied, as the hardware does: no constructor runs.
struct Argument {
  const void* data;
  std::size_t bytes;
};

}  // namespace Kokkos::Impl
