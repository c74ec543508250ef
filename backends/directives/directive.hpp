// What a directive model gives this family: a struct of static members, called `Directive` throughout.
//
//   Space, name, tool_type                the execution space, its name, and its number for tools
//   has_barrier, has_barrier_on_host      whether the threads of a block can wait for each other
//   device_count()                        the GPUs that this program has code for. With none, the host stands in
//   start(device)
//   allocate(device, bytes)               null if there is no room
//   deallocate(device, data)
//   upload(device, to, from, bytes), download(device, to, from, bytes)
//   wait(device, queue), no_queue         for the work that the program itself has put on one of the model's queues
//   wait_for_all(device)                  the same for all queues
//
//   for_each(device, blocks, count, kernel)
//                                         calls `(*kernel)(i)` for each i below `count`, which is `kernel->count()`
//   for_each_thread(device, blocks, threads, kernel)
//                                         calls `(*kernel)(block, thread)`. `kernel->teams` has the two numbers too
//   barrier()                             in a kernel, if `has_barrier`: waits for the block
//   for_each_lane(lanes, action)          in a kernel, if not: calls `action(lane)` on vector lanes, and waits for them
//   block(), thread(), block_size()       in a kernel: where the caller runs
//
// `device` is the model's number for a GPU, or `host_fallback`. Every call returns when its work is done. `kernel`
// points to the device's memory. Its atomics come from primitives.hpp.
#pragma once

namespace Kokkos::Impl {

inline constexpr int host_fallback = -1;

}  // namespace Kokkos::Impl
