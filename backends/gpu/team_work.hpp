// How GPU threads share a TeamPolicy. A team is a block, and each of its threads is a run of lanes.
#pragma once

#include <sporos/dispatch/team_member.hpp>

#include "block.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class GpuTeamMember : public TeamMemberBase<GpuTeamMember<Gpu>, typename Gpu::Space> {
 public:
  KOKKOS_FUNCTION GpuTeamMember(int league_position, int teams, ScratchPool level_0, ScratchPool level_1,
                                int lanes_log2)
      : GpuTeamMember::TeamMemberBase(league_position, teams, level_0, level_1), m_lanes_log2(lanes_log2) {}

  template <Level L>
  KOKKOS_FUNCTION auto impl_group() const {
    if constexpr (L == Level::thread_lanes) {
      return Lanes<Gpu>::around_me(1 << m_lanes_log2);
    } else {
      return Block<Gpu>(L == Level::team_threads ? m_lanes_log2 : 0);
    }
  }

 private:
  int m_lanes_log2;
};

template <class Gpu>
struct TeamWork {
  int league_size = 0;
  int lanes_log2 = 0;
  unsigned level_0_bytes = 0;  // at the start of the block's shared memory
  unsigned level_1_bytes = 0;
  char* level_1 = nullptr;  // a pool for each block

  /// All lanes of a thread run its body, but in a reduction only the first one's value counts.
  KOKKOS_FUNCTION bool counts() const { return (Gpu::thread() & ((1 << lanes_log2) - 1)) == 0; }

  /// Calls `body(member, extra...)` for each team that the calling block plays.
  template <class Body, class... Extra>
  SPOROS_DEVICE __attribute__((always_inline)) void for_each_owned(const Body& body, Extra&... extra) const {
    for (unsigned team = Gpu::block(); team < static_cast<unsigned>(league_size); team += Gpu::grid_size()) {
      if (team != Gpu::block() && level_0_bytes + level_1_bytes != 0) Gpu::barrier();
      char* const shared = Gpu::dynamic_shared();
      char* const global = level_1 + std::size_t(Gpu::block()) * with_guard(level_1_bytes);
      const GpuTeamMember<Gpu> member(static_cast<int>(team), league_size, {shared, shared + level_0_bytes},
                                      {global, global + level_1_bytes}, lanes_log2);
      SPOROS_IF_CHECKED(guard_scratch(member, global, level_1_bytes);)
      body(member, extra...);
      SPOROS_IF_CHECKED(check_scratch(1, global, level_1_bytes);)
    }
  }
};

}  // namespace Kokkos::Impl
