// How a league is shared out. A launch has a number of slots, each with a team's memory, which take the teams in turn.
#pragma once

#include "backend.hpp"

namespace Kokkos::Impl {

template <class Directive>
class DirectiveTeams {
 public:
  static TeamSizes sizes() {
    const bool is_on_host = DirectiveRuntime<Directive>::get().device == host_fallback;
    if (!(is_on_host ? Directive::has_barrier_on_host : Directive::has_barrier)) return {1, 1};
    return {DirectiveTuning::most_threads,
            is_on_host ? DirectiveTuning::usual_host_threads : DirectiveTuning::most_threads};
  }

  /// It starts about `most_workers` threads at most, and always at least one block.
  SPOROS_NOINLINE DirectiveTeams(Label kernel, const TeamRequest& request, Index most_workers)
      : m_league_size(static_cast<int>(request.league_size)),
        m_threads(threads_for(kernel, request)),
        m_width(Directive::has_barrier ? m_threads : lanes_for(request.vector_length)),
        m_exchange_bytes(m_width > 1 || !Directive::has_barrier ? exchange_size(m_width) : 0),
        m_pool_bytes{request.pool_size(0, m_threads), request.pool_size(1, m_threads)} {
    const Index affordable = DirectiveTuning::most_working_bytes / max_of(slot_bytes(), 1);
    const Index slots = max_of(min_of(min_of(most_workers / m_width, affordable), m_league_size), 1);
    m_teams_in_block = m_threads == 1 ? static_cast<int>(min_of(slots, sizes().recommended)) : 1;
    m_blocks = static_cast<int>(slots == m_league_size ? divide_up(slots, m_teams_in_block) : slots / m_teams_in_block);
  }

  int blocks() const { return m_blocks; }
  int block_size() const { return m_teams_in_block * m_threads; }

  Index memory_bytes() const { return slots() * slot_bytes(); }
  void set_memory(char* memory) { m_memory = memory; }

  Index slots() const { return Index(m_blocks) * m_teams_in_block; }
  Index slot_of(int block, int thread) const {
    return m_threads == 1 ? Index(block) * m_teams_in_block + thread : block;
  }

  /// The caller as a member of team number `team`, in the memory of its slot.
  DirectiveTeamMember<Directive> member(int block, int thread, int team) const {
    char* const exchange = m_memory + slot_of(block, thread) * slot_bytes();
    char* const level_0 = exchange + m_exchange_bytes;
    char* const level_1 = level_0 + m_pool_bytes[0];
    const int rank = m_threads == 1 ? 0 : thread;
    return {team, m_league_size, rank, m_width, exchange, {level_0, level_1}, {level_1, level_1 + m_pool_bytes[1]}};
  }

  /// Calls `body(member, extra...)` for each team of the caller's slot.
  template <class Body, class... Extra>
  void for_each_owned(int block, int thread, const Body& body, Extra&&... extra) const {
    const bool has_scratch = m_pool_bytes[0] + m_pool_bytes[1] > 0;
    for (Index team = slot_of(block, thread); team < m_league_size; team += slots()) {
      const DirectiveTeamMember<Directive> own = member(block, thread, static_cast<int>(team));
      body(own, extra...);
      if (has_scratch) own.team_barrier();  // the next team takes it over
    }
  }

 private:
  /// AUTO takes fewer threads if their scratch would not fit.
  static TeamSizes within_scratch(const TeamRequest& request) {
    TeamSizes found = sizes();
    const auto fits = [&](int level) {
      const Index bytes = request.team_scratch[level] + found.recommended * request.thread_scratch[level];
      return bytes <= DirectiveTuning::scratch_bytes[level];
    };
    while (found.recommended > 1 && !(fits(0) && fits(1))) --found.recommended;
    return found;
  }

  /// An empty league takes one thread, so that its reduction joins nothing.
  static int threads_for(Label kernel, const TeamRequest& request) {
    const int threads = choose_team_size(kernel, Directive::name, request, within_scratch(request));
    return request.league_size > 0 ? threads : 1;
  }

  static int lanes_for(SizeOrAuto asked) {
    return asked.is_auto ? DirectiveTuning::most_lanes
                         : static_cast<int>(min_of(asked.value, DirectiveTuning::most_lanes));
  }

  Index slot_bytes() const { return round_up(m_exchange_bytes + m_pool_bytes[0] + m_pool_bytes[1], memory_alignment); }

  int m_league_size;
  int m_threads;
  int m_width;
  Index m_exchange_bytes;
  Index m_pool_bytes[2];
  int m_teams_in_block = 1;  // teams of one thread share a block
  int m_blocks = 1;
  char* m_memory = nullptr;
};

}  // namespace Kokkos::Impl
