// Generators, pools, fill_random and Philox: their distributions, and which streams repeat or differ.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_Random.hpp>
#include <sporos/philox.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <thread>

#include "support/teams.hpp"

namespace {

using Bits = std::uint64_t;
using Kokkos::View;
using Kokkos::Experimental::bhalf_t;
using Kokkos::Experimental::half_t;

template <class Space>
using Pool = Kokkos::Random_XorShift64_Pool<Space>;
template <class Space>
using LongPool = Kokkos::Random_XorShift1024_Pool<Space>;
template <class Space>
using Range = Kokkos::RangePolicy<Space>;

/// More calls than a device holds threads, and than a pool has counters.
template <class Space>
constexpr int many = test::is_real_gpu<Space> ? 1 << 20 : 1 << 12;

/// By chance, two of a few million 64-bit numbers agree less than once in a million runs.
bool all_differ(std::vector<Bits> values) {
  std::sort(values.begin(), values.end());
  return std::adjacent_find(values.begin(), values.end()) == values.end();
}

/// A chi-squared test over 16 bins, which uniform values fail about once in 10^9 runs.
testing::AssertionResult is_uniform(const std::vector<double>& values, double start, double end) {
  constexpr int bins = 16;
  double counts[bins] = {};
  for (const double value : values) {
    if (!(value >= start && value < end)) return testing::AssertionFailure() << value << " is out of range";
    ++counts[std::min(static_cast<int>((value - start) / (end - start) * bins), bins - 1)];
  }
  const double expected = static_cast<double>(values.size()) / bins;
  double score = 0;
  for (const double count : counts) score += (count - expected) * (count - expected) / expected;
  return score < 75 ? testing::AssertionSuccess() : testing::AssertionFailure() << "chi squared is " << score;
}

template <class Draw>
std::vector<double> sample(const Draw& draw) {
  std::vector<double> values(8000);
  for (double& value : values) value = static_cast<double>(draw());
  return values;
}

/// Gives the same bits for ever, to reach the ends of each range.
struct StuckEngine {
  Bits bits;
  KOKKOS_FUNCTION Bits next64() const { return bits; }
  KOKKOS_FUNCTION std::uint32_t next32() const { return static_cast<std::uint32_t>(bits); }
};

struct Stuck : Kokkos::Impl::Distributions<StuckEngine> {
  explicit Stuck(Bits bits) : Distributions({bits}) {}
};

template <class Generator>
void expect_distributions(Generator g) {
  EXPECT_TRUE(is_uniform(sample([&] { return g.urand(); }), 0, Generator::MAX_URAND));
  EXPECT_TRUE(is_uniform(sample([&] { return g.urand64(); }), 0, 0x1p64));
  EXPECT_TRUE(is_uniform(sample([&] { return g.rand(); }), 0, Generator::MAX_RAND));
  EXPECT_TRUE(is_uniform(sample([&] { return g.rand64(); }), 0, 0x1p63));
  EXPECT_TRUE(is_uniform(sample([&] { return g.frand(); }), 0, 1));
  EXPECT_TRUE(is_uniform(sample([&] { return g.drand(); }), 0, 1));
  EXPECT_TRUE(
      is_uniform(sample([&] { return std::erf(g.normal(3, 2) / std::sqrt(8.0) - 3 / std::sqrt(8.0)); }), -1, 1));
}

template <class T>
void expect_rand(double start, double end, double most) {
  using Rand = Kokkos::rand<sporos::Philox, T>;
  sporos::Philox generator(5, sizeof(T));
  const bool reaches_max = std::is_integral_v<T> && sizeof(T) < sizeof(int);
  EXPECT_EQ(static_cast<double>(Rand::max()), most);
  EXPECT_TRUE(is_uniform(sample([&] { return Rand::draw(generator); }), 0, most + reaches_max));
  EXPECT_TRUE(is_uniform(sample([&] { return Rand::draw(generator, T(end)); }), 0, end));
  EXPECT_TRUE(is_uniform(sample([&] { return Rand::draw(generator, T(start), T(end)); }), start, end));
}

template <class Space, class PoolType>
void queue_draws(const Space& space, const PoolType& pool, const View<Bits*, Space>& out, int first, int count) {
  Kokkos::parallel_for(
      Range<Space>(space, first, first + count), KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state();
        out(i) = generator.urand64();
        pool.free_state(generator);
      });
}

template <class Space, class PoolType>
std::vector<Bits> draws(const PoolType& pool, int count) {
  const View<Bits*, Space> out("out", count);
  queue_draws(Space(), pool, out, 0, count);
  return test::to_vector(out);
}

/// Takes each numbered state `rounds` times, for `length` numbers each time.
template <class Space, class PoolType>
std::vector<Bits> numbered_draws(const PoolType& pool, int states, int rounds, int length) {
  const View<Bits*, Space> out("out", states * rounds * length);
  for (int round = 0; round < rounds; ++round) {
    Kokkos::parallel_for(
        Range<Space>(0, states), KOKKOS_LAMBDA(int i) {
          auto generator = pool.get_state(i);
          for (int k = 0; k < length; ++k) out((i * rounds + round) * length + k) = generator.urand64();
          pool.free_state(generator);
        });
  }
  return test::to_vector(out);
}

template <class Space, template <class> class PoolOf>
void expect_numbered_states_to_continue() {
  const std::vector<Bits> whole = numbered_draws<Kokkos::Serial>(PoolOf<Kokkos::Serial>(0, 70), 70, 1, 21);
  EXPECT_TRUE(all_differ(whole));
  PoolOf<Space> pool(Space(), 0, 70);
  EXPECT_EQ(numbered_draws<Space>(pool, 70, 3, 7), whole);
  pool.init(0, 100);
  EXPECT_EQ(numbered_draws<Space>(pool, 70, 7, 3), whole);
}

/// Values of every distribution whose bits do not depend on the compiler's floating-point choices.
KOKKOS_FUNCTION Bits philox_digest(int index) {
  sporos::Philox generator(11, index);
  Bits digest = generator.urand();
  digest = digest * 31 + generator.urand64(1000, Bits(3) << 62);
  digest = digest * 31 + static_cast<Bits>(generator.rand(-7, 2000000000));
  digest = digest * 31 + static_cast<Bits>(generator.rand64());
  digest = digest * 31 + Kokkos::bit_cast<std::uint32_t>(generator.frand());
  return digest * 31 + Kokkos::bit_cast<Bits>(generator.drand());
}

/// A pool that a program has written itself.
template <class Space>
struct CountingPool {
  using generator_type = sporos::Philox;
  View<int[2], Space> calls{"calls"};

  KOKKOS_FUNCTION generator_type get_state() const { return {1, Bits(Kokkos::atomic_fetch_inc(&calls(0)))}; }
  KOKKOS_FUNCTION void free_state(const generator_type& /*generator*/) const { Kokkos::atomic_inc(&calls(1)); }
};

}  // namespace

TEST(Random, EnginesFollowTheirRecurrences) {
  Kokkos::Impl::XorShift64 engine{1};
  EXPECT_EQ(engine.next64(), 0x47e4ce4b896cdd1dU);
  EXPECT_EQ(Kokkos::Impl::scramble(Kokkos::Impl::golden_step), 0xe220a8397b1dcdafU);  // SplitMix64's first, from 0

  auto long_engine = Kokkos::Impl::XorShift1024::seeded(0);
  std::vector<Bits> x(long_engine.words + 1, long_engine.words + 16);
  x.push_back(long_engine.words[0]);
  for (int n = 0; n < 50; ++n) {
    const Bits shifted = x[n] ^ (x[n] << 31);
    x.push_back(shifted ^ (shifted >> 11) ^ x[n + 15] ^ (x[n + 15] >> 30));
    EXPECT_EQ(long_engine.next64(), x.back() * 1181783497276652981U);
  }
}

TEST(Random, EveryGeneratorHasEveryDistribution) {
  expect_distributions(Kokkos::Random_XorShift64<Kokkos::Serial>(0));
  expect_distributions(LongPool<Kokkos::Serial>(0).get_state());
  expect_distributions(sporos::Philox(0, 0));
}

TEST(Random, WideRangesAreUnbiased) {
  sporos::Philox g(1, 2);
  // Without rejection, a range of 3/4 of all values would favour its first third, or every third value.
  EXPECT_TRUE(is_uniform(sample([&] { return g.urand(3U << 30); }), 0, 0x3p30));
  EXPECT_TRUE(is_uniform(sample([&] { return (g.urand(3U << 30) % 3 + g.drand()); }), 0, 3));
  EXPECT_TRUE(is_uniform(sample([&] { return (g.urand64(Bits(3) << 62) % 3 + g.drand()); }), 0, 3));
  EXPECT_TRUE(is_uniform(sample([&] { return g.rand(INT32_MIN, INT32_MAX); }), -0x1p31, 0x1p31));
  EXPECT_TRUE(is_uniform(sample([&] { return g.rand64(INT64_MIN, INT64_MAX); }), -0x1p63, 0x1p63));
  const double most = std::numeric_limits<double>::max();
  EXPECT_TRUE(is_uniform(sample([&] { return g.drand(-most, most) / most; }), -1, 1));
}

TEST(Random, RangesExcludeTheirEnds) {
  Stuck zeros(0), ones(~Bits(0));
  EXPECT_GT(zeros.frand(), 0);
  EXPECT_GT(zeros.drand(), 0);
  EXPECT_LT(ones.frand(), 1);
  EXPECT_LT(ones.drand(), 1);
  EXPECT_LT(ones.frand(100, 101), 101);
  EXPECT_LT(ones.drand(100, 101), 101);
  EXPECT_EQ(ones.rand(-3, 4), 3);
  EXPECT_LT(float(Kokkos::rand<Stuck, half_t>::draw(ones)), 1);
  EXPECT_LT(float(Kokkos::rand<Stuck, bhalf_t>::draw(ones, 2, 3)), 3);
  EXPECT_EQ(ones.rand(4, 4), 4);
  EXPECT_EQ(zeros.urand64(0), 0U);
  EXPECT_EQ(ones.drand(2, 2), 2);
}

TEST(Random, RandDrawsEveryScalarType) {
  expect_rand<signed char>(-32, 64, 127);
  expect_rand<unsigned char>(128, 224, 255);
  expect_rand<short>(-320, 1600, 32767);
  expect_rand<int>(-16, 32, INT32_MAX);
  expect_rand<unsigned>(3e9, 4e9, UINT32_MAX);
  expect_rand<std::int64_t>(-1e15, 1e16, 0x1p63);
  expect_rand<unsigned long long>(1e19, 1.5e19, 0x1p64);
  expect_rand<half_t>(-1, 1, 1);
  expect_rand<bhalf_t>(-1, 1, 1);
  expect_rand<float>(-2, 7, 1);
  expect_rand<double>(1e-30, 3e-30, 1);

  sporos::Philox generator(3, 4);
  const auto draw = [&] {
    return Kokkos::rand<sporos::Philox, Kokkos::complex<float>>::draw(generator, {1, -4}, {2, 0});
  };
  EXPECT_TRUE(is_uniform(sample([&] { return draw().real(); }), 1, 2));
  EXPECT_TRUE(is_uniform(sample([&] { return draw().imag(); }), -4, 0));
}

SPACE_TEST(Random, NormalsFromSeedZero) {
  const Pool<Space> pool(0);
  const int count = 16 * many<Space>;
  double sum = 0, squares = 0;
  Kokkos::parallel_reduce(
      Range<Space>(0, count),
      KOKKOS_LAMBDA(int, double& s, double& q) {
        auto generator = pool.get_state();
        const double x = generator.normal();
        pool.free_state(generator);
        s += x;
        q += x * x;
      },
      sum, squares);
  EXPECT_NEAR(sum, 0, 6 * std::sqrt(count));
  EXPECT_NEAR(squares, count, 6 * std::sqrt(2.0 * count));
}

SPACE_TEST(Random, NeighbouringStreamsAreUnrelated) {
  const std::vector<Bits> first = draws<Space>(Pool<Space>(1), many<Space>);
  const std::vector<Bits> second = draws<Space>(Pool<Space>(2), many<Space>);
  std::vector<double> by_index, by_seed;
  const auto cell = [](Bits a, Bits b) { return static_cast<double>((a >> 62) * 4 + (b >> 62)); };
  for (int i = 0; i < many<Space>; i += 2) {
    by_index.push_back(cell(first[i], first[i + 1]));
    by_seed.push_back(cell(first[i], second[i]));
  }
  EXPECT_TRUE(is_uniform(by_index, 0, 16));
  EXPECT_TRUE(is_uniform(by_seed, 0, 16));
}

SPACE_TEST(Random, NoTwoCallsShareAStream) {
  constexpr int n = many<Space>;
  const Pool<Space> pool(7, 1);
  const View<Bits*, Space> out("out", 6 * n);
  queue_draws(Space(), pool, out, 0, n);

  // Lanes that part ways, each holding two states at once.
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {n / 64, 64}), KOKKOS_LAMBDA(int i, int j) {
        auto held = pool.get_state();
        for (int k = 0; k <= (i + j) % 3; ++k) {
          auto other = pool.get_state();
          out(n + 64 * i + j) = other.urand64();
          pool.free_state(other);
        }
        out(2 * n + 64 * i + j) = held.urand64();
        pool.free_state(held);
      });

  using Teams = Kokkos::TeamPolicy<Space>;
  const int team_size = test::team_size<Space>(5, 2);
  Kokkos::parallel_for(
      Teams(n / 64, team_size, 4), KOKKOS_LAMBDA(const typename Teams::member_type& team) {
        Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 3 * 64), [&](int k) {
          auto generator = pool.get_state();
          out(3 * n + 3 * 64 * team.league_rank() + k) = generator.urand64();
          pool.free_state(generator);
        });
      });

  std::vector<Bits> values = test::to_vector(out);
  values.push_back(pool.get_state().urand64());
  values.push_back(numbered_draws<Space>(pool, 1, 1, 1)[0]);
  EXPECT_TRUE(all_differ(values));
  EXPECT_TRUE(all_differ(draws<Space>(LongPool<Space>(0, 1), n)));
}

SPACE_TEST(Random, LanesOfOneWaveMayUseDifferentPools) {
  constexpr int n = many<Space>;
  const Kokkos::Array<Pool<Space>, 2> pools{Pool<Space>(1, 1), Pool<Space>(2, 1)};
  const View<Bits*, Space> out("out", 2 * n);
  Kokkos::parallel_for(Range<Space>(0, n), KOKKOS_LAMBDA(int i) { out(i) = pools[i % 2].get_state().urand64(); });
  queue_draws(Space(), pools[1], out, n, n);
  EXPECT_TRUE(all_differ(test::to_vector(out)));
}

SPACE_TEST(Random, InstancesAndHostThreadsShareAPool) {
  constexpr int n = many<Space> / 4, rounds = 3;
  const Pool<Space> pool(9);
  const auto instances = Kokkos::Experimental::partition_space(Space(), 1, 1, 1);
  const View<Bits*, Space> out("out", 3 * rounds * n);
  std::vector<Bits> outside_kernels(3 * n);
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (int t = 0; t < 3; ++t) {
    threads.emplace_back([&, t] {
      for (int r = 0; r < rounds; ++r) queue_draws(instances[t], pool, out, (t * rounds + r) * n, n);
      for (int i = 0; i < n; ++i) outside_kernels[t * n + i] = pool.get_state().urand64();
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::vector<Bits> values = test::to_vector(out);
  values.insert(values.end(), outside_kernels.begin(), outside_kernels.end());
  EXPECT_TRUE(all_differ(values));
}

TEST(Random, HostKernelsRepeatFromASeed) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  EXPECT_EQ(draws<Host>(Pool<Host>(4), 1000), draws<Host>(Pool<Host>(4), 1000));
}

SPACE_TEST(Random, NumberedStatesContinueAndAreTheSameEverywhere) {
  expect_numbered_states_to_continue<Space, Pool>();
  expect_numbered_states_to_continue<Space, LongPool>();
}

SPACE_TEST(Random, FillIsTheSameEverywhereAndNewEachTime) {
  const Pool<Space> pool(3);
  const View<double*, Space> view("view", 5000);
  const View<double*, Kokkos::Serial> reference("reference", 5000);
  Kokkos::fill_random(view, pool, 8);
  Kokkos::fill_random(reference, Pool<Kokkos::Serial>(3), 8);
  EXPECT_EQ(test::to_vector(view), test::to_vector(reference));
  EXPECT_TRUE(is_uniform(test::to_vector(view), 0, 8));

  Kokkos::fill_random(Space(), view, pool, 8);
  EXPECT_NE(test::to_vector(view), test::to_vector(reference));
  Kokkos::fill_random(Space(), view, LongPool<Space>(3, 1), -3, 2);
  EXPECT_TRUE(is_uniform(test::to_vector(view), -3, 2));

  const CountingPool<Space> own;
  Kokkos::fill_random(view, own, 1, 2);
  EXPECT_TRUE(is_uniform(test::to_vector(view), 1, 2));
  EXPECT_EQ(test::to_vector(own.calls), (std::vector<int>{5000, 5000}));
}

SPACE_TEST(Random, FillWritesOnlyTheViewsElements) {
  const Pool<Space> pool(3, 1);
  const View<int***, Space> whole("whole", 5, 6, 7);
  Kokkos::fill_random(Kokkos::subview(whole, std::pair(1, 4), std::pair(2, 6), std::pair(0, 3)), pool, 1, 100);
  Kokkos::fill_random(Kokkos::subview(whole, 0, Kokkos::ALL, 5), pool, 1, 100);
  Kokkos::fill_random(Kokkos::subview(whole, 4, 0, 6), pool, 1, 100);
  Kokkos::fill_random(Kokkos::subview(whole, std::pair(2, 2), Kokkos::ALL, Kokkos::ALL), pool, 1, 100);
  const auto host = test::on_host(whole);
  for (int n = 0; n < 5 * 6 * 7; ++n) {
    const int i = n % 5, j = n / 5 % 6, k = n / 30;
    const bool filled = (i >= 1 && i < 4 && j >= 2 && k < 3) || (i == 0 && k == 5) || (i == 4 && j == 0 && k == 6);
    EXPECT_EQ(host(i, j, k) != 0, filled) << i << ' ' << j << ' ' << k;
  }

  const View<Kokkos::complex<half_t>* [2][1][2][1][2][1][2], Space> deep("deep", 3);
  Kokkos::fill_random(deep, pool, {1, 3}, {2, 4});
  const auto values = test::on_host(deep);
  for (std::size_t n = 0; n < values.size(); ++n) {
    EXPECT_EQ(static_cast<int>(values.data()[n].real()), 1);
    EXPECT_EQ(static_cast<int>(values.data()[n].imag()), 3);
  }
}

SPACE_TEST(Random, FillTakesADynRankView) {
  const Kokkos::DynRankView<double, Space> view("view", 40, 5, 20);
  Kokkos::fill_random(view, Pool<Space>(3, 1), 1, 2);
  const auto host = test::on_host(view);
  EXPECT_TRUE(is_uniform({host.data(), host.data() + 4000}, 1, 2));
}

SPACE_TEST(Random, FillTakesADynamicView) {
  Kokkos::Experimental::DynamicView<double*, Space> chunks("chunks", 8, 100);
  for (const int size : {10, 50}) chunks.resize_serial(size);
  const View<double*, Space> got("got", 50), expected("expected", 50);
  Kokkos::fill_random(chunks, Pool<Space>(3, 1), 1, 2);
  Kokkos::fill_random(expected, Pool<Space>(3, 1), 1, 2);
  Kokkos::deep_copy(got, chunks);
  EXPECT_EQ(test::to_vector(got), test::to_vector(expected));
}

TEST(Random, MisuseIsNamed) {
  using Host = Kokkos::Serial;
  const View<int*, Host> dice("dice", 4);
  EXPECT_ERROR(Kokkos::fill_random(dice, Pool<Host>(1), 6, 1), "\"dice\"", "from 6 to 1");
  EXPECT_ERROR(Kokkos::fill_random(dice, Pool<Host>(), 6), "\"dice\"", "no seed");
}

TEST(RandomDeathTest, MisuseInAKernelIsNamed) {
  using Host = Kokkos::Serial;
  EXPECT_DEATH(Pool<Host>().get_state(), "no seed");
  EXPECT_DEATH(Pool<Host>(1, 2).get_state(2), "larger num_states");
  EXPECT_DEATH(sporos::Philox(1, 2).rand(-1), "ends before it starts");
}

// The three philox4x32-10 lines of Random123's kat_vectors.
SPACE_TEST(Philox, GivesThePublishedAnswers) {
  const View<std::uint32_t*, Space> out("out", 12);
  Kokkos::parallel_for(
      Range<Space>(0, 3), KOKKOS_LAMBDA(int line) {
        const Bits same = line == 0 ? 0 : ~Bits(0);
        sporos::Philox generator = line < 2
                                       ? sporos::Philox(same, same, same)
                                       : sporos::Philox(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88);
        for (int k = 0; k < 4; ++k) out(4 * line + k) = generator.urand();
      });
  const std::vector<std::uint32_t> published{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0x408f276d, 0x41c83b0e,
                                             0xa20bc7c6, 0x6d5451fd, 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1};
  EXPECT_EQ(test::to_vector(out), published);
}

TEST(Philox, RunsOnIntoTheNextBlock) {
  sporos::Philox generator(0, 0);
  EXPECT_EQ(generator.urand64(), 0xe169c58d6627e8d5U);
  generator.urand64();
  EXPECT_EQ(generator.urand64(), sporos::Philox(0, 0, 1).urand64());
}

SPACE_TEST(Philox, IsTheSameAsOnTheHost) {
  const View<Bits*, Space> out("out", 3000);
  Kokkos::parallel_for(Range<Space>(0, 3000), KOKKOS_LAMBDA(int i) { out(i) = philox_digest(i); });
  std::vector<Bits> expected(3000);
  for (int i = 0; i < 3000; ++i) expected[i] = philox_digest(i);
  EXPECT_EQ(test::to_vector(out), expected);
  EXPECT_TRUE(all_differ(expected));
}
