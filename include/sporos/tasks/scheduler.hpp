// The scheduler: a pool of memory for tasks, and the graph that they form.
#pragma once

#include <sporos/tasks/owner.hpp>

namespace Kokkos {

namespace Impl {

/// What TaskSingle and TaskTeam return.
template <class Space>
struct TaskPolicy {
  using scheduler_type = TaskScheduler<Space>;

  scheduler_type scheduler;
  BasicFuture<void, scheduler_type> predecessor;
  TaskPriority priority;
  TaskKind kind;
};

template <class Space, class Functor>
using TaskFuture = BasicFuture<TaskValue<Functor>, TaskScheduler<Space>>;

}  // namespace Impl

/// Holds tasks for `Space`, which run during `wait`. Copies share them. One host thread at a time may use it.
template <class Space>
class TaskScheduler {
  static_assert(is_execution_space_v<Space>, "A TaskScheduler takes an execution space.");
  static_assert(Impl::has_function_pointers<Space>,
                "This space's kernels cannot call through function pointers, so run tasks on a host space.");

  using Queue = Impl::TaskQueue<Space>;
  using Node = Impl::TaskNode<Space>;
  using Owner = Impl::TaskOwner<Space>;
  using Policy = Impl::TaskPolicy<Space>;

 public:
  using scheduler_type = TaskScheduler;
  using execution_space = Space;
  /// For a GPU it is SharedSpace, since the host spawns tasks and reads results too.
  using memory_space = typename Impl::TaskDevice<Space>::memory_space;
  using memory_pool = MemoryPool<Impl::TaskDevice<Space>>;
  using member_type = Impl::TaskMember<Space>;
  template <class T>
  using future_type = BasicFuture<T, TaskScheduler>;

  /// One that has no pool, and can only be assigned to.
  KOKKOS_FUNCTION TaskScheduler() {}

  explicit TaskScheduler(const memory_pool& pool)
      : m_owner(Impl::make_handle<Owner>(pool)), m_queue(m_owner.get<Owner>()->queue) {}

  /// With a pool of its own, as MemoryPool takes these sizes.
  TaskScheduler(const memory_space& space, std::size_t total, std::size_t min_block = 0, std::size_t max_block = 0,
                std::size_t superblock = 0)
      : TaskScheduler(memory_pool(space, total, min_block, max_block, superblock)) {}

  /// As `worker` sees it. It owns nothing.
  KOKKOS_FUNCTION TaskScheduler(Queue* queue, int worker) : m_queue(queue), m_worker(worker) {}

  /// The pool, or null.
  KOKKOS_FUNCTION memory_pool* memory() const { return m_queue != nullptr ? &m_queue->pool : nullptr; }

  /// The bytes that a task asks of the pool, which rounds them up to a power of two.
  template <class Functor>
  KOKKOS_FUNCTION static constexpr std::size_t spawn_allocation_size() {
    return Impl::TaskBody<Space, Functor>::bytes;
  }
  /// The same for a when_all of `count` futures.
  KOKKOS_FUNCTION static constexpr std::size_t when_all_allocation_size(int count) {
    return sizeof(Node) + count * sizeof(Node*);
  }

  /// A future that is ready when those that `future_of(0)` to `future_of(count - 1)` return are. If the pool is full,
  /// it is null and `future_of` is not called. It is also null if the pool was full for one of those.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Generator>
  KOKKOS_FUNCTION future_type<void> when_all(int count, Generator&& future_of) const {
    if (count < 0) Impl::fail_on_either_side("when_all was given a negative count.");
    Node* const all = impl_queue().make_node(when_all_allocation_size(count), Impl::TaskKind::aggregate);
    if (all == nullptr) return future_for<void>(m_queue->refusal());
    bool is_refused = false;
    for (int i = 0; i < count; ++i) {
      const auto& future = future_of(i);
      is_refused |= future.impl_is_refusal();
      if (!is_refused && future.impl_node() != nullptr) m_queue->add_predecessor(all, future.impl_node());
    }
    auto future = future_for<void>(is_refused ? m_queue->refusal() : all);
    m_queue->submit(all, m_worker);
    return future;
  }

  /// The same for the first `count` of `futures`, or for a whole array.
  template <class T>
  KOKKOS_FUNCTION future_type<void> when_all(const BasicFuture<T, TaskScheduler>* futures, int count) const {
    return when_all(count, [futures](int i) -> const future_type<T>& { return futures[i]; });
  }
  template <class T, int Count>
  KOKKOS_FUNCTION future_type<void> when_all(const BasicFuture<T, TaskScheduler> (&futures)[Count]) const {
    return when_all(futures, Count);
  }

  /// As task_spawn, but on this scheduler, whichever one the policy has.
  template <class Functor>
  KOKKOS_FUNCTION Impl::TaskFuture<Space, Functor> spawn(const Policy& policy, Functor&& functor) const {
    using Body = Impl::TaskBody<Space, Impl::Bare<Functor>>;
    if (!impl_queue().is_running()) Impl::fail_on_either_side("task_spawn was called outside a task. Use host_spawn.");
    Node* const task = make_task(policy, Body::bytes);
    if (task != nullptr) {
      task->body = Body::perform;
      task->launcher = m_queue->launcher;
      Body::template construct<Impl::TaskCalls<Space>>(task, std::forward<Functor>(functor));
    }
    return submit<Impl::TaskValue<Functor>>(task);
  }

  template <class File, class Functor>
  Impl::TaskFuture<Space, Functor> impl_host_spawn(const Policy& policy, const Functor& functor) const {
    static_assert(std::is_copy_constructible_v<Functor>, "host_spawn needs a functor that can be copied.");
    Owner& owner = impl_owner();
    if (m_queue->is_running()) Impl::fail({"host_spawn was called while its scheduler runs tasks. Use task_spawn."});
    Node* const task = make_task(policy, Impl::TaskBody<Space, Functor>::bytes);
    if (task != nullptr) owner.template fill_in<File>(task, functor);
    return submit<Impl::TaskValue<Functor>>(task);
  }

  KOKKOS_FUNCTION Queue& impl_queue() const {
    if (m_queue == nullptr) {
      Impl::fail_on_either_side(
          "There is no TaskScheduler to use: it is default constructed, or was to come from a future that has no task. "
          "Construct one with a pool, and give it to TaskSingle or TaskTeam.");
    }
    return *m_queue;
  }

  Owner& impl_owner() const {
    Owner* const owner = impl_queue().owner;
    if (owner == nullptr) Impl::fail({"The TaskScheduler of this future is gone, so no task of it can run."});
    return *owner;
  }

 private:
  /// Null if the pool is full, or was for the predecessor, which the task must not run without.
  KOKKOS_FUNCTION Node* make_task(const Policy& policy, std::size_t bytes) const {
    if (policy.predecessor.impl_is_refusal()) {
      atomic_inc(&m_queue->troubles.refusals);
      return nullptr;
    }
    Node* const task = m_queue->make_node(bytes, policy.kind);
    if (task == nullptr) return nullptr;
    task->priority = policy.priority;
    if (Node* const earlier = policy.predecessor.impl_node()) m_queue->add_predecessor(task, earlier);
    return task;
  }

  /// The future comes first, since a task that has none is freed as soon as it finishes.
  template <class T>
  KOKKOS_FUNCTION future_type<T> submit(Node* task) const {
    auto future = future_for<T>(task != nullptr ? task : m_queue->refusal());
    if (task != nullptr) m_queue->submit(task, m_worker);
    return future;
  }

  template <class T>
  KOKKOS_FUNCTION future_type<T> future_for(Node* node) const {
#if !SPOROS_DEVICE_PASS
    if (!Impl::on_gpu() && !m_queue->is_running()) return {node, impl_owner().memory};
#endif
    return {node, Impl::Handle()};
  }

  Impl::Handle m_owner;
  Queue* m_queue = nullptr;
  int m_worker = 0;
};

/// Runs all tasks of `scheduler`, and all that they spawn. It throws if some could not run.
template <class Space>
void wait(const TaskScheduler<Space>& scheduler) {
  scheduler.impl_owner().wait();
}

}  // namespace Kokkos
