// How GPU threads share a TeamPolicy. A team is a block, and each of its threads is a run of lanes.
#pragma once

#include <sporos/dispatch/team_member.hpp>

#include "block.hpp"
#include "team_pools.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class GpuTeamMember : public TeamMemberBase<GpuTeamMember<Gpu>, typename Gpu::Space> {
 public:
  KOKKOS_FUNCTION GpuTeamMember(typename Gpu::Thread me, int league_position, int teams, ScratchPool level_0,
                                ScratchPool level_1, int lanes_log2)
      : GpuTeamMember::TeamMemberBase(league_position, teams, level_0, level_1), m_lanes_log2(lanes_log2), m_me(me) {}

  template <Level L>
  KOKKOS_FUNCTION auto impl_group() const {
    if constexpr (L == Level::thread_lanes) {
      return Lanes<Gpu>::around(m_me, 1 << m_lanes_log2);
    } else {
      return Block<Gpu>(m_me, L == Level::team_threads ? m_lanes_log2 : 0);
    }
  }

 private:
  int m_lanes_log2;
  typename Gpu::Thread m_me;
};

template <class Gpu>
struct TeamWork {
  using Thread = typename Gpu::Thread;

  int league_size = 0;
  int first_team = 0;  // of this launch
  int lanes_log2 = 0;
  unsigned level_0_bytes = 0;  // at the start of the block's shared memory
  TeamPools<Gpu> level_1;

  /// All lanes of a thread run its body, but in a reduction only the first one's value counts.
  KOKKOS_FUNCTION bool counts(Thread me) const { return (me.index() & ((1 << lanes_log2) - 1)) == 0; }

  /// A parallel_for has a block for each team. A loop around its body would cost registers for what it hoists.
  template <class Body>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void for_each_owned(Thread me, const Body& body) const {
    run_team(me, first_team + static_cast<int>(me.block()), level_1.take(me), body);
    level_1.give_back(me);
  }

  /// In a reduction, a block runs several teams.
  template <class Body, class Value>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void for_each_owned(Thread me, const Body& body, Value& value) const {
    for (unsigned team = me.block(); team < static_cast<unsigned>(league_size); team += me.grid_size()) {
      if (team != me.block() && level_0_bytes + level_1.bytes != 0) me.barrier();
      SPOROS_IF_OBSERVED(if (team != me.block()){SPOROS_OBSERVE(leaves_team())})
      run_team(me, static_cast<int>(team), level_1.pool(me.block()), body, value);
    }
  }

 private:
  template <class Body, class... Extra>
  SPOROS_DEVICE SPOROS_ALWAYS_INLINE void run_team(Thread me, int team, char* pool, const Body& body,
                                                   Extra&... extra) const {
    char* const shared = me.dynamic_shared();
    const GpuTeamMember<Gpu> member(me, team, league_size, {shared, shared + level_0_bytes},
                                    {pool, pool + level_1.bytes}, lanes_log2);
    SPOROS_IF_CHECKED(guard_scratch(member, pool, level_1.bytes);)
    SPOROS_OBSERVE(begins_team(team, lanes_log2))
    body(member, extra...);
    SPOROS_IF_CHECKED(check_scratch(1, pool, level_1.bytes);)
  }
};

}  // namespace Kokkos::Impl
