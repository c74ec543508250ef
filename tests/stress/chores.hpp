// Small jobs that between them use every kind of allocation and working memory. Each returns whether its answer is
// right.
#pragma once

#include "support/teams.hpp"

namespace test {

template <class Space>
struct Chores {
  using Numbers = Kokkos::View<long*, Space>;
  using Range = Kokkos::RangePolicy<Space>;

  /// 0, 1, 2 and so on.
  static Numbers count_up(const Space& space, int n) {
    const Numbers numbers(Kokkos::view_alloc(space, "numbers with a label too long to be stored in place"), n);
    Kokkos::parallel_for("count up", Range(space, 0, n), KOKKOS_LAMBDA(int i) { numbers(i) += i; });
    return numbers;
  }

  /// Whether the first `n` of them are those of count_up, by their sum.
  static bool counts_up(const Space& space, const Numbers& numbers, int n) {
    long sum = -1;
    Kokkos::parallel_reduce("sum", Range(space, 0, n), KOKKOS_LAMBDA(int i, long& part) { part += numbers(i); }, sum);
    return sum == n * (n - 1L) / 2;
  }

  static bool reduce(const Space& space, int n) { return counts_up(space, count_up(space, n), n); }

  static bool scan(const Space& space, int n) {
    const Numbers numbers(Kokkos::view_alloc(space, Kokkos::WithoutInitializing, "scanned"), n);
    long total = -1;
    Kokkos::parallel_scan(
        "scan", Range(space, 0, n),
        KOKKOS_LAMBDA(int i, long& before, bool is_final) {
          if (is_final) numbers(i) = before;
          ++before;
        },
        total);
    return total == n && counts_up(space, numbers, n);
  }

  /// Each team passes its number through scratch memory.
  static bool teams(const Space& space, int n) {
    const int league = 1 + n % 5;
    const Numbers numbers(Kokkos::view_alloc(space, "league"), league);
    const Kokkos::TeamPolicy<Space> policy(space, league, team_size<Space>(40, 1));
    Kokkos::parallel_for(
        "teams", Kokkos::TeamPolicy<Space>(policy).set_scratch_size(1, Kokkos::PerTeam(64 * n)),
        KOKKOS_LAMBDA(const Team<Space>& team) {
          auto* const note = static_cast<long*>(team.team_scratch(1).get_shmem(sizeof(long)));
          if (team.team_rank() == team.team_size() - 1) *note = team.league_rank();
          team.team_barrier();
          if (team.team_rank() == 0) numbers(team.league_rank()) = *note;
        });
    return counts_up(space, numbers, league);
  }

  /// To every other element on the host, which a GPU reaches only by staging.
  static bool copy(const Space& space, int n) {
    const Kokkos::View<long**, Kokkos::LayoutRight, Kokkos::HostSpace> host("host", n, 2);
    Kokkos::deep_copy(space, Kokkos::subview(host, Kokkos::ALL, 1), count_up(space, n));
    space.fence();
    return host(n - 1, 0) == 0 && host(n - 1, 1) == n - 1;
  }

  static bool resize(const Space& space, int n) {
    Numbers numbers = count_up(space, n);
    Kokkos::resize(numbers, 2 * n);
    return counts_up(space, numbers, n);
  }

  static bool raw_memory(const Space& space, int n) {
    struct Owner {
      void* data;
      ~Owner() { Kokkos::kokkos_free<Space>(data); }
    } owner{Kokkos::kokkos_malloc<Space>("raw", n * sizeof(long))};
    Kokkos::deep_copy(Numbers(static_cast<long*>(owner.data), n), count_up(space, n));
    owner.data = Kokkos::kokkos_realloc<Space>(owner.data, n * sizeof(long) * 3);
    return counts_up(space, Numbers(static_cast<long*>(owner.data), n), n);
  }

  static bool on_new_instance(const Space& space, int n) { return reduce(test::new_instance(space), n); }

  using Chore = bool (*)(const Space&, int n);
  static constexpr Chore all[7] = {reduce, scan, teams, copy, resize, raw_memory, on_new_instance};
};

}  // namespace test
