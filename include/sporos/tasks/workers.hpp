// The kernel that runs tasks. A worker is a team, which takes one task after another until no more can become ready.
#pragma once

#include <sporos/dispatch/parallel_for.hpp>
#include <sporos/tasks/body.hpp>

#include <exception>

namespace Kokkos::Impl {

/// A host's teams have one thread, as with AUTO. A GPU's are small enough to fit whatever registers the tasks need.
template <class Space>
inline constexpr int task_team_size = has_lanes<Space> ? 128 : 1;

/// A GPU holds a quarter of its threads at once if each has 128 registers.
template <class Space>
int task_worker_count() {
  const int threads = Space().concurrency();
  return has_lanes<Space> ? max_of(threads / (4 * task_team_size<Space>), 1) : threads;
}

/// A GPU's code is linked file by file, and a kernel can call only the functions of its own file. So each file that
/// calls host_spawn has workers of its own, which run those tasks and all that descend from them.
namespace {
struct ThisFile {};
}  // namespace

template <class Space, class File>
struct TaskWorker {
  using Node = TaskNode<Space>;
  using Team = TeamMemberOf<Space>;

  TaskQueue<Space>* queue;

  /// The Launcher of a node.
  static void launch(TaskQueue<Space>& tasks) {
    const Space space;
    Kokkos::parallel_for("Kokkos::wait", TeamPolicy<Space>(space, tasks.workers, task_team_size<Space>),
                         TaskWorker{&tasks});
    space.fence("Kokkos::wait");
  }

  /// The first thread does all its own work in one branch. A second one after the last barrier could be merged with it
  /// by the compiler, and lanes in lock step would then go round the loop without that thread.
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    for (Node* task = nullptr;;) {
      if (team.team_rank() == 0) {
        if (task != nullptr) end(task, team);
        task = run_until_team_task(team);
      }
      team.team_broadcast(task, 0);
      if (task == nullptr) return;
      run(task, team, false);
      team.team_barrier();
    }
  }

 private:
  /// Runs the tasks that need no other thread. Returns the first that does, or null at the end.
  KOKKOS_FUNCTION Node* run_until_team_task(const Team& team) const {
    while (Node* const task = queue->ready.take(team.league_rank())) {
      task->mark_as_running();
      if (task->kind == TaskKind::team && team.team_size() > 1) return task;
      if (task->kind == TaskKind::unused_result) {
        task->next = nullptr;
        queue->destroy_result(task);
        queue->ready.end_task();
      } else {
        run_alone(task, team);
      }
    }
    return nullptr;
  }

  /// A host task that throws never finishes. The others go on, and wait throws the first exception again.
  KOKKOS_FUNCTION void run_alone(Node* task, const Team& team) const {
    if constexpr (has_separate_memory<Space>) {
      run(task, team, true);
    } else {
#if !SPOROS_DEVICE_PASS
      try {
        run(task, team, true);
      } catch (...) {
        if (atomic_exchange(&queue->troubles.has_thrown, 1) == 0) queue->owner->exception = std::current_exception();
        task->push_onto(&queue->owner->abandoned);
        task->body(task, TaskAction::destroy_functor, nullptr);
        return queue->ready.end_task();
      }
#endif
    }
    end(task, team);
  }

  KOKKOS_FUNCTION void run(Node* task, const Team& team, bool is_alone) const {
    TaskMember<Space> member(team, queue, is_alone);
    task->body(task, TaskAction::run, &member);
  }

  KOKKOS_FUNCTION void end(Node* task, const Team& team) const {
    if (!task->is_respawned) task->body(task, TaskAction::destroy_functor, nullptr);
    queue->conclude(task, team.league_rank());
    queue->ready.end_task();
  }
};

/// Only a kernel can take the address of a GPU's function.
template <class Space, class Functor, class File>
struct FetchTaskBody {
  TaskQueue<Space>* queue;

  static void launch(TaskQueue<Space>& tasks) {
    const Space space;
    Kokkos::parallel_for("Kokkos::host_spawn", RangePolicy<Space>(space, 0, 1), FetchTaskBody{&tasks});
    space.fence("Kokkos::host_spawn");
  }

  KOKKOS_FUNCTION void operator()(int /*index*/) const { queue->fetched_body = TaskBody<Space, Functor>::perform; }
};

}  // namespace Kokkos::Impl
