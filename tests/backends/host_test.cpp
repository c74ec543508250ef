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

TEST(HostPartials, OfANestedScanAskLittleOfAProgramsTypes) {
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

using Host = Kokkos::DefaultHostExecutionSpace;

/// An instance with that many threads, unless the host back end has only one.
Host with_threads(int threads) { return Host::impl_new_instance(Host::impl_pool::is_parallel ? threads : 1); }

template <class Schedule>
void expect_alphabet(const Host& space, int count) {
  const std::string alphabet = std::string("abcdefghijklmnopqrstuvwxyz").substr(0, count);
  const Kokkos::RangePolicy<Host, Kokkos::Schedule<Schedule>> range(space, 0, count);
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
  for (const int count : {0, 1, 3, 26}) expect_alphabet<Kokkos::Static>(with_threads(5), count);
  expect_alphabet<Kokkos::Dynamic>(with_threads(5), 26);
  EXPECT_EQ(texts_alive, 0);
}

constexpr int bin_count = 20000;

struct Bins {
  float& operator[](int bin) { return sums[bin]; }
  const float& operator[](int bin) const { return sums[bin]; }
  float sums[bin_count];
};

/// A histogram that counts its partials. `Value` is Bins, or a run-time array.
template <class Value, class Reference, class ConstReference>
struct Histogram {
  using value_type = Value;
  std::atomic<int>* partials;
  int value_count = bin_count;

  void init(Reference bins) const {
    ++*partials;
    for (int bin = 0; bin < bin_count; ++bin) bins[bin] = 0;
  }
  void join(Reference to, ConstReference from) const {
    for (int bin = 0; bin < bin_count; ++bin) to[bin] += from[bin];
  }
  void operator()(int i, Reference bins) const { bins[0] += 1.0F / float(i + 1); }
  void operator()(int i, int j, Reference bins) const { (*this)(100 * i + j, bins); }
  void operator()(const Kokkos::TeamPolicy<Host>::member_type& team, Reference bins) const {
    (*this)(team.league_rank(), bins);
  }
};

template <class Policy>
void expect_one_partial_a_thread(const Policy& policy) {
  const auto result = std::make_unique<Bins>();
  const Kokkos::View<float*, Host> array("array", bin_count);
  std::atomic<int> of_values{0}, of_arrays{0};
  Kokkos::parallel_reduce(policy, Histogram<Bins, Bins&, const Bins&>{&of_values}, *result);
  Kokkos::parallel_reduce(policy, Histogram<float[], float*, const float*>{&of_arrays}, array);
  EXPECT_EQ(of_values, Host::concurrency(policy.space()));
  EXPECT_EQ(of_arrays, Host::concurrency(policy.space()));
  EXPECT_NEAR(array(0), 9.7876, 1e-3);  // the harmonic number of 10000
  EXPECT_EQ(array(0), (*result)[0]);
}

TEST(HostPartials, ThatAreLargeAreOneForEachThreadUnderADynamicSchedule) {
  using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;
  const Host space = with_threads(3);
  expect_one_partial_a_thread(Kokkos::RangePolicy<Host, Dynamic>(space, 0, 10000, Kokkos::ChunkSize(7)));
  expect_one_partial_a_thread(Kokkos::MDRangePolicy<Host, Dynamic, Kokkos::Rank<2>>(space, {0, 0}, {100, 100}));
  expect_one_partial_a_thread(Kokkos::TeamPolicy<Host, Dynamic>(space, 10000, 1));
}

TEST(HostTeams, OfTheLargestSizeRunInsideAKernel) {
  using Teams = Kokkos::TeamPolicy<Host>;
  const Host space = with_threads(3);
  const auto count = [](const Teams::member_type& team, int& teams) { teams += team.team_rank() == 0; };
  const auto launch = [&](int, int& all_teams) {
    const int largest = Teams(space, 5, 1).team_size_max(count, Kokkos::ParallelReduceTag());
    int teams = 0;
    Kokkos::parallel_reduce(Teams(space, 5, largest), count, teams);
    all_teams += teams;
  };
  int all_teams = 0;
  Kokkos::parallel_reduce(OnHost(space, 0, 6), launch, all_teams);
  EXPECT_EQ(all_teams, 30);
}

TEST(HostInstance, NeedsAThread) { EXPECT_ERROR(Host::impl_new_instance(0), Host::name(), "0 threads", "at least 1"); }

#endif

}  // namespace
