// Small tasks that the tests of the task DAG share.
#pragma once

#include "support/test.hpp"

namespace test {

template <class Space>
using TaskMember = typename Kokkos::TaskScheduler<Space>::member_type;

template <class Space>
Kokkos::TaskScheduler<Space> scheduler_with(std::size_t bytes) {
  return {typename Kokkos::TaskScheduler<Space>::memory_space(), bytes};
}

template <class Scheduler>
std::size_t blocks_in_use(const Scheduler& scheduler) {
  typename Scheduler::memory_pool::usage_statistics usage{};
  scheduler.memory()->get_usage_statistics(usage);
  return usage.consumed_blocks;
}

template <class Space>
struct Constant {
  using value_type = int;
  int value;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/, int& result) const { result = value; }
};

/// Adds one to the result of its predecessor.
template <class Space>
struct Increment {
  using value_type = int;
  Kokkos::Future<int, Space> earlier;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/, int& result) const { result = earlier.get() + 1; }
};

/// Twice the result of `earlier`, by a task that other_file_test.cpp spawns.
Kokkos::Future<int> double_in_another_file(const Kokkos::Future<int>& earlier);

}  // namespace test
