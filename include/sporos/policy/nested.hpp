// The ranges that a team, or one thread's vector lanes, share out inside a kernel.
#pragma once

#include <sporos/policy/box.hpp>

namespace Kokkos {

namespace Impl {

/// The level of parallelism that shares out a nested range: the threads of a team, the lanes of a thread, or all lanes
/// of a team.
enum class Level { team_threads, thread_lanes, team_lanes };

struct NestedPolicy {};

template <Level L, class Member, class Loop>
struct NestedRange : NestedPolicy {
  using index_type = Loop;
  static constexpr Level level = L;

  KOKKOS_FUNCTION NestedRange(const Member& team, Loop first, Loop last)
      : member(team), start(first), end(first < last ? last : first) {}

  const Member& member;
  Loop start;
  Loop end;
};

/// The step of a loop from `start` to `end`, for a thread that has no vector lanes to share it with.
template <bool HasLanes>
struct WholeRangeStep {};
template <>
struct WholeRangeStep<false> {
  static constexpr int increment = 1;
};

/// What ThreadVectorRange returns. VPIC deduces these two template arguments, and on a host writes the loop itself.
template <class Loop, class Member>
struct LaneRange : NestedRange<Level::thread_lanes, Member, Loop>,
                   WholeRangeStep<has_lanes<typename Member::execution_space>> {
  using LaneRange::NestedRange::NestedRange;
};

template <Level L, class Pattern, class Member>
struct NestedBox : NestedPolicy {
  static constexpr Level level = L;
  static constexpr int rank = Pattern::rank;
  static constexpr Iterate order = resolved_direction<typename Member::execution_space, Pattern::outer_direction>;

  template <class... N>
  KOKKOS_FUNCTION NestedBox(const Member& team, const N&... extents)
      : member(team), box{{}, {static_cast<Index>(extents)...}} {
    static_assert(sizeof...(N) == rank, "A nested MDRange takes one extent for each dimension.");
  }

  const Member& member;
  Box<rank> box;
};

/// The common type of the bounds. It is at least an int, so that stepping past the end of a short range cannot wrap.
template <class... Bounds>
using NestedIndex = decltype((0 + ... + std::declval<Bounds>()));

/// The first argument of `single`: the group of which only one member runs the body.
template <Level L, class Member>
struct SingleScope {
  const Member& member;
};

}  // namespace Impl

/// [begin, end), shared out among the threads of a team.
template <class Member, class Begin, class End>
KOKKOS_FUNCTION auto TeamThreadRange(const Member& team, Begin begin, End end) {
  return Impl::NestedRange<Impl::Level::team_threads, Member, Impl::NestedIndex<Begin, End>>(team, begin, end);
}
template <class Member, class Count>
KOKKOS_FUNCTION auto TeamThreadRange(const Member& team, Count count) {
  return TeamThreadRange(team, 0, count);
}

/// [begin, end), shared out among the vector lanes of the calling thread.
template <class Member, class Begin, class End>
KOKKOS_FUNCTION auto ThreadVectorRange(const Member& team, Begin begin, End end) {
  return Impl::LaneRange<Impl::NestedIndex<Begin, End>, Member>(team, begin, end);
}
template <class Member, class Count>
KOKKOS_FUNCTION auto ThreadVectorRange(const Member& team, Count count) {
  return ThreadVectorRange(team, 0, count);
}

/// [begin, end), shared out among all vector lanes of a team.
template <class Member, class Begin, class End>
KOKKOS_FUNCTION auto TeamVectorRange(const Member& team, Begin begin, End end) {
  return Impl::NestedRange<Impl::Level::team_lanes, Member, Impl::NestedIndex<Begin, End>>(team, begin, end);
}
template <class Member, class Count>
KOKKOS_FUNCTION auto TeamVectorRange(const Member& team, Count count) {
  return TeamVectorRange(team, 0, count);
}

/// The same three for several dimensions, built from a team and the extents.
template <class Pattern, class Member>
struct TeamThreadMDRange : Impl::NestedBox<Impl::Level::team_threads, Pattern, Member> {
  using TeamThreadMDRange::NestedBox::NestedBox;
};
template <class Pattern, class Member>
struct ThreadVectorMDRange : Impl::NestedBox<Impl::Level::thread_lanes, Pattern, Member> {
  using ThreadVectorMDRange::NestedBox::NestedBox;
};
template <class Pattern, class Member>
struct TeamVectorMDRange : Impl::NestedBox<Impl::Level::team_lanes, Pattern, Member> {
  using TeamVectorMDRange::NestedBox::NestedBox;
};

template <class Member, class... N>
KOKKOS_DEDUCTION_GUIDE TeamThreadMDRange(const Member&, N...) -> TeamThreadMDRange<Rank<sizeof...(N)>, Member>;
template <class Member, class... N>
KOKKOS_DEDUCTION_GUIDE ThreadVectorMDRange(const Member&, N...) -> ThreadVectorMDRange<Rank<sizeof...(N)>, Member>;
template <class Member, class... N>
KOKKOS_DEDUCTION_GUIDE TeamVectorMDRange(const Member&, N...) -> TeamVectorMDRange<Rank<sizeof...(N)>, Member>;

/// For `single`: once for the whole team.
template <class Member, std::enable_if_t<is_team_handle_v<Member>, int> = 0>
KOKKOS_FUNCTION Impl::SingleScope<Impl::Level::team_lanes, Member> PerTeam(const Member& team) {
  return {team};
}

/// For `single`: once for each thread, not for each of its lanes.
template <class Member, std::enable_if_t<is_team_handle_v<Member>, int> = 0>
KOKKOS_FUNCTION Impl::SingleScope<Impl::Level::thread_lanes, Member> PerThread(const Member& team) {
  return {team};
}

}  // namespace Kokkos
