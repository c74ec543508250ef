// What depends on a task's functor: where it and its result lie in the block, and the function that workers call.
#pragma once

#include <sporos/tasks/member.hpp>

namespace Kokkos::Impl {

// TaskBody accepts functors for either side, which turns nvcc's checks off. It reaches a functor through one of these,
// where a host function handed to a GPU is still found.
struct TaskCallsOnHost {
  template <class T, class... Args>
  static void construct(void* place, Args&&... args) {
    ::new (place) T(std::forward<Args>(args)...);
  }
  template <class T, class... Args>
  static void call(void* place, Args&... args) {
    (*static_cast<T*>(place))(args...);
  }
  template <class T>
  static void destroy(void* place) {
    static_cast<T*>(place)->~T();
  }
};
struct TaskCallsOnGpu {
  template <class T, class... Args>
  KOKKOS_FUNCTION static void construct(void* place, Args&&... args) {
    ::new (place) T(std::forward<Args>(args)...);
  }
  template <class T, class... Args>
  KOKKOS_FUNCTION static void call(void* place, Args&... args) {
    (*static_cast<T*>(place))(args...);
  }
  template <class T>
  KOKKOS_FUNCTION static void destroy(void* place) {
    static_cast<T*>(place)->~T();
  }
};

template <class Space>
using TaskCalls = std::conditional_t<has_separate_memory<Space>, TaskCallsOnGpu, TaskCallsOnHost>;

/// The `value_type` of a task.
template <class Functor>
using TaskValue = DetectedOr<void, ValueTypeOf, Bare<Functor>>;

template <class Space, class Functor>
struct TaskBody {
  using Node = TaskNode<Space>;
  using Calls = TaskCalls<Space>;

  static constexpr bool has_result = !std::is_void_v<TaskValue<Functor>>;
  using Result = std::conditional_t<has_result, TaskValue<Functor>, char>;

  static_assert(compiles<ValueTypeOf, Functor>, "A task's functor needs a value_type alias, which may be void.");
  static_assert(has_result ? std::is_invocable_v<Functor&, TaskMember<Space>&, Result&>
                           : std::is_invocable_v<Functor&, TaskMember<Space>&>,
                "A task's call operator takes the scheduler's member_type&, and then a value_type& unless it is void.");
  static_assert(alignof(Functor) <= task_functor_offset && alignof(Result) <= task_functor_offset,
                "A task's functor and result can be aligned to at most 64 bytes.");

  static constexpr std::size_t result_offset = round_up(task_functor_offset + sizeof(Functor), alignof(Result));
  static constexpr std::size_t bytes = result_offset + (has_result ? sizeof(Result) : 0);

  /// Fills a new node's block, on the side of `Spawner`.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Spawner, class Source>
  KOKKOS_FUNCTION static void construct(Node* task, Source&& functor) {
    task->result_offset = result_offset;
    task->result_has_destructor = !std::is_trivially_destructible_v<Result>;
    Spawner::template construct<Functor>(task->functor(), std::forward<Source>(functor));
    if constexpr (has_result) Spawner::template construct<Result>(task->result());
  }

  /// The Body of the node.
  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION static void perform(Node* task, TaskAction action, TaskMember<Space>* member) {
    if (action == TaskAction::destroy_functor) {
      Calls::template destroy<Functor>(task->functor());
    } else if (action == TaskAction::destroy_result) {
      Calls::template destroy<Result>(task->result());
    } else if constexpr (has_result) {
      Calls::template call<Functor>(task->functor(), *member, *static_cast<Result*>(task->result()));
    } else {
      Calls::template call<Functor>(task->functor(), *member);
    }
  }
};

}  // namespace Kokkos::Impl
