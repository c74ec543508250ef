// How host threads share a TeamPolicy.
#pragma once

#include <sporos/dispatch/backend.hpp>

#include "pieces.hpp"
#include "team_member.hpp"

namespace Kokkos::Impl {

/// AUTO is one thread: a core gains nothing from sharing a team's work while the league has more.
inline TeamSizes host_team_sizes(int threads) { return {threads, 1}; }

template <class Space>
class HostTeamWork {
 public:
  template <class Policy>
  HostTeamWork(Label kernel, const Policy& policy, const Scheduling& wish)
      : HostTeamWork(kernel, policy.impl_request(), wish) {}

  SPOROS_NOINLINE HostTeamWork(Label kernel, const TeamRequest& request, const Scheduling& wish)
      : m_kernel(kernel),
        m_league_size(static_cast<int>(request.league_size)),
        m_team_size(team_size_for(kernel, request, wish.threads)),
        m_pool_bytes{request.pool_size(0, m_team_size), request.pool_size(1, m_team_size)},
        m_pieces(m_league_size,
                 {wish.threads / m_team_size, wish.is_dynamic && m_team_size == 1, wish.chunk, wish.keeps_results}) {}

  Index partial_count() const { return m_pieces.count * m_team_size; }
  std::size_t bytes() const { return seat_bytes() + page_bytes + m_pieces.threads * scratch_bytes(); }

  /// Calls `each(partial, pass, walk)` for every thread of every piece, where `walk(extra...)` runs its teams.
  template <class Body, class Each>
  void run(char* memory, const Body& body, const Each& each) const {
    auto* const seats = reinterpret_cast<HostSeat*>(memory);
    if (m_team_size > 1) HostSeat::construct(seats, m_pieces.threads * m_team_size);
    char* const scratch = mid_page(memory + seat_bytes());

    const auto work = [*this, scratch, seats, each](const Body& alone, const Share& share) SPOROS_ALWAYS_INLINE {
      const int seat = share.seat;
      const int rank = seat % m_team_size;
      const HostThreads threads(seats + seat - rank, rank, m_team_size);
      char* const level_0 = scratch + seat / m_team_size * scratch_bytes();
      char* const level_1 = level_0 + with_guard(m_pool_bytes[0]);
      each(share.piece * m_team_size + rank, share.pass, [&](auto&&... extra) SPOROS_ALWAYS_INLINE {
        const Box<1> teams = share.items;
        for (auto team = static_cast<int>(teams.lower[0]); team < teams.upper[0]; ++team) {
          const HostTeamMember<Space> member(team, m_league_size, {level_0, level_0 + m_pool_bytes[0]},
                                             {level_1, level_1 + m_pool_bytes[1]}, threads);
          SPOROS_IF_CHECKED(guard_scratch(member, level_0, m_pool_bytes[0]);
                            guard_scratch(member, level_1, m_pool_bytes[1]);)
          alone(member, extra...);
          SPOROS_IF_CHECKED(threads.end(); check_scratch(0, level_0, m_pool_bytes[0]);
                            check_scratch(1, level_1, m_pool_bytes[1]);)
          if (scratch_bytes() > 0) member.team_barrier();
        }
      });
    };
    if (!for_each_piece<Space>(m_pieces, body, work, {m_team_size})) fail_too_few_threads();
  }

 private:
  /// An empty league needs no threads, but its request is checked all the same.
  static int team_size_for(Label kernel, const TeamRequest& request, int threads) {
    const int size = choose_team_size(kernel, Space::name(), request, host_team_sizes(threads));
    return request.league_size > 0 ? size : 1;
  }

  [[noreturn]] SPOROS_UNOPTIMIZED void fail_too_few_threads() const {
    fail({"Kernel ", m_kernel, " asks for teams of ", m_team_size, " threads, but the OpenMP runtime gave fewer. ",
          "Launch it outside other parallel regions, and check OMP_DYNAMIC and OMP_THREAD_LIMIT."});
  }

  std::size_t seat_bytes() const { return sizeof(HostSeat) * m_pieces.threads * m_team_size; }
  std::size_t scratch_bytes() const {
    return round_up(kept_apart(with_guard(m_pool_bytes[0]) + with_guard(m_pool_bytes[1])), page_bytes);
  }

  Label m_kernel;
  int m_league_size;
  int m_team_size;
  Index m_pool_bytes[2];
  Pieces m_pieces;
};

}  // namespace Kokkos::Impl
