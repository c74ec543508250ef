// A node of the task graph, as it lies in the scheduler's pool, and the lists that nodes form.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/error.hpp>
#include <sporos/numeric/atomic.hpp>

namespace Kokkos {

/// A hint as to which of the ready tasks should run first.
enum class TaskPriority : unsigned char { High, Regular, Low };

namespace Impl {

template <class Space>
class TaskQueue;
template <class Space>
class TaskMember;

/// Throws on the host, and aborts on a GPU.
[[noreturn]] KOKKOS_INLINE_FUNCTION void fail_on_either_side(const char* text) {
#if !SPOROS_DEVICE_PASS
  if (!on_gpu()) fail({text});
#endif
  abort(text);
}

enum class TaskKind : unsigned char {
  single,
  team,
  aggregate,      // from when_all. It has no functor
  refusal,        // what a future refers to if the pool was full
  unused_result,  // a finished task that waits for a worker to destroy its result
};

enum class TaskAction { run, destroy_functor, destroy_result };

/// A task's functor starts this far into its block. Blocks of this size or more are aligned to it.
inline constexpr std::size_t task_functor_offset = 64;

/// In its block, the node is followed by its predecessors. A task has room for one, and then its functor and result.
template <class Space>
struct TaskNode {
  /// Does what depends on the functor's type. It is an address on the side where the tasks run.
  using Body = void (*)(TaskNode*, TaskAction, TaskMember<Space>*);
  /// The host function that launches the workers who can call a Body.
  using Launcher = void (*)(TaskQueue<Space>&);

  KOKKOS_FUNCTION TaskNode(TaskQueue<Space>* its_queue, TaskKind its_kind) : queue(its_queue), kind(its_kind) {}

  KOKKOS_FUNCTION TaskNode** predecessors() { return reinterpret_cast<TaskNode**>(this + 1); }
  KOKKOS_FUNCTION void* functor() { return reinterpret_cast<char*>(this) + task_functor_offset; }
  KOKKOS_FUNCTION void* result() { return reinterpret_cast<char*>(this) + result_offset; }

  /// Ends a list for good.
  KOKKOS_FUNCTION static TaskNode* closed() { return reinterpret_cast<TaskNode*>(alignof(TaskNode)); }

  /// If so, the caller sees all that the task wrote.
  KOKKOS_FUNCTION bool is_finished() {
    if (atomic_load(&waiters) != closed()) return false;
    memory_fence();
    return true;
  }

  /// Puts this node at the front of a list that other threads share, unless that is closed. It then belongs to whoever
  /// takes it from there.
  KOKKOS_FUNCTION bool push_onto(TaskNode** list) {
    for (TaskNode* first = atomic_load(list); first != closed();) {
      next = first;
      memory_fence();
      TaskNode* const found = atomic_compare_exchange(list, first, this);
      if (found == first) return true;
      first = found;
    }
    memory_fence();
    return false;
  }

  /// A running task is in no list, so `next` is free to hold a mark by which its functor can find it.
  KOKKOS_FUNCTION void mark_as_running() {
    next = reinterpret_cast<TaskNode*>(~reinterpret_cast<std::uintptr_t>(this));
  }

  /// The running task of which `part` is the functor, or a base class of that, which may lie some way into it.
  KOKKOS_FUNCTION static TaskNode* running_with(const void* part) {
    constexpr std::uintptr_t step = task_functor_offset;
    constexpr std::uintptr_t farthest = 4096;
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(part) / step * step;
    for (std::uintptr_t address = start - step; start - address <= farthest; address -= step) {
      std::uintptr_t mark = 0;
      __builtin_memcpy(&mark, reinterpret_cast<const void*>(address), sizeof mark);
      if (mark == ~address) return reinterpret_cast<TaskNode*>(address);
    }
    fail_on_either_side("respawn takes the `this` of the task that is running, and was given something else.");
  }

  TaskNode* next = nullptr;     // in the one list that holds this node. running_with needs it to come first
  TaskNode* waiters = nullptr;  // a list, which is closed when this node finishes
  TaskQueue<Space>* queue;
  Body body = nullptr;
  Launcher launcher = nullptr;
  int references = 1;  // its futures, the nodes that have yet to wait for it, and itself until it finishes
  int predecessor_count = 0;
  unsigned result_offset = 0;
  TaskKind kind;
  TaskPriority priority = TaskPriority::Regular;
  bool is_respawned = false;
  bool result_has_destructor = false;
};

}  // namespace Impl
}  // namespace Kokkos
