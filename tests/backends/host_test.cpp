// How host threads walk a box, and what becomes of their partial results.
#include <atomic>
#include <climits>

#include "support/test.hpp"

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

#if defined(KOKKOS_ENABLE_OPENMP) && !SPOROS_GPU_COMPILER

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
  }
  EXPECT_EQ(texts_alive, 0);
}

#endif

}  // namespace
