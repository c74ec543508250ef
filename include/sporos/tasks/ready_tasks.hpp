// The tasks that can run now. Each worker has stacks of its own, and steals from the others' when those are empty. The
// newest task runs first, so a recursion goes into depth and needs little memory.
#pragma once

#include <sporos/concurrent/waiting.hpp>
#include <sporos/tasks/node.hpp>

namespace Kokkos::Impl {

/// A stack for each priority.
template <class Node>
class alignas(memory_alignment) TaskStacks {
 public:
  /// It takes no lock, so lanes that move in lock step may call it together.
  KOKKOS_FUNCTION void push(Node* task) { task->push_onto(&m_tops[static_cast<int>(task->priority)]); }

  /// Null if there is no task, or if another thread is taking one.
  KOKKOS_FUNCTION Node* try_pop() {
    for (Node*& top : m_tops) {
      if (atomic_load(&top) == nullptr) continue;
      if (atomic_exchange(&m_is_popping, 1U) != 0) return nullptr;
      memory_fence();
      Node* const task = pop(&top);
      memory_fence();
      atomic_store(&m_is_popping, 0U);
      return task;
    }
    return nullptr;
  }

 private:
  /// One thread pops at a time, so a task cannot leave and come back between the read of its `next` and the swap.
  KOKKOS_FUNCTION static Node* pop(Node** top) {
    Node* task = atomic_load(top);
    while (task != nullptr) {
      memory_fence();
      Node* const found = atomic_compare_exchange(top, task, task->next);
      if (found == task) break;
      task = found;
    }
    return task;
  }

  Node* m_tops[static_cast<int>(TaskPriority::Low) + 1] = {};
  unsigned m_is_popping = 0;
};

template <class Node>
class ReadyTasks {
 public:
  explicit ReadyTasks(int workers) : m_stack_count(min_of(workers, most_stacks)) {}

  KOKKOS_FUNCTION void push(Node* task, int worker) {
    atomic_inc(&m_ready_or_running);
    m_stacks[worker % m_stack_count].push(task);
  }

  /// A task to run, or null once no more can come. A worker waits only while another one runs a task, so it does not
  /// matter how many of them run at once.
  KOKKOS_FUNCTION Node* take(int worker) {
    for (Backoff backoff; atomic_load(&m_ready_or_running) != 0; backoff.pause(1)) {
      for (int distance = 0; distance < m_stack_count; ++distance) {
        Node* const task = m_stacks[(worker + distance) % m_stack_count].try_pop();
        if (task != nullptr) return task;
      }
    }
    return nullptr;
  }

  /// Follows each take, after the tasks that this one has made ready are pushed.
  KOKKOS_FUNCTION void end_task() { atomic_dec(&m_ready_or_running); }

 private:
  /// An idle worker looks at all of them, so a GPU's hundreds of workers share.
  static constexpr int most_stacks = 64;

  int m_stack_count;
  TaskStacks<Node> m_stacks[most_stacks];
  int m_ready_or_running = 0;
};

}  // namespace Kokkos::Impl
