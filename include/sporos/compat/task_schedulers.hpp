// Kokkos has several kinds of task scheduler, which differ only in their queues. Here they are one.
#pragma once

#include <sporos/tasks/scheduler.hpp>

namespace Kokkos {

// Kokkos's own tests and its task benchmark name these.
template <class Space>
using TaskSchedulerMultiple = TaskScheduler<Space>;
template <class Space>
using ChaseLevTaskScheduler = TaskScheduler<Space>;
template <class Space>
using DeprecatedTaskScheduler = TaskScheduler<Space>;
template <class Space>
using DeprecatedTaskSchedulerMultiple = TaskScheduler<Space>;

}  // namespace Kokkos
