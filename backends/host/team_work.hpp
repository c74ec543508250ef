// How host threads share a TeamPolicy.
#pragma once

#include <sporos/dispatch/backend.hpp>

#include "team_member.hpp"
#include "workers.hpp"

namespace Kokkos::Impl {

/// AUTO is one thread: a core gains nothing from sharing a team's work while the league has more.
inline constexpr int recommended_host_team_size = 1;

/// The team sizes of a launch that the calling thread would make now.
template <class Space>
TeamSizes host_team_sizes([[maybe_unused]] const Space& space) {
  require_running("A team size query on", Space::name());
  if constexpr (Space::impl_pool::is_parallel) {
    if (!is_host_worker()) return {space.impl_instance().pool.max_team_size(), recommended_host_team_size};
  }
  return {1, recommended_host_team_size};
}

/// Its working memory is a TeamSlot for each thread, and then the scratch of each team that runs at once.
template <class Space>
class HostTeamWork {
  using Pool = typename Space::impl_pool;
  using TeamThreads = typename HostTeamMember<Space>::impl_threads;

 public:
  template <class Policy>
  HostTeamWork(Label kernel, const Policy& policy, const SplitRequest& threads)
      : HostTeamWork(kernel, policy.impl_request(), threads) {}

  SPOROS_NOINLINE HostTeamWork(Label kernel, const TeamRequest& request, const SplitRequest& threads)
      : m_league_size(static_cast<int>(request.league_size)),
        m_team_size(team_size_for(kernel, request, threads.threads)),
        m_level_bytes{request.pool_size(0, m_team_size), request.pool_size(1, m_team_size)},
        m_split(m_league_size, among_teams(threads, m_team_size)) {}

  Index partial_count() const { return m_split.count * m_team_size; }
  std::size_t bytes() const { return slot_bytes() + page_bytes + m_split.threads * scratch_stride(); }

  /// Calls `each(partial, pass, walk)` for every thread of every subrange, where `walk(extra...)` runs its teams.
  template <class Body, class Each>
  void run(const InstanceLock<Pool>& lock, char* memory, const Body& body, const Each& each) const {
    construct_slots(lock, memory);
    char* const scratch = next_mid_page(memory + slot_bytes());

    const auto work = [*this, memory, scratch, each](const Body& own_body, const Subrange& teams) SPOROS_ALWAYS_INLINE {
      const TeamThreads threads = this->threads_of(memory, teams.worker);
      char* const level_0 = scratch + teams.worker / m_team_size * scratch_stride();
      char* const level_1 = level_0 + with_guard(m_level_bytes[0]);
      const Index partial = teams.number * m_team_size + threads.rank();
      each(partial, teams.pass, [&](auto&&... extra) SPOROS_ALWAYS_INLINE {
        const Box<1> league_ranks = teams.items;
        for (auto team = static_cast<int>(league_ranks.lower[0]); team < league_ranks.upper[0]; ++team) {
          const HostTeamMember<Space> member(team, m_league_size, {level_0, level_0 + m_level_bytes[0]},
                                             {level_1, level_1 + m_level_bytes[1]}, threads);
          SPOROS_IF_CHECKED(guard_scratch(member, level_0, m_level_bytes[0]);)
          SPOROS_IF_CHECKED(guard_scratch(member, level_1, m_level_bytes[1]);)
          own_body(member, extra...);
          SPOROS_IF_CHECKED(this->check_end(threads, level_0, level_1);)
          if (scratch_stride() > 0) member.team_barrier();  // the next team uses the same scratch
        }
      });
    };
    for_each_subrange(lock, m_split, body, work, m_team_size);
  }

 private:
  /// An empty league needs no threads, but its request is checked all the same.
  static int team_size_for(Label kernel, const TeamRequest& request, int threads) {
    const int size = choose_team_size(kernel, Space::name(), request, {threads, recommended_host_team_size});
    return request.league_size > 0 ? size : 1;
  }

  /// The league is split among teams. The threads of a larger team would have to agree on each subrange that they take,
  /// so only teams of one follow a dynamic schedule.
  static SplitRequest among_teams(SplitRequest request, int team_size) {
    request.threads /= team_size;
    if (team_size > 1) request.subranges_per_thread = 1;
    return request;
  }

  void construct_slots([[maybe_unused]] const InstanceLock<Pool>& lock, [[maybe_unused]] char* memory) const {
    if constexpr (Pool::is_parallel) {
      using Slot = typename TeamThreads::Slot;
      if (m_team_size == 1) return;
      Slot::construct(reinterpret_cast<Slot*>(memory), m_split.threads * m_team_size, lock.pool().may_spin());
    }
  }

  SPOROS_ALWAYS_INLINE TeamThreads threads_of([[maybe_unused]] char* memory, [[maybe_unused]] int worker) const {
    if constexpr (Pool::is_parallel) {
      const int rank = worker % m_team_size;
      return {reinterpret_cast<typename TeamThreads::Slot*>(memory) + (worker - rank), rank, m_team_size};
    } else {
      return {};
    }
  }

#if defined(SPOROS_CHECKED)
  void check_end([[maybe_unused]] const TeamThreads& threads, const char* level_0, const char* level_1) const {
    if constexpr (Pool::is_parallel) threads.end();
    check_scratch(0, level_0, m_level_bytes[0]);
    check_scratch(1, level_1, m_level_bytes[1]);
  }
#endif

  std::size_t slot_bytes() const {
    if constexpr (Pool::is_parallel) {
      return sizeof(typename TeamThreads::Slot) * m_split.threads * m_team_size;
    } else {
      return 0;
    }
  }

  /// From one team's scratch to the next one's. In whole pages, so that each starts in the middle of one.
  std::size_t scratch_stride() const {
    const std::size_t both_levels = with_guard(m_level_bytes[0]) + with_guard(m_level_bytes[1]);
    return round_up(stride_between_threads(both_levels), page_bytes);
  }

  int m_league_size;
  int m_team_size;
  Index m_level_bytes[2];  // of one team's scratch
  RangeSplit m_split;
};

}  // namespace Kokkos::Impl
