// The executors of a routine: a device, or inside a kernel a team, the lanes of one thread, or the caller alone.
#pragma once

#include <sporos/linalg/operands.hpp>

namespace sporos::linalg {

/// As a routine's first argument, has the caller do all of the work, in a kernel or on the host.
struct Alone {};

}  // namespace sporos::linalg

namespace Kokkos::Impl::Linalg {

template <class Executor>
inline constexpr bool is_alone = std::is_same_v<Executor, sporos::linalg::Alone>;

/// Whether `Executor` is what PerThread(team) returns.
template <class Executor>
inline constexpr bool is_thread = false;
template <class Member>
inline constexpr bool is_thread<SingleScope<Level::thread_lanes, Member>> = true;

template <class Executor>
inline constexpr bool is_nested = is_team_handle_v<Executor> || is_thread<Executor> || is_alone<Executor>;

template <class Executor>
using IfNested = std::enable_if_t<is_nested<Executor>, int>;
template <class Executor>
using IfSpace = IfExecutionSpace<Executor>;

/// Calls `body(i)` for each i below `count`. Afterwards everyone sees what was written.
template <class Executor, class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_each([[maybe_unused]] const Executor& executor, Index count, const Body& body) {
  if constexpr (is_alone<Executor>) {
    for (Index i = 0; i < count; ++i) body(i);
  } else if constexpr (is_thread<Executor>) {
    Kokkos::parallel_for(ThreadVectorRange(executor.member, count), body);
  } else {
    Kokkos::parallel_for(TeamVectorRange(executor, count), body);
    executor.team_barrier();
  }
}

/// The same for `body(i, j)` over the elements of `matrix`, in the order of its memory.
template <class Executor, class T, class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_each_element(const Executor& executor, const Matrix<T>& matrix, const Body& body) {
  const bool is_column_major = matrix.is_column_major();
  const Index fast = is_column_major ? matrix.rows : matrix.columns;
  const Index slow = is_column_major ? matrix.columns : matrix.rows;
  const auto visit = [&](Index f, Index s) { body(is_column_major ? f : s, is_column_major ? s : f); };
  if constexpr (!is_alone<Executor>) {
    // Lanes need neighbouring elements. A CPU is faster without the division.
    if (on_gpu() || slow == 1) {
      return for_each(executor, fast * slow, [&](Index k) { visit(k % fast, k / fast); });
    }
  }
  for_each(executor, slow, [&](Index s) {
    for (Index f = 0; f < fast; ++f) visit(f, s);
  });
}

/// Gives everyone the sum of `term(i)` for each i below `count`.
template <class Executor, class Term>
KOKKOS_FORCEINLINE_FUNCTION auto sum_of([[maybe_unused]] const Executor& executor, Index count, const Term& term) {
  using Sum = decltype(term(count));
  Sum total = Sum();
  const auto add = [&](Index i, Sum& sum) { sum += term(i); };
  if constexpr (is_alone<Executor>) {
    for (Index i = 0; i < count; ++i) add(i, total);
  } else if constexpr (is_thread<Executor>) {
    const auto range = ThreadVectorRange(executor.member, count);
    Kokkos::parallel_reduce(range, add, total);
    group_of(range).sync();  // a shuffle alone does not order these reads before later writes
  } else {
    Kokkos::parallel_reduce(TeamVectorRange(executor, count), add, total);
  }
  return total;
}

/// The execution space of the last of `Arguments` that has one.
template <class... Arguments>
struct LastSpace : TypeIs<void> {};
template <class First, class... Rest>
struct LastSpace<First, Rest...>
    : TypeIs<std::conditional_t<std::is_void_v<typename LastSpace<Rest...>::type>,
                                DetectedOr<void, ExecutionSpaceOf, First>, typename LastSpace<Rest...>::type>> {};

}  // namespace Kokkos::Impl::Linalg

/// Lets `routine` be called with no instance. It then runs on the execution space of its last View.
#define SPOROS_INSTANCE_IS_OPTIONAL(routine)                                                                         \
  template <class First, class... Rest,                                                                              \
            std::enable_if_t<!Kokkos::is_execution_space_v<First> && !Kokkos::Impl::Linalg::is_nested<First>, int> = \
                0>                                                                                                   \
  auto routine(const First& first, const Rest&... rest) {                                                            \
    return linalg::routine(typename Kokkos::Impl::Linalg::LastSpace<First, Rest...>::type(), first, rest...);        \
  }                                                                                                                  \
  static_assert(true)
