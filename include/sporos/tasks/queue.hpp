// The graph of one scheduler: how a node is made, waits, finishes and is freed. It lies in memory that both the host
// and the workers reach, and they take turns: the host uses it only between launches.
//
// Nothing here recurses or, on a GPU, calls through a pointer. So the compiler can tell how much stack a worker needs.
#pragma once

#include <sporos/concurrent/memory_pool.hpp>
#include <sporos/tasks/ready_tasks.hpp>

namespace Kokkos::Impl {

template <class Space>
class TaskOwner;

template <class Space>
using TaskDevice = Device<Space, std::conditional_t<has_separate_memory<Space> && has_shared_space,
                                                    DefaultBackend::SharedSpace, typename Space::memory_space>>;

/// What went wrong since the last wait.
struct TaskTroubles {
  int unfinished = 0;
  int refusals = 0;          // spawns and when_alls that found the pool full
  int has_seen_refusal = 0;  // whether is_null has told the program of one
  int has_thrown = 0;
};

template <class Space>
class TaskQueue {
 public:
  using Node = TaskNode<Space>;
  using Pool = MemoryPool<TaskDevice<Space>>;

  static_assert(sizeof(Node) + sizeof(Node*) <= task_functor_offset && task_functor_offset <= memory_alignment);

  TaskQueue(const Pool& borrowed_pool, TaskOwner<Space>* its_owner, int worker_count)
      : pool(borrowed_pool), owner(its_owner), workers(worker_count), ready(worker_count) {}

  KOKKOS_FUNCTION bool is_running() const { return launcher != nullptr; }

  /// A node at the start of `bytes`, or null if the pool is full.
  KOKKOS_FUNCTION Node* make_node(std::size_t bytes, TaskKind kind) {
    if (bytes > pool.max_block_size()) {
      fail_on_either_side(
          "A task or a when_all is larger than the blocks of its scheduler's pool. Give the scheduler a largest block "
          "of at least spawn_allocation_size and when_all_allocation_size.");
    }
    void* const block = pool.allocate(bytes);
    if (block == nullptr) atomic_inc(&troubles.refusals);
    return block != nullptr ? ::new (block) Node(this, kind) : nullptr;
  }

  KOKKOS_FUNCTION Node* refusal() { return &m_refusal; }

  /// `node` is new or running, and has room for one more.
  KOKKOS_FUNCTION void add_predecessor(Node* node, Node* earlier) {
    if (earlier->queue != this) {
      if (earlier->is_finished()) return;
      fail_on_either_side("A task cannot wait for a future of another scheduler. Call wait on that scheduler first.");
    }
    retain(earlier);
    node->predecessors()[node->predecessor_count++] = earlier;
  }

  /// Hands over a new node.
  KOKKOS_FUNCTION void submit(Node* node, int worker) {
    atomic_inc(&troubles.unfinished);
    advance(node, worker);
  }

  /// Follows each run of a task's functor.
  KOKKOS_FUNCTION void conclude(Node* task, int worker) {
    task->next = nullptr;
    if (!task->is_respawned) return advance(finish(task), worker);
    task->is_respawned = false;
    if (task->predecessor_count > 0) return advance(task, worker);
    // It may be waiting for room in the pool, or for another task, so all that can run goes first.
    task->push_onto(&m_for_next_launch);
  }

  KOKKOS_FUNCTION static void retain(Node* node) { atomic_inc(&node->references); }

  KOKKOS_FUNCTION static void release(Node* node) {
    memory_fence();
    if (atomic_dec_fetch(&node->references) > 0) return;
    memory_fence();
    if (!node->result_has_destructor) {
      node->queue->pool.deallocate(node, 0);
    } else if constexpr (has_separate_memory<Space>) {
      node->kind = TaskKind::unused_result;
      node->queue->make_ready(node, 0);
    } else {
      destroy_result(node);
    }
  }

  KOKKOS_FUNCTION static void destroy_result(Node* task) {
    task->body(task, TaskAction::destroy_result, nullptr);
    task->queue->pool.deallocate(task, 0);
  }

  /// Chooses the `launcher` of the task that has waited longest for a launch, and deals that launcher's tasks out to
  /// the workers. False if there are none.
  bool prepare_launch() {
    Node* oldest = nullptr;
    while (Node* const task = m_for_next_launch) {
      m_for_next_launch = task->next;
      task->next = oldest;
      oldest = task;
    }
    if (oldest == nullptr) return false;
    launcher = oldest->launcher;
    for (int worker = 0; oldest != nullptr; worker = (worker + 1) % workers) {
      make_ready(std::exchange(oldest, oldest->next), worker);
    }
    return true;
  }

  Pool pool;
  TaskOwner<Space>* owner;  // null once the last scheduler is gone
  int workers;
  typename Node::Launcher launcher = nullptr;  // of the workers that are running
  typename Node::Body fetched_body = nullptr;
  ReadyTasks<Node> ready;
  TaskTroubles troubles;

 private:
  /// Moves each node of a list on: to wait for its next predecessor, to run, or for an aggregate to finish.
  KOKKOS_FUNCTION void advance(Node* list, int worker) {
    while (list != nullptr) {
      Node* const node = list;
      list = node->next;
      if (waits_for_predecessor(node)) continue;
      if (node->kind == TaskKind::aggregate) {
        list = joined(finish(node), list);
      } else {
        make_ready(node, worker);
      }
    }
  }

  /// A node waits for one predecessor at a time.
  KOKKOS_FUNCTION static bool waits_for_predecessor(Node* node) {
    bool waits = false;
    while (!waits && node->predecessor_count > 0) {
      Node* const earlier = node->predecessors()[--node->predecessor_count];
      waits = node->push_onto(&earlier->waiters);
      release(earlier);
    }
    return waits;
  }

  KOKKOS_FUNCTION void make_ready(Node* task, int worker) {
    if (task->launcher == launcher) {
      ready.push(task, worker);
    } else {
      task->push_onto(&m_for_next_launch);
    }
  }

  /// Returns the list of those that waited for `node`.
  KOKKOS_FUNCTION Node* finish(Node* node) {
    memory_fence();
    Node* const waiters = atomic_exchange(&node->waiters, Node::closed());
    memory_fence();
    atomic_dec(&troubles.unfinished);
    release(node);
    return waiters;
  }

  KOKKOS_FUNCTION static Node* joined(Node* front, Node* back) {
    if (front == nullptr) return back;
    Node* last = front;
    while (last->next != nullptr) last = last->next;
    last->next = back;
    return front;
  }

  Node* m_for_next_launch = nullptr;
  Node m_refusal{this, TaskKind::refusal};
};

}  // namespace Kokkos::Impl
