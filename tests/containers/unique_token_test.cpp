// UniqueToken: no token has two holders, and a holder sees what the last one wrote.
#include <numeric>
#include <thread>

#include "support/teams.hpp"

namespace {

using Kokkos::Experimental::AcquireTeamUniqueToken;
using Kokkos::Experimental::AcquireUniqueToken;
using Kokkos::Experimental::UniqueToken;
using Scope = Kokkos::Experimental::UniqueTokenScope;

/// For each token, a count that only its holder touches, with plain reads and writes.
template <class Space>
struct Ledger {
  explicit Ledger(int tokens) : uses("uses", tokens), holders("holders", tokens), clashes("clashes", 1) {}

  KOKKOS_FUNCTION void enter(int token) const {
    if (Kokkos::atomic_fetch_inc(&holders(token)) != 0) Kokkos::atomic_inc(&clashes(0));
  }
  KOKKOS_FUNCTION void leave(int token) const {
    uses(token) += 1;
    Kokkos::atomic_dec(&holders(token));
  }

  void expect_uses(int expected) const {
    const std::vector<int> counts = test::to_vector(uses);
    EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), 0), expected);
    EXPECT_EQ(test::to_vector(clashes)[0], 0);
  }

  Kokkos::View<int*, Space> uses, holders, clashes;
};

template <class Space, Scope S>
void use_tokens(const Space& space, const UniqueToken<Space, S>& tokens, const Ledger<Space>& ledger, int count) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(space, 0, count), KOKKOS_LAMBDA(int) {
        const AcquireUniqueToken<Space, S> token(tokens);
        ledger.enter(token.value());
        ledger.leave(token.value());
      });
}

template <class Space, Scope S>
void check_tokens(const UniqueToken<Space, S>& tokens, int size, int count) {
  ASSERT_EQ(tokens.size(), size);
  const Ledger<Space> ledger(size);
  use_tokens(Space(), tokens, ledger, count);
  use_tokens(Space(), tokens, ledger, count);
  ledger.expect_uses(2 * count);
}

/// The lanes of an AMD wave cannot take turns.
#if defined(__HIP__)
constexpr int fewest_tokens = 64;
#else
constexpr int fewest_tokens = 1;
#endif

SPACE_TEST(UniqueToken, HasOneForEachThreadByDefault) {
  const int count = test::is_real_gpu<Space> ? 3'000'000 : 20'000;
  check_tokens(UniqueToken<Space>(), Space().concurrency(), count);
  check_tokens(UniqueToken<Space, Scope::Global>(), Space().concurrency(), count);
}

SPACE_TEST(UniqueToken, ThreadsTakeTurnsWithTooFew) {
  for (const int size : {fewest_tokens, fewest_tokens + 2, 100}) check_tokens(UniqueToken<Space>(size), size, 5000);
  check_tokens(UniqueToken<Space, Scope::Global>(1000, Space()), 1000, test::is_real_gpu<Space> ? 1'000'000 : 5000);
  EXPECT_ERROR(UniqueToken<Space>(0, Space()), "UniqueToken of size 0");
}

SPACE_TEST(UniqueToken, GlobalOnesAreSharedByObjectsAndInstances) {
  const auto instances = Kokkos::Experimental::partition_space(Space(), 1, 1);
  const Ledger<Space> ledger(Space().concurrency());
  const auto work = [&](const Space& space) {
    use_tokens(space, UniqueToken<Space, Scope::Global>(space), ledger, 50'000);
    space.fence();
  };
  std::thread other(work, instances[0]);
  work(instances[1]);
  other.join();
  ledger.expect_uses(100'000);
}

TEST(UniqueToken, OnTheHostIsTheThreadNumberAndMayBeMadeInAKernel) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  int wrong = 0;
  const auto body = [](int, int& sum) {
    const UniqueToken<Host, Scope::Global> tokens;
    const AcquireUniqueToken outer(tokens);
    const AcquireUniqueToken inner(tokens);
    const int thread = Host::impl_hardware_thread_id();
    if (outer.value() != thread || inner.value() != thread || UniqueToken<Host>().acquire() != thread) ++sum;
  };
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Host>(0, 1000), body, wrong);
  EXPECT_EQ(wrong, 0);
}

template <class Space>
Kokkos::TeamPolicy<Space> teams(int league) {
  return {league, test::team_size<Space>(24, 2), 4};
}

/// The holder stops to meet its other lanes, so even on the emulator others find every token taken.
SPACE_TEST(UniqueToken, MayBeHeldWhileLanesMeet) {
  const UniqueToken<Space> tokens(fewest_tokens + 1);
  const Ledger<Space> ledger(tokens.size());
  const auto policy = teams<Space>(20);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Space>::member_type& team) {
        int token = 0;
        Kokkos::single(Kokkos::PerThread(team), [&](int& mine) { ledger.enter(mine = tokens.acquire()); }, token);
        Kokkos::single(Kokkos::PerThread(team), [&] {
          ledger.leave(token);
          tokens.release(token);
        });
      });
  ledger.expect_uses(20 * policy.team_size());
}

SPACE_TEST(UniqueToken, ATeamSharesOne) {
  using Policy = Kokkos::TeamPolicy<Space>;
  const int league = test::is_real_gpu<Space> ? 5000 : 100;
  const Policy policy = teams<Space>(league);
  for (const UniqueToken<Space>& tokens : {UniqueToken<Space>(1), UniqueToken<Space>(7), UniqueToken<Space>()}) {
    const Ledger<Space> ledger(tokens.size());
    const Kokkos::View<int*, Space> owner("owner", tokens.size());
    int strangers = 0;
    Kokkos::parallel_reduce(
        policy,
        KOKKOS_LAMBDA(const typename Policy::member_type& team, int& sum) {
          const AcquireTeamUniqueToken<Policy> token(tokens, team);
          Kokkos::single(Kokkos::PerTeam(team), [&] {
            ledger.enter(token.value());
            owner(token.value()) = team.league_rank();
          });
          team.team_barrier();
          if (owner(token.value()) != team.league_rank()) ++sum;
          Kokkos::single(Kokkos::PerTeam(team), [&] { ledger.leave(token.value()); });
        },
        strangers);
    EXPECT_EQ(strangers, 0);
    ledger.expect_uses(league);
  }
}

#if defined(SPOROS_ENABLE_EMULATED_GPU)
void never_release() {
  const UniqueToken<> tokens(3);
  Kokkos::parallel_for("greedy", 10, KOKKOS_LAMBDA(int) { tokens.acquire(); });
  Kokkos::fence();
}

TEST(UniqueTokenDeathTest, TheEmulatorReportsAHang) {
  EXPECT_DEATH(never_release(), "\"greedy\" aborted: it would hang, as 7 thread.* wait for a token");
}
#endif

}  // namespace
