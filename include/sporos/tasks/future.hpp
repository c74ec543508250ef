// Futures: how a program names a task, to wait for it or to read its result.
#pragma once

#include <sporos/base/swap.hpp>
#include <sporos/tasks/queue.hpp>

namespace Kokkos {

template <class Space>
class TaskScheduler;

/// Refers to a task with a result of type `T`, or with `void` to any task or when_all. Copies share it, and its block
/// goes back to the pool when it has finished and the last of them is gone.
template <class T, class Scheduler>
class BasicFuture {
 public:
  using scheduler_type = Scheduler;
  using execution_space = typename Scheduler::execution_space;
  using value_type = T;

 private:
  using Queue = Impl::TaskQueue<execution_space>;
  using Node = Impl::TaskNode<execution_space>;

 public:
  /// A null future, which is always ready and has no value.
  KOKKOS_FUNCTION BasicFuture() noexcept {}  // if defaulted, nvcc can take it for a host function

  /// `memory` keeps the pool alive for a future of the host's, which may outlive its scheduler.
  KOKKOS_FUNCTION BasicFuture(Node* node, Impl::Handle memory) : m_node(node), m_memory(std::move(memory)) {
    if (m_node != nullptr) Queue::retain(m_node);
  }

  KOKKOS_FUNCTION BasicFuture(const BasicFuture& other) : BasicFuture(other.m_node, other.m_memory) {}
  KOKKOS_FUNCTION BasicFuture(BasicFuture&& other) noexcept
      : m_node(other.m_node), m_memory(std::move(other.m_memory)) {
    other.m_node = nullptr;
  }

  template <class Other, std::enable_if_t<std::is_void_v<T> && !std::is_void_v<Other>, int> = 0>
  KOKKOS_FUNCTION BasicFuture(const BasicFuture<Other, Scheduler>& other) : BasicFuture(other.m_node, other.m_memory) {}

  KOKKOS_FUNCTION BasicFuture& operator=(BasicFuture other) noexcept {
    kokkos_swap(m_node, other.m_node);
    kokkos_swap(m_memory, other.m_memory);
    return *this;
  }

  KOKKOS_FUNCTION ~BasicFuture() {
    if (m_node != nullptr) Queue::release(m_node);
  }

  /// Whether there is no task: the future is default constructed, or the pool was full. A program that has seen a
  /// full pool here is taken to deal with it, and `wait` does not report it.
  KOKKOS_FUNCTION bool is_null() const {
    if (impl_is_refusal()) atomic_store(&m_node->queue->troubles.has_seen_refusal, 1);
    return m_node == nullptr || impl_is_refusal();
  }

  /// Whether the task has finished.
  KOKKOS_FUNCTION bool is_ready() const { return m_node == nullptr || m_node->is_finished(); }

  /// The result of a task that has finished. It does not wait.
  KOKKOS_FUNCTION std::add_lvalue_reference_t<const T> get() const {
    if (m_node == nullptr) Impl::fail_on_either_side("get was called on a future that has no task.");
    if (impl_is_refusal()) {
      Impl::fail_on_either_side(
          "get was called on the future of a task that found its scheduler's pool full. Give the scheduler more "
          "memory, or test is_null after each spawn.");
    }
    if (!m_node->is_finished()) {
      Impl::fail_on_either_side(
          "get was called on a future that is not ready. Call wait first, or in a task make it a predecessor.");
    }
    if constexpr (!std::is_void_v<T>) return *static_cast<const T*>(m_node->result());
  }

  /// Makes it null.
  KOKKOS_FUNCTION void clear() { *this = BasicFuture(); }

  KOKKOS_FUNCTION Node* impl_node() const { return m_node; }
  KOKKOS_FUNCTION bool impl_is_refusal() const { return m_node != nullptr && m_node->kind == Impl::TaskKind::refusal; }

 private:
  template <class, class>
  friend class BasicFuture;

  Node* m_node = nullptr;
  Impl::Handle m_memory;
};

namespace Impl {
template <class T>
using IsNoSpace = std::negation<is_execution_space<T>>;
}

/// A future of a TaskScheduler. It takes a value type and an execution space, in any order. The defaults are `void` and
/// the default space.
template <class... Args>
using Future = BasicFuture<Impl::FirstOr<Impl::IsNoSpace, void, Args...>,
                           TaskScheduler<Impl::FirstOr<is_execution_space, DefaultExecutionSpace, Args...>>>;

}  // namespace Kokkos
