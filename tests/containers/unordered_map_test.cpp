// UnorderedMap, against std::map.
#include <Kokkos_UnorderedMap.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "support/test.hpp"

namespace {

template <class Space>
using IntMap = Kokkos::UnorderedMap<int, int, Space>;
using Plain = std::map<int, int>;

struct Outcomes {
  int success = 0;
  int existing = 0;
  int failed = 0;
};

std::vector<int> random_keys(int count, int kinds, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<int> keys(count);
  for (int& key : keys) key = (static_cast<int>(random() % kinds) - kinds / 2) * 64;
  return keys;
}

std::vector<int> keys_from(int first, int count) {
  std::vector<int> keys(count);
  std::iota(keys.begin(), keys.end(), first);
  return keys;
}

/// Adds 1 to the value of each key. A key that an insert reports must be found, in the same kernel, where it said.
template <class Map>
Outcomes tally(const Map& map, const std::vector<int>& host_keys) {
  using Space = typename Map::execution_space;
  using Add = typename Kokkos::UnorderedMapInsertOpTypes<Kokkos::View<int*, Space>, std::uint32_t>::AtomicAdd;
  const auto keys = test::to_view<Space>(host_keys);
  Outcomes total;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, keys.size()),
      KOKKOS_LAMBDA(int i, int& success, int& existing, int& failed) {
        const auto result = map.insert(keys(i), 1, Add());
        if (result.failed()) return void(++failed);
        if (map.find(keys(i)) != result.index() || map.key_at(result.index()) != keys(i)) return;
        success += result.success() ? 1 : 0;
        existing += result.existing() ? 1 : 0;
      },
      total.success, total.existing, total.failed);
  EXPECT_EQ(total.success + total.existing + total.failed, keys.extent_int(0));
  return total;
}

template <class Space>
int erase(const IntMap<Space>& map, const std::vector<int>& host_keys) {
  const auto keys = test::to_view<Space>(host_keys);
  int erased = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, keys.size()), KOKKOS_LAMBDA(int i, int& sum) { sum += map.erase(keys(i)) ? 1 : 0; },
      erased);
  return erased;
}

template <class Map>
Plain contents(const Map& map) {
  auto host = Kokkos::create_mirror(map);
  Kokkos::deep_copy(host, map);
  Plain found;
  for (std::uint32_t i = 0; i < host.capacity(); ++i) {
    if (!host.valid_at(i)) continue;
    EXPECT_EQ(host.find(host.key_at(i)), i);
    found.emplace(host.key_at(i), host.value_at(i));
  }
  EXPECT_EQ(found.size(), map.size());
  return found;
}

Plain counted(const std::vector<int>& keys, Plain counts = {}) {
  for (const int key : keys) ++counts[key];
  return counts;
}

SPACE_TEST(UnorderedMap, StoresEachKeyOnceHoweverManyBringIt) {
  const int count = test::is_real_gpu<Space> ? 1'000'000 : 20'000;
  for (const int kinds : {1, 80, count / 4}) {
    const std::vector<int> keys = random_keys(count, kinds, kinds);
    const Plain expected = counted(keys);
    const IntMap<Space> map(kinds);
    const Outcomes outcomes = tally(map, keys);
    EXPECT_EQ(outcomes.success, static_cast<int>(expected.size()));
    EXPECT_EQ(outcomes.failed, 0);
    EXPECT_FALSE(map.failed_insert());
    EXPECT_TRUE(contents(map) == expected);
  }
}

SPACE_TEST(UnorderedMap, AFullOneSaysSoAndLosesNothing) {
  for (const int hint : {0, 1000, 20'000}) {
    IntMap<Space> map(hint);
    const int capacity = map.capacity();
    const std::vector<int> first = keys_from(0, capacity <= 4096 ? capacity : capacity / 100 * 98);
    EXPECT_EQ(tally(map, first).failed, 0);
    EXPECT_FALSE(map.failed_insert());

    const Outcomes overflow = tally(map, keys_from(capacity, capacity));
    EXPECT_GT(overflow.failed, 0);
    EXPECT_TRUE(map.failed_insert());
    EXPECT_EQ(tally(map, first).existing, static_cast<int>(first.size()));
    const Plain before = contents(map);
    EXPECT_EQ(before.size(), first.size() + overflow.success);

    EXPECT_TRUE(map.rehash(2 * capacity));
    EXPECT_FALSE(map.failed_insert());
    EXPECT_TRUE(contents(map) == before);
    EXPECT_EQ(tally(map, keys_from(capacity, capacity)).success, overflow.failed);

    map.clear();
    EXPECT_EQ(map.size(), 0U);
    map.rehash(0);
    EXPECT_EQ(map.capacity(), 128U);
  }
}

SPACE_TEST(UnorderedMap, ErasedPlacesAreUsedAgainAndOtherKeysStayPut) {
  IntMap<Space> map(2000);
  Plain expected;
  for (unsigned round = 0; round < 12; ++round) {
    const std::vector<int> added = random_keys(3000, 3500, round);
    ASSERT_EQ(tally(map, added).failed, 0);
    expected = counted(added, expected);
    auto before = Kokkos::create_mirror(map);
    Kokkos::deep_copy(before, map);

    const std::vector<int> removed = random_keys(4000, 3500, 100 + round);
    int present = 0;
    for (const int key : removed) present += static_cast<int>(expected.erase(key));
    EXPECT_EQ(erase(map, removed), 0);
    EXPECT_TRUE(map.begin_erase() && map.erasable() && !map.begin_erase());
    EXPECT_EQ(erase(map, removed), present);
    EXPECT_TRUE(map.end_erase() && !map.erasable());

    ASSERT_TRUE(contents(map) == expected);
    typename IntMap<Space>::host_mirror_type after;
    after.create_copy_view(map);
    for (const auto& entry : expected) ASSERT_EQ(after.find(entry.first), before.find(entry.first));
  }
  map.begin_erase();
  EXPECT_EQ(tally(map, {1}).failed, 1);
  EXPECT_TRUE(map.failed_insert());
  map.reset_failed_insert_flag();
  EXPECT_FALSE(map.failed_insert());
}

SPACE_TEST(UnorderedMap, ConstOnesShareTheEntries) {
  typename IntMap<Space>::HostMirror host(500);
  for (int key = 0; key < 500; ++key) host.insert(key, 2 * key);
  EXPECT_TRUE(host.insert(7, -1).existing());
  IntMap<Space> map(Kokkos::view_alloc(Space(), "squares"), 500);
  Kokkos::deep_copy(map, host);

  const Kokkos::UnorderedMap<const int, int, Space> writer = map;
  const typename IntMap<Space>::const_map_type reader = writer;
  static_assert(!std::is_convertible_v<decltype(reader), IntMap<Space>>);
  static_assert(std::is_same_v<decltype(reader.value_at(0)), const int&>);
  const Kokkos::RangePolicy<Space> keys(0, 1000);
  Kokkos::parallel_for(
      keys, KOKKOS_LAMBDA(int key) {
        if (writer.exists(key)) ++writer.value_at(writer.find(key));
      });
  int right = 0;
  Kokkos::parallel_reduce(
      keys,
      KOKKOS_LAMBDA(int key, int& sum) {
        const std::uint32_t index = reader.find(key);
        if (key < 500 ? reader.value_at(index) == 2 * key + 1 : !reader.valid_at(index)) ++sum;
      },
      right);
  EXPECT_EQ(right, 1000);

  IntMap<Space> small;
  EXPECT_ERROR(Kokkos::deep_copy(small, reader), "\"squares\" of capacity 896", "capacity 128", "allocate_view");
  small.allocate_view(reader);
  EXPECT_EQ(small.size(), 0U);
  Kokkos::deep_copy(small, reader);
  EXPECT_EQ(small.size(), 500U);
  EXPECT_ERROR(IntMap<Space>(UINT32_MAX), "4294967295 keys");
}

using Triple = Kokkos::Array<int, 3>;

/// Keys count as equal whatever their last element, and many unequal ones have the same hash.
struct WeakHash {
  int kinds;
  KOKKOS_FUNCTION std::uint32_t operator()(const Triple& key) const { return key[0] % kinds; }
};
struct SameStart {
  KOKKOS_FUNCTION bool operator()(const Triple& a, const Triple& b) const { return a[0] == b[0] && a[1] == b[1]; }
};

SPACE_TEST(UnorderedMap, ASetTakesAnyKeyHashAndEquality) {
  Kokkos::UnorderedMap<Triple, void, Space, WeakHash, SameStart> set(600, WeakHash{7});
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 6000), KOKKOS_LAMBDA(int i) { set.insert(Triple{{i % 200, i % 3, i}}); });
  EXPECT_EQ(set.size(), 600U);
  set.rehash(0, false);
  auto host = Kokkos::create_mirror(set);
  Kokkos::deep_copy(host, set);
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(host.exists(Triple{{i / 4, i % 4, -1}}), i < 800 && i % 4 < 3) << i;
}

TEST(UnorderedMap, CountsTheOwnersOfValuesThatAreViews) {
  using Value = Kokkos::View<int*, Kokkos::HostSpace>;
  const Value value("value", 3);
  Kokkos::UnorderedMap<int, Value, test::SharedOrHost> map(Kokkos::view_alloc(Kokkos::SequentialHostInit), 10);
  map.insert(1, value);
  map.insert(2, value);
  map.rehash(1000);
  EXPECT_EQ(map.value_at(map.find(2)), value);
  EXPECT_EQ(value.use_count(), 3);
  {
    decltype(map) copy;
    copy.create_copy_view(map);
    EXPECT_EQ(value.use_count(), 5);
  }
  map.clear();
  EXPECT_EQ(value.use_count(), 1);
}

TEST(UnorderedMap, AKeyVisitsEverySlotOnce) {
  for (std::uint32_t hint = 0; hint < 3000; hint += 70) {
    const unsigned capacity = Kokkos::Impl::HashProbe::capacity_for("", hint);
    for (unsigned hash = 0; hash < 20; ++hash) {
      std::vector<int> visits(capacity);
      for (Kokkos::Impl::HashProbe probe(hash, capacity); probe.steps() < capacity; probe.advance()) {
        ++visits.at(probe.slot());
      }
      ASSERT_EQ(std::count(visits.begin(), visits.end(), 1), capacity);
    }
  }
}

TEST(Functional, EveryBitOfAKeyCounts) {
  const Triple zero{};
  for (int bit = 0; bit < 96; ++bit) {
    Triple key{};
    key[bit / 32] = static_cast<int>(1U << bit % 32);
    EXPECT_NE(Kokkos::pod_hash<Triple>()(key), Kokkos::pod_hash<Triple>()(zero));
    EXPECT_TRUE(Kokkos::pod_not_equal_to<Triple>()(key, zero) && Kokkos::pod_equal_to<Triple>()(key, key));
  }
  EXPECT_TRUE(Kokkos::equal_to<double>()(0.0, -0.0) && !Kokkos::pod_equal_to<double>()(0.0, -0.0));
  EXPECT_TRUE(Kokkos::less<int>()(1, 2) && Kokkos::greater<int>()(2, 1) && Kokkos::not_equal_to<int>()(1, 2));
  EXPECT_TRUE(Kokkos::less_equal<int>()(2, 2) && !Kokkos::greater_equal<int>()(1, 2));
}

}  // namespace
