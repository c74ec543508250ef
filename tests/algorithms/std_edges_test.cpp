// Iterators, bad input, and the kinds of View and element that the comparisons with the standard library leave out.
#include <std_algorithms/Kokkos_IsSorted.hpp>

#include "std_support.hpp"

namespace std_test {

TEST(StdIterators, AreRandomAccess) {
  Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace> matrix("matrix", 5, 3);
  const auto column = Kokkos::subview(matrix, Kokkos::ALL, 1);
  std::iota(KE::begin(column), KE::end(column), 10);
  std::sort(KE::begin(column), KE::end(column), std::greater<>());
  EXPECT_EQ(matrix(0, 1), 14);
  EXPECT_EQ(matrix(4, 1), 10);
  EXPECT_EQ(matrix(4, 0) + matrix(4, 2), 0);

  auto it = KE::begin(column);
  EXPECT_EQ(*it++, 14);
  EXPECT_EQ(*++it, 12);
  EXPECT_EQ(it[-1], 13);
  EXPECT_EQ(*it--, 12);
  EXPECT_EQ(*(2 + it), 11);
  EXPECT_EQ(KE::distance(it, KE::cend(column)), 4);
  EXPECT_EQ(KE::distance(KE::end(column), it), -4);
  EXPECT_TRUE(KE::cbegin(column) < it && it <= KE::cend(column) && it - 1 == KE::cbegin(column));

  static_assert(std::is_same_v<decltype(*KE::cbegin(column)), const int&>);
  static_assert(std::is_convertible_v<decltype(it), decltype(KE::cbegin(column))>);
  static_assert(!std::is_convertible_v<decltype(KE::cbegin(column)), decltype(it)>);
}

SPACE_TEST(StdIterators, IterSwap) {
  const auto view = test::to_view<Space, Value>({1, 2, 3});
  KE::iter_swap(KE::begin(view), KE::end(view) - 1);
  EXPECT_EQ(test::to_vector(view), (std::vector<Value>{3, 2, 1}));
}

SPACE_TEST(StdAlgorithms, BadInputIsNamed) {
  const Space space;
  const Kokkos::View<Value*, Space> five("five", 5);
  const Kokkos::View<Value*, Space> three("three", 3);
  EXPECT_ERROR(KE::copy("halo", space, five, three), "copy", "\"halo\"", "5 element(s)", "\"three\" offers 3",
               "longer");
  EXPECT_ERROR(KE::copy(space, ALL(three), begin(five) + 4), "copy_iterator_api_default", "position 4 offers 1");
  EXPECT_ERROR(KE::copy_backward(space, ALL(three), begin(five) + 2), "3 element(s)", "offers 2");
  EXPECT_ERROR(KE::fill_n(space, three, 4, 1U), "fill_n_view_api_default", "4 element(s)", "offers 3");
  EXPECT_ERROR(KE::fill(space, end(five), begin(five), 1U), "from position 5 to 0", "reversed");
  EXPECT_ERROR(KE::fill(space, begin(three), end(five), 1U), "one View");
  EXPECT_ERROR(KE::fill(space, begin(three), end(three) + 1, 1U), "position 4 has 3", "between begin and end");
  EXPECT_ERROR(KE::rotate(space, five, 6), "middle is at 6", "\"five\" has 5");
  EXPECT_ERROR(KE::shift_left(space, five, -1), "the shift is -1", "other way");
  EXPECT_ERROR(KE::reverse_copy(space, five, five), "\"five\" overlaps", "Use reverse");
}

SPACE_TEST(StdAlgorithms, SelectionNeedsRoomOnlyForWhatIsSelected) {
  const auto from = test::to_view<Space, Value>({1, 2, 3, 4, 5});
  const auto to = test::to_view<Space, Value>({0, 0, 0, 0});
  EXPECT_ERROR(KE::copy_if(Space(), from, Kokkos::subview(to, std::pair(0, 2)), IsOdd()), "3 element(s)", "offers 2");
  EXPECT_EQ(test::to_vector(to), (std::vector<Value>{1, 3, 0, 0}));
  EXPECT_TRUE(KE::copy_if(Space(), from, to, IsOdd()) == begin(to) + 3);
}

TEST(StdAlgorithmsDeathTest, TeamAbortsOnBadInput) {
  const Kokkos::View<Value*, Kokkos::HostSpace> view("view", 3);
  const auto reversed = [=](const Kokkos::TeamPolicy<Kokkos::Serial>::member_type& team) {
    KE::fill(team, end(view), begin(view), 1U);
  };
  EXPECT_DEATH(Kokkos::parallel_for(Kokkos::TeamPolicy<Kokkos::Serial>(1, 1), reversed), "reversed");
}

SPACE_TEST(StdAlgorithms, SearchesReachAcrossWindows) {
  constexpr Index window = Kokkos::Impl::Std::OnSpace<Space>::first_window;
  const Kokkos::View<unsigned char*, Space> bytes("bytes", window + 5);
  EXPECT_TRUE(KE::find(Space(), bytes, 1) == end(bytes));
  for (const Index position : {window + 4, window, window - 1}) {
    Kokkos::deep_copy(Kokkos::subview(bytes, position), 1);
    EXPECT_EQ(KE::find(Space(), bytes, 1) - begin(bytes), position);
  }
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
TEST(StdAlgorithms, WaitForTheirInstance) {
  const Kokkos::View<Value*, Kokkos::SharedSpace> shared("shared", 100);
  const auto instance = Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), 1, 1)[1];
  KE::fill(instance, shared, 4U);
  EXPECT_EQ(std::count(KE::cbegin(shared), KE::cend(shared), 4U), 100);
}
#endif

/// Cannot be copied, and shows when it has been moved from.
struct Token {
  int id = 0;

  Token() = default;
  Token(const Token&) = delete;
  KOKKOS_FUNCTION Token(Token&& other) noexcept : id(other.id) { other.id = -1; }
  KOKKOS_FUNCTION Token& operator=(Token&& other) noexcept {
    id = other.id;
    other.id = -1;
    return *this;
  }
  KOKKOS_FUNCTION bool operator==(const Token& other) const { return id == other.id; }
};

SPACE_TEST(StdAlgorithms, ElementsThatOnlyMove) {
  constexpr int size = 1300;
  const Kokkos::View<Token*, Space> tokens("tokens", size);
  const Kokkos::View<int*, Space> ids("ids", size);
  const Kokkos::RangePolicy<Space> all(0, size);

  // Three of each id; then one of each, rotated by 5, and shifted to start at 2.
  constexpr int kinds = (size + 2) / 3;
  std::vector<int> expected(kinds);
  std::iota(expected.begin(), expected.end(), 0);
  std::rotate(expected.begin(), expected.begin() + 5, expected.end());

  for (const bool by_team : {false, true}) {
    Kokkos::parallel_for(all, KOKKOS_LAMBDA(int i) { tokens(i).id = i / 3; });
    if (by_team) {
      Kokkos::parallel_for(
          one_team<Space>(2), KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Space>::member_type& team) {
            KE::rotate(team, begin(tokens), begin(tokens) + 5, KE::unique(team, tokens));
            KE::shift_right(team, tokens, 2);
          });
    } else {
      KE::rotate(Space(), begin(tokens), begin(tokens) + 5, KE::unique(Space(), tokens));
      KE::shift_right(Space(), tokens, 2);
    }
    Kokkos::parallel_for(all, KOKKOS_LAMBDA(int i) { ids(i) = tokens(i).id; });
    const std::vector<int> got = test::to_vector(ids);
    EXPECT_EQ(std::vector<int>(got.begin() + 2, got.begin() + 2 + kinds), expected);
    EXPECT_EQ(got[0], -1);
  }
}

SPACE_TEST(StdAlgorithms, ManyTeamsInScratch) {
  using Scratch = Kokkos::View<Value*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  constexpr int teams = 7;
  constexpr int size = 150;
  const Kokkos::View<Value**, Space> sums("sums", teams, size);
  const auto shape = one_team<Space>(2);
  Kokkos::TeamPolicy<Space> policy(teams, shape.team_size(), 4);
  Kokkos::parallel_for(
      policy.set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(size))),
      KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Space>::member_type& team) {
        const Scratch scratch(team.team_scratch(0), size);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, size), [&](int i) { scratch(i) = i + team.league_rank(); });
        const auto last = KE::remove_if(team, scratch, IsOdd());
        KE::inclusive_scan(team, begin(scratch), last, begin(Kokkos::subview(sums, team.league_rank(), Kokkos::ALL)));
      });

  const auto got = test::on_host(sums);
  for (int team = 0; team < teams; ++team) {
    Value sum = 0;
    for (int k = 0; k < size / 2; ++k) ASSERT_EQ(got(team, k), sum += 2 * k + team + team % 2);
    EXPECT_EQ(got(team, size / 2), 0U);
  }
}

SPACE_TEST(StdAlgorithms, AtomicViews) {
  const auto plain = test::to_view<Space, Value>({1, 2, 3, 4});
  const Kokkos::View<Value*, Space, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic = plain;
  KE::reverse(Space(), atomic);
  KE::shift_left(Space(), atomic, 1);
  EXPECT_EQ(test::to_vector(plain), (std::vector<Value>{3, 2, 1, 1}));
}

}  // namespace std_test
