// The contract between backends/gpu and a vendor struct, which is all that CUDA, HIP, SYCL and the emulator differ in.
//
// Types and constants:
//
//   Space, Stream, Thread (below), name, tool_type, max_argument_bytes
//   least_wave_width          the narrowest wave of any device, a power of two from 8 to 64. See is_scalar too
//   can_launch                whether this file's compiler builds kernels
//   needs_launch_bounds       see launch_bounds.hpp
//   has_real_times            whether the time that a kernel takes says anything of a real GPU
//   has_graphs                whether it has `Graphs`: see graph.hpp. Without them, no launch is held back
//   has_function_pointers     whether a kernel can call through one, as tasks do
//   blocks_may_wait           whether a block that has started is sure to go on, so that another may wait for it
//   has_dependent_launch      whether a kernel can start while the one before it runs, and wait for it there. If so,
//                             start_early_after(graph, previous, node) joins two nodes in that way, and returns `node`
//   shares_memory_with_host   whether the host can reach the device's own memory, as on an APU
//
// On the host, each call throws sporos::Error if it fails:
//
//   device_count(), select_device(id), properties(id)
//   create_stream(), destroy_stream(s), device_of(s), wait(s), is_idle(s), wait_for_device()
//   create_passed_event(id), wait_for_event(e)   a wait that only makes the driver write out what kernels have printed
//   is_per_thread(s)                    whether the handle stands for another stream on each host thread
//   is_capturing(s)                     whether what is queued goes into a graph
//   give_to_capture(s, release, data)   calls `release(data)` once that graph is gone and its launches are done
//   allocate(kind, bytes)               null if there is no room; it works during a capture
//   deallocate(kind, data), reset_advice(data, bytes, devices), can_reach(address)
//   copy(s, to, from, bytes), zero(s, to, bytes)
//   copy_rows(s, to, to_pitch, from, from_pitch, width, rows)   only for files that cannot launch
//   kernel_id<Bounds, Kernel, Body>()   stands for a kernel that calls `kernel(thread, body)`. It is the kernel's
//                                       address where there is one, and otherwise that of a record of the vendor's.
//   kernel_properties(id), allow_shared_bytes(id, bytes), launch(label, s, id, shape, kernel, body)
//
// A WorkMarker(device) tells, without waiting, when the work that was queued at one time is done:
//
//   set(), is_pending()
//   sees_all_streams()   if not, it comes only after the streams that `follow(s)` has been given
//
// For the profiler, none of which throws or waits. After a fault nothing is pending, and no time has passed:
//
//   Event, create_event(), destroy_event(e), record_event(e, s), is_pending(e), milliseconds_between(e, e)
//
// A kernel knows of its place only through the Thread that it is handed, as in SYCL. Blocks and grids have one
// dimension. Where the hardware has registers for all this, a Thread is empty.
//
//   index(), block_size(), block(), grid_size(), wave_width()
//   barrier(), sync_lanes(mask), shuffle(mask, word, lane), ballot(mask, vote), fence_system()
//   count_in(count)     adds 1 and returns the count before; the caller then sees what earlier callers had written
//   converged_lanes()   those that happen to be here together; only a device pass needs it
//   dynamic_shared(), static_shared<Storage>()
//
// A user's body is handed no Thread. So Kokkos::shfl, and the containers that spread their atomics by block, ask the
// vendor for `current_thread()`. The patterns never do.
#pragma once

#include <sporos/base/error.hpp>

namespace Kokkos::Impl {

/// One bit for each lane of a wave. The same type at both widths, so that no layout depends on the width.
using LaneMask = std::uint64_t;

/// The most threads in a block.
inline constexpr int max_block_size = 1024;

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
  bool wants_staging = false;       // whether large copies of ordinary host memory gain from a StagedCopy
};

struct KernelProperties {
  int max_threads = 0;       // in a block
  int resident_threads = 0;  // on one multiprocessor, as registers allow
  Index static_shared_bytes = 0;
  bool can_start_early = false;  // whether it was compiled to wait for the kernel before it
  int registers = 0;             // of a thread, or 0 if unknown
  bool is_scalar = false;        // whether its waves have one lane, whatever the device's have
};

struct LaunchShape {
  unsigned blocks = 0;
  int threads = 0;
  Index shared_bytes = 0;
  bool starts_early = false;  // see has_dependent_launch
};

/// A kernel argument. Its bytes are copied, as the hardware does: no constructor runs.
struct Argument {
  const void* data;
  std::size_t bytes;
};

}  // namespace Kokkos::Impl
