// The host's side of a scheduler. It owns the memory, fills in the tasks that the host spawns, and launches workers.
#pragma once

#include <sporos/tasks/workers.hpp>

#include <functional>
#include <map>
#include <vector>

namespace Kokkos::Impl {

/// The host's futures share this, and not the TaskOwner, which may hold such futures itself.
template <class Space>
struct TaskMemory : Counted {
  using Queue = TaskQueue<Space>;

  explicit TaskMemory(const typename Queue::Pool& its_pool) : pool(its_pool) {}

  typename Queue::Pool pool;
  View<char*, TaskDevice<Space>> queue_bytes{"Kokkos::TaskScheduler", sizeof(Queue)};
};

template <class Space>
class TaskOwner : public Counted {
  using Queue = TaskQueue<Space>;
  using Node = TaskNode<Space>;

 public:
  explicit TaskOwner(const typename Queue::Pool& pool)
      : memory(make_handle<TaskMemory<Space>>(pool)),
        queue(::new(memory.get<TaskMemory<Space>>()->queue_bytes.data())
                  Queue(borrowed_copy(pool), this, task_worker_count<Space>())) {}

  ~TaskOwner() {
    for (const auto& discard : m_unstarted) discard();
    queue->owner = nullptr;
  }
  TaskOwner(const TaskOwner&) = delete;
  TaskOwner& operator=(const TaskOwner&) = delete;

  /// On a GPU a task's Views only borrow, as a kernel's do, so a second copy of the functor keeps them until the end of
  /// wait. On a host they own, so that a task may return one.
  template <class File, class Functor>
  void fill_in(Node* task, const Functor& functor) {
    if constexpr (has_separate_memory<Space>) {
      task->body = fetch_body(FetchTaskBody<Space, Functor, File>::launch);
      task->launcher = TaskWorker<Space, File>::launch;
      const Borrowing borrowing;
      TaskBody<Space, Functor>::template construct<TaskCallsOnHost>(task, functor);
    } else {
      task->body = TaskBody<Space, Functor>::perform;
      task->launcher = TaskWorker<Space, void>::launch;
      TaskBody<Space, Functor>::template construct<TaskCallsOnHost>(task, functor);
    }
    m_unstarted.emplace_back(Unstarted<Functor>{functor, task});
  }

  void wait() {
    if (m_failure != nullptr) std::rethrow_exception(m_failure);
    if (queue->is_running()) fail({"wait was called while its scheduler runs tasks. In a task, use respawn."});
    require_running("wait on a TaskScheduler of", Space::name());
    const auto originals = std::exchange(m_unstarted, {});
    while (queue->prepare_launch()) launch_workers();
    abandon_successors();
    report(std::exchange(queue->troubles, {}));
  }

  Handle memory;
  Queue* queue;
  std::exception_ptr exception;  // the first that a task has thrown
  Node* abandoned = nullptr;  // a list of the host tasks that have thrown, and of all nodes that have waited for them

 private:
  /// Calling it destroys the copy in the pool, for a task that will never run.
  template <class Functor>
  struct Unstarted {
    Functor original;
    Node* task;

    void operator()() const { TaskCallsOnHost::destroy<Functor>(task->functor()); }
  };

  /// After a failed launch nobody knows which tasks have run, so every later wait fails in the same way.
  void launch_workers() {
    try {
      queue->launcher(*queue);
    } catch (...) {
      m_failure = std::current_exception();
    }
    queue->launcher = nullptr;
    if (m_failure != nullptr) std::rethrow_exception(m_failure);
  }

  /// What waits for an abandoned node can never run, so its functor is destroyed and it joins that list.
  void abandon_successors() {
    for (Node* node = abandoned; node != nullptr; node = node->next) {
      while (Node* const waiter = node->waiters) {
        node->waiters = waiter->next;
        waiter->next = std::exchange(node->next, waiter);
        if (waiter->kind != TaskKind::aggregate) waiter->body(waiter, TaskAction::destroy_functor, nullptr);
      }
    }
  }

  typename Node::Body fetch_body(typename Node::Launcher fetch) {
    typename Node::Body& body = m_bodies[fetch];
    if (body == nullptr) {
      fetch(*queue);
      body = queue->fetched_body;
    }
    return body;
  }

  void report(const TaskTroubles& troubles) {
    if (troubles.has_thrown != 0) std::rethrow_exception(std::exchange(exception, nullptr));
    if (troubles.refusals > 0 && troubles.has_seen_refusal == 0) {
      fail({"A TaskScheduler's pool of ", queue->pool.capacity(), " bytes was full for ", troubles.refusals,
            " spawn(s) or when_all(s), and nothing tested their futures. Those tasks and their successors have not "
            "run. Give the scheduler more memory, or test is_null and spawn again."});
    }
    if (troubles.unfinished > 0) {
      fail({"A TaskScheduler has ", troubles.unfinished,
            " task(s) or when_all(s) that can never finish. They wait for one another in a cycle, or for a task that "
            "has thrown."});
    }
  }

  std::exception_ptr m_failure;
  std::vector<std::function<void()>> m_unstarted;
  std::map<typename Node::Launcher, typename Node::Body> m_bodies;
};

}  // namespace Kokkos::Impl
