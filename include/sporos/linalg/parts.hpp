// Long sums that several teams share. Each leaves its part in memory, and a second kernel adds the parts in a fixed
// order, so the bits repeat, as they would not with atomics.
#pragma once

#include <sporos/linalg/levels.hpp>
#include <sporos/linalg/tuning.hpp>

namespace Kokkos::Impl::Linalg {

template <class Space>
using TeamOf = typename TeamPolicy<Space>::member_type;

/// Whether kernels take teams of hundreds of threads, which meet in scratch on the chip. Otherwise a team is one
/// thread.
template <class Space>
inline constexpr bool has_large_teams = has_on_chip_scratch<Space>;

/// The least power of two that reaches `count`, or `most`.
inline int power_of_two_for(Index count, int most) {
  int power = 1;
  while (power < count && power < most) power *= 2;
  return power;
}

/// The teams that a multiprocessor must hold, for a kernel that is tuned to `for_doubles`. Wider values need more
/// registers.
template <class T>
constexpr unsigned teams_at_once(unsigned for_doubles) {
  return sizeof(T) <= sizeof(double) ? for_doubles : max_of(for_doubles / 2, 1);
}

/// How many teams the device runs at once.
template <class Space>
Index team_slots(const Space& instance) {
  return max_of(instance.impl_concurrency() / (has_large_teams<Space> ? Tuning::team_lanes : 1), 1);
}

/// A policy with a thread for each of `count` items, which on a GPU has up to `lanes` lanes.
template <class Space>
TeamPolicy<Space> thread_for_each(const Space& instance, Index count, Index lanes) {
  const int width = has_large_teams<Space> ? power_of_two_for(lanes, TeamPolicy<Space>::vector_length_max()) : 1;
  const int threads = has_large_teams<Space> ? Tuning::team_lanes / width : 1;
  return {instance, divide_up(count, threads), threads, width};
}

/// The caller's item under such a policy. It may be past the last.
template <class Team>
KOKKOS_FUNCTION Index item_of(const Team& team) {
  return Index(team.league_rank()) * team.team_size() + team.team_rank();
}

/// Memory for the kernels that are queued on an instance while it lives. It is null for no elements.
template <class Space, class T, bool OnGpu = is_asynchronous<Space>>
class Workspace {
 public:
  Workspace(const char* label, const Space& instance, Index count) {
    if (count > 0) m_memory = View<T*, Space>(view_alloc(instance, label, WithoutInitializing), count);
  }
  T* data() const { return m_memory.data(); }

 private:
  View<T*, Space> m_memory;
};

/// Whether a launch, or a wait for one, would call a tool. The built-in profiler does not count.
inline bool launches_call_a_tool() {
  if (!tool_listens() || this_thread.records_graph) return false;
  const ToolEvents& on = tool_events();
  return on.begin_parallel_for != nullptr || on.end_parallel_for != nullptr || on.begin_parallel_reduce != nullptr ||
         on.end_parallel_reduce != nullptr || on.begin_fence != nullptr || on.end_fence != nullptr;
}

/// On a GPU this borrows the instance's level 1 scratch, which needs no allocation and is safe in stream order. So the
/// kernels must ask for no level 1 scratch themselves. Borrowing holds a lock, under which no tool's callback may run,
/// so with a tool loaded it allocates a View instead.
template <class Space, class T>
class Workspace<Space, T, true> {
 public:
  Workspace(const char* label, const Space& instance, Index count)
      : m_own(label, instance, launches_call_a_tool() ? count : 0) {
    if (count == 0 || m_own.data() != nullptr) return;
    m_lease = instance.impl_instance().team_scratch.lease(label, count * sizeof(T));
  }
  T* data() const { return m_own.data() != nullptr ? m_own.data() : reinterpret_cast<T*>(m_lease.data); }

 private:
  Workspace<Space, T, false> m_own;
  decltype(std::declval<const Space&>().impl_instance().team_scratch.lease("", 0)) m_lease;
};

template <class Space, class T>
struct AddParts {
  Matrix<T> parts;  // a batch, with a matrix for each part
  Matrix<T> result;
  Scaling<T> scaling;

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team) const {
    const Index i = item_of(team) % result.rows;
    const Index j = item_of(team) / result.rows;
    if (j >= result.columns) return;
    const T sum = sum_of(PerThread(team), parts.batches, [&](Index part) { return parts.batch(part)(i, j); });
    Kokkos::single(PerThread(team), [&] { scaling.store(result(i, j), sum); });
  }
};

/// A batch of `count` matrices in `memory`, each with the extents of `result`.
template <class T>
Matrix<T> parts_of(const Matrix<T>& result, Index count, T* memory) {
  return {memory, result.rows, result.columns, 1, result.rows, false, count, result.rows * result.columns};
}

/// result = alpha (the sum of `parts`) + beta result.
template <class Space, class T>
void add_parts(const char* label, const Space& instance, const Matrix<T>& parts, const Matrix<T>& result,
               const Scaling<T>& scaling) {
  const auto policy = thread_for_each(instance, result.rows * result.columns, parts.batches / Tuning::parts_per_lane);
  Kokkos::parallel_for(label, policy, AddParts<Space, T>{parts, result, scaling});
}

/// `count` elements of the team's level 0 scratch.
template <class T, class Team>
KOKKOS_FORCEINLINE_FUNCTION T* scratch_array(const Team& team, std::size_t count) {
  T* const array = static_cast<T*>(team.team_scratch(0).get_shmem(count * sizeof(T)));
  if (array == nullptr) __builtin_unreachable();  // a pointer that may be null is not known to be to shared memory
  return array;
}

}  // namespace Kokkos::Impl::Linalg
