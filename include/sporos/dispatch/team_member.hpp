// The public face of a team member, written once over a back end's groups.
//
// A back end's member gives `impl_group<Level>()`, those who share work at that level. A group has
//
//   interleaves                  whether neighbours should take neighbouring indices (a GPU) or each a run (a CPU)
//   rank(), size(), sync()
//   reduce(reduction, value)     all values joined in rank order, for everyone
//   scan(reduction, value)       the Prefix of the caller's value
//   broadcast(value, rank)
//
// A model whose lanes start only at a loop gives a group of one, with two more members:
//
//   fork(share)                     calls `share(lane)` on each lane, and waits
//   fork(reduction, value, share)   calls `share(lane, own_value)`, and joins those values into `value`
//
// Such a lane has `interleaves`, rank() and size().
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/policy/nested.hpp>
#include <sporos/reduce/reduction.hpp>
#include <sporos/space/scratch.hpp>

namespace Kokkos::Impl {

/// A group of one.
struct Alone {
  static constexpr bool interleaves = false;

  KOKKOS_FUNCTION static constexpr int rank() { return 0; }
  KOKKOS_FUNCTION static constexpr int size() { return 1; }
  KOKKOS_FUNCTION static void sync() {}

  template <class R, class T>
  KOKKOS_FUNCTION static T reduce(const R& /*reduction*/, const T& value) {
    return value;
  }
  template <class R, class T>
  KOKKOS_FUNCTION static Prefix<T> scan(const R& reduction, const T& value) {
    return {Impl::identity(reduction), value};
  }
  template <class T>
  KOKKOS_FUNCTION static void broadcast(T& /*value*/, int /*source*/) {}
};

template <class Self, class Space>
class TeamMemberBase {
 public:
  using impl_team_handle = Self;
  using execution_space = Space;
  using scratch_memory_space = ScratchMemorySpace<Space>;

  KOKKOS_FUNCTION TeamMemberBase(int league_position, int teams, ScratchPool level_0, ScratchPool level_1)
      : m_league_rank(league_position), m_league_size(teams), m_scratch{level_0, level_1} {}

  KOKKOS_FUNCTION int league_rank() const { return m_league_rank; }
  KOKKOS_FUNCTION int league_size() const { return m_league_size; }
  KOKKOS_FUNCTION int team_rank() const { return threads().rank(); }
  KOKKOS_FUNCTION int team_size() const { return threads().size(); }

  // Const, so that `auto& scratch = team.team_scratch(0);` compiles.
  // NOLINTBEGIN(readability-const-return-type)
  /// Scratch that the team shares.
  KOKKOS_FUNCTION const scratch_memory_space team_scratch(int level) const { return {m_scratch, level, 0, 1}; }
  KOKKOS_FUNCTION const scratch_memory_space team_shmem() const { return team_scratch(0); }
  /// Scratch of the calling thread's own.
  KOKKOS_FUNCTION const scratch_memory_space thread_scratch(int level) const {
    return {m_scratch, level, team_rank(), team_size()};
  }
  /// The same, with the level as a template argument.
  template <int ScratchLevel>
  KOKKOS_FUNCTION const scratch_memory_space team_scratch() const {
    static_assert(ScratchLevel == 0 || ScratchLevel == 1, "The scratch levels are 0 and 1.");
    return team_scratch(ScratchLevel);
  }
  template <int ScratchLevel>
  KOKKOS_FUNCTION const scratch_memory_space thread_scratch() const {
    static_assert(ScratchLevel == 0 || ScratchLevel == 1, "The scratch levels are 0 and 1.");
    return thread_scratch(ScratchLevel);
  }
  // NOLINTEND(readability-const-return-type)

  /// Waits for the whole team, whose writes are then visible.
  KOKKOS_FUNCTION void team_barrier() const { threads().sync(); }

  /// Gives every thread the `value` of thread `source`.
  template <class T>
  KOKKOS_FUNCTION void team_broadcast(T& value, int source) const {
    threads().broadcast(value, source);
  }
  template <class Callable, class T>
  KOKKOS_FUNCTION void team_broadcast(const Callable& change, T& value, int source) const {
    change(value);
    team_broadcast(value, source);
  }

  /// Joins the threads' values, and gives each the result.
  template <class Reducer>
  KOKKOS_FUNCTION void team_reduce(const Reducer& reducer, typename Reducer::value_type& value) const {
    value = threads().reduce(Reduction<typename Reducer::value_type, Reducer>{reducer}, value);
  }
  template <class Reducer>
  KOKKOS_FUNCTION void team_reduce(const Reducer& reducer) const {
    team_reduce(reducer, reducer.reference());
  }

  /// The sum of the values of lower ranks. With `counter`, the team claims its total from there, and starts from it.
  template <class T>
  KOKKOS_FUNCTION T team_scan(const T& value, NotDeduced<T>* counter = nullptr) const {
    const Prefix<T> prefix = threads().scan(Reduction<T>(), value);
    if (counter == nullptr) return prefix.before;
    const auto lanes = static_cast<const Self&>(*this).template impl_group<Level::team_lanes>();
    T start = lanes.rank() == 0 ? atomic_fetch_add(counter, prefix.total) : T();
    lanes.broadcast(start, 0);
    return Impl::joined(Reduction<T>(), start, prefix.before);
  }

 private:
  KOKKOS_FUNCTION auto threads() const {
    return static_cast<const Self&>(*this).template impl_group<Level::team_threads>();
  }

  int m_league_rank;
  int m_league_size;
  mutable ScratchPool m_scratch[2];
};

}  // namespace Kokkos::Impl
