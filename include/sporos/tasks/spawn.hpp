// How tasks come to be: the two policies, and the patterns that take them.
#pragma once

#include <sporos/tasks/scheduler.hpp>

namespace Kokkos {

namespace Impl {

/// It has no pool if the future has no task.
template <class T, class Space>
KOKKOS_FUNCTION TaskScheduler<Space> scheduler_of(const BasicFuture<T, TaskScheduler<Space>>& future) {
  return {future.impl_node() != nullptr ? future.impl_node()->queue : nullptr, 0};
}

template <class Space>
KOKKOS_FUNCTION TaskPolicy<Space> task_policy(TaskKind kind, const TaskScheduler<Space>& scheduler,
                                              TaskPriority priority = TaskPriority::Regular) {
  return {scheduler, {}, priority, kind};
}
template <class Space, class T>
KOKKOS_FUNCTION TaskPolicy<Space> task_policy(TaskKind kind, const TaskScheduler<Space>& scheduler,
                                              const BasicFuture<T, TaskScheduler<Space>>& predecessor,
                                              TaskPriority priority = TaskPriority::Regular) {
  return {scheduler, predecessor, priority, kind};
}
template <class Space, class T>
KOKKOS_FUNCTION TaskPolicy<Space> task_policy(TaskKind kind, const BasicFuture<T, TaskScheduler<Space>>& predecessor,
                                              TaskPriority priority = TaskPriority::Regular) {
  return {scheduler_of(predecessor), predecessor, priority, kind};
}

}  // namespace Impl

/// The policy for a task that one thread runs. It takes a scheduler, a predecessor or both, and then maybe a priority.
template <class... Args>
KOKKOS_FUNCTION auto TaskSingle(const Args&... args) {
  return Impl::task_policy(Impl::TaskKind::single, args...);
}

/// The same for a task that a team runs. All its threads call the one copy of the functor.
template <class... Args>
KOKKOS_FUNCTION auto TaskTeam(const Args&... args) {
  return Impl::task_policy(Impl::TaskKind::team, args...);
}

/// Adds a task from outside the tasks. It runs during `wait`. If the pool is full, the future is null.
template <class Space, class Functor, class File = Impl::ThisFile>
Impl::TaskFuture<Space, Functor> host_spawn(const Impl::TaskPolicy<Space>& policy, const Functor& functor) {
  return policy.scheduler.template impl_host_spawn<File>(policy, functor);
}

/// Adds a task from inside another. If the pool is full, the future is null and `functor` is left as it was.
template <class Space, class Functor>
KOKKOS_FUNCTION Impl::TaskFuture<Space, Functor> task_spawn(const Impl::TaskPolicy<Space>& policy, Functor&& functor) {
  return policy.scheduler.spawn(policy, std::forward<Functor>(functor));
}

/// Has the running task, whose functor is `self`, run again once it has returned and `predecessor` is ready.
template <class T, class Space>
KOKKOS_FUNCTION void respawn(const void* self, const BasicFuture<T, TaskScheduler<Space>>& predecessor,
                             TaskPriority priority = TaskPriority::Regular) {
  auto* const task = Impl::TaskNode<Space>::running_with(self);
  if (task->is_respawned) {
    Impl::fail_on_either_side("A task called respawn twice in one run. In a team, call it from one thread.");
  }
  task->is_respawned = true;
  task->priority = priority;
  if (predecessor.impl_node() != nullptr && !predecessor.impl_is_refusal()) {
    task->queue->add_predecessor(task, predecessor.impl_node());
  }
}

/// The same with no predecessor. The task runs again after all others that can run.
template <class Space>
KOKKOS_FUNCTION void respawn(const void* self, const TaskScheduler<Space>& /*scheduler*/,
                             TaskPriority priority = TaskPriority::Regular) {
  Kokkos::respawn(self, BasicFuture<void, TaskScheduler<Space>>(), priority);
}

/// The when_all of the scheduler that `futures` belong to. It is null if none of them has a task.
template <class T, class Space>
KOKKOS_FUNCTION BasicFuture<void, TaskScheduler<Space>> when_all(const BasicFuture<T, TaskScheduler<Space>>* futures,
                                                                 int count) {
  for (int i = 0; i < count; ++i) {
    if (futures[i].impl_node() != nullptr) return Impl::scheduler_of(futures[i]).when_all(futures, count);
  }
  return {};
}

}  // namespace Kokkos
