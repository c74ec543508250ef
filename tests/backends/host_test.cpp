// How host threads walk a box, and what becomes of their partial results.
#include <atomic>
#include <climits>
#include <memory>

#include "support/test.hpp"

// A program's own functions of these names, which argument-dependent lookup finds through the functor below.
template <class T>
T identity(const T& value) {
  return value;
}
template <class R, class T>
void construct_identity(const R&, T*) = delete;
template <class R, class T>
T joined(const R&, T, const T&) = delete;

/// Its value cannot be initialised from `{}`.
struct CountsExplicitly {
  struct Count {
    explicit Count(long start = 0) : number(start) {}
    long number;
  };
  struct value_type {
    Count count;
  };

  void init(value_type& value) const { value.count.number = 0; }
  void join(value_type& to, const value_type& from) const { to.count.number += from.count.number; }
  void operator()(int /*i*/, value_type& value, bool /*is_final*/ = false) const { ++value.count.number; }
};

namespace {

using Kokkos::Iterate;
using Kokkos::Impl::Index;

template <Iterate Order, int N>
void expect_every_run_in_order(const Kokkos::Impl::Box<N>& box) {
  for (Index first = 0; first <= box.size(); ++first) {
    for (Index last = first; last <= box.size(); ++last) {
      Index next = first;
      bool in_order = true;
      Kokkos::Impl::for_each_point<int, Order>(box, first, last, [&](auto... indices) {
        Index want[N];
        box.template locate<Order>(next++, want);
        int r = 0;
        in_order = in_order && ((indices == want[r++]) && ...);
      });
      ASSERT_TRUE(in_order && next == last) << "points " << first << " to " << last;
    }
  }
}

TEST(HostWalk, StartsAndEndsAnywhereInARowOrAPlane) {
  expect_every_run_in_order<Iterate::Right, 2>({{-1, 2}, {4, 5}});
  expect_every_run_in_order<Iterate::Right, 3>({{0, -2, 1}, {3, 2, 2}});
  expect_every_run_in_order<Iterate::Left, 3>({{1, 0, -1}, {4, 1, 3}});
  expect_every_run_in_order<Iterate::Left, 4>({{0, 0, 0, 0}, {2, 3, 2, 3}});
  expect_every_run_in_order<Iterate::Right, 2>({{INT_MAX - 2, INT_MAX - 3}, {INT_MAX, INT_MAX}});
}

#if !SPOROS_GPU_COMPILER

using OnHost = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;

TEST(HostPartials, AskLittleOfAProgramsTypes) {
  auto reduced = CountsExplicitly::value_type(), scanned = identity(reduced);
  Kokkos::parallel_reduce(OnHost(0, 9), CountsExplicitly(), reduced);
  Kokkos::parallel_scan(OnHost(0, 7), CountsExplicitly(), scanned);
  EXPECT_TRUE(reduced.count.number == 9 && scanned.count.number == 7);
}

TEST(HostPartials, OfANestedScanAskAsLittle) {
  using Teams = Kokkos::TeamPolicy<Kokkos::DefaultHostExecutionSpace>;
  CountsExplicitly::value_type scanned = CountsExplicitly::value_type();
  Kokkos::parallel_for(Teams(1, 1), [&](const Teams::member_type& team) {
    Kokkos::parallel_scan(Kokkos::TeamThreadRange(team, 5), CountsExplicitly(), scanned);
  });
  EXPECT_EQ(scanned.count.number, 5);
}

TEST(HostPartials, MayBeLargerThanAStack) {
  struct Tally {
    void operator+=(const Tally& other) { counts[0] += other.counts[0]; }
    int counts[3 << 20];
  };
  struct Count {
    void init(Tally& tally) const { tally.counts[0] = 0; }
    void operator()(int /*i*/, Tally& tally, bool /*is_final*/) const { ++tally.counts[0]; }
  };
  const auto total = std::make_unique<Tally>();
  Kokkos::parallel_scan(OnHost(0, 3), Count(), *total);
  EXPECT_EQ(total->counts[0], 3);
}

std::atomic<int> texts_alive{0};

/// A value that owns memory, and whose joins do not commute.
struct Text {
  Text() { ++texts_alive; }
  Text(const Text& other) : letters(other.letters) { ++texts_alive; }
  Text& operator=(const Text&) = default;
  ~Text() { --texts_alive; }
  void operator+=(const Text& other) { letters += other.letters; }

  std::string letters;
};

TEST(HostPartials, AreDestroyedWhenASerialKernelThrows) {
  const Kokkos::RangePolicy<Kokkos::Serial> range(0, 3);
  EXPECT_THROW(Kokkos::parallel_reduce(range, [](int, Text&) { throw 1; }), int);
  EXPECT_THROW(Kokkos::parallel_scan(range, [](int, Text&, bool) { throw 1; }), int);
  EXPECT_EQ(texts_alive, 0);
}

#if defined(KOKKOS_ENABLE_OPENMP)

void expect_alphabet(const Kokkos::OpenMP& space, int count) {
  const std::string alphabet = std::string("abcdefghijklmnopqrstuvwxyz").substr(0, count);
  const Kokkos::RangePolicy<Kokkos::OpenMP> range(space, 0, count);
  std::vector<std::string> before(count);
  const auto spell = [&](int i, Text& text, bool is_final) {
    if (is_final) before[i] = text.letters;
    text.letters += alphabet[i];
  };
  Text reduced, scanned;
  Kokkos::parallel_reduce(range, [&](int i, Text& text) { spell(i, text, false); }, reduced);
  Kokkos::parallel_scan(range, spell, scanned);
  EXPECT_EQ(reduced.letters, alphabet);
  EXPECT_EQ(scanned.letters, alphabet);
  for (int i = 0; i < count; ++i) EXPECT_EQ(before[i], alphabet.substr(0, i));
}

TEST(HostPartials, AreJoinedInOrderAndAllDestroyed) {
  for (const int count : {0, 1, 3, 26}) expect_alphabet(Kokkos::OpenMP(5), count);
  EXPECT_EQ(texts_alive, 0);
}

TEST(HostThreads, AreAllInvitedHoweverFewHaveWork) {
  const Kokkos::OpenMP space(5);
  const auto count_threads = [](const auto& /*index or team*/, int& most) { most = omp_get_num_threads(); };
  int for_range = 0, for_teams = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy(space, 0, 2), count_threads, Kokkos::Max<int>(for_range));
  Kokkos::parallel_reduce(Kokkos::TeamPolicy(space, 1, 2), count_threads, Kokkos::Max<int>(for_teams));
  EXPECT_EQ(for_range, 5);
  EXPECT_EQ(for_teams, 5);
}

TEST(HostPartials, NeedNotGetTheThreadsThatTheyWereCutFor) {
  // One thread of the program's own region launches, so a barrier that reached that region would never end.
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
    expect_alphabet(Kokkos::OpenMP(5), 26);
    expect_alphabet(Kokkos::OpenMP(1), 26);
    int teams = -1;
    Kokkos::parallel_reduce(
        Kokkos::TeamPolicy(Kokkos::OpenMP(5), 0, 2), [](const auto&, int& count) { ++count; }, teams);
    EXPECT_EQ(teams, 0);
  }
  EXPECT_EQ(texts_alive, 0);
}

#endif
#endif

}  // namespace
