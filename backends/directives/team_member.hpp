// The member of a team. If the model has a barrier, a team is several threads of one lane each. If not, it is one
// thread with vector lanes.
#pragma once

#include "groups.hpp"

namespace Kokkos::Impl {

template <class Directive>
class DirectiveTeamMember : public TeamMemberBase<DirectiveTeamMember<Directive>, typename Directive::Space> {
 public:
  /// `width` counts the team's threads or lanes.
  DirectiveTeamMember(int team, int teams, int thread, int width, char* exchange, ScratchPool level_0,
                      ScratchPool level_1)
      : DirectiveTeamMember::TeamMemberBase(team, teams, level_0, level_1),
        m_thread(thread),
        m_width(width),
        m_exchange(exchange) {}

  template <Level L>
  auto impl_group() const {
    if constexpr (Directive::has_barrier && L != Level::thread_lanes) {
      return ThreadGroup<Directive>(m_thread, m_width, m_exchange);
    } else if constexpr (!Directive::has_barrier && L != Level::team_threads) {
      return LaneGroup<Directive>(m_width, m_exchange);
    } else {
      return Alone();
    }
  }

 private:
  int m_thread;
  int m_width;
  char* m_exchange;
};

}  // namespace Kokkos::Impl
