// Kokkos::vector, against std::vector.
#include <Kokkos_Vector.hpp>

#include <random>

#include "support/test.hpp"

using Ints = std::vector<int>;

namespace {

template <class Vector>
Ints on_device(const Vector& vector) {
  Ints values = test::to_vector(vector.d_view);
  values.resize(vector.size());
  return values;
}

}  // namespace

SPACE_TEST(Vector, FollowsStdVector) {
  Kokkos::vector<int, Space> vector;
  Ints expected;
  std::mt19937 random(5);
  for (int step = 0; step < 200; ++step) {
    const std::size_t at = random() % (expected.size() + 1);
    if (step % 4 == 0) {
      vector.push_back(step);
      expected.push_back(step);
    } else if (step % 4 == 1) {
      const int* const first = vector.insert(vector.begin() + at, 3, step);
      EXPECT_EQ(first, vector.begin() + at);
      expected.insert(expected.begin() + at, 3, step);
    } else if (step % 4 == 2) {
      const Ints head(expected.begin(), expected.begin() + 2);
      vector.insert(vector.begin() + at, vector.begin(), vector.begin() + 2);
      expected.insert(expected.begin() + at, head.begin(), head.end());
    } else {
      vector.pop_back();
      expected.pop_back();
    }
  }
  vector.sync_device();
  EXPECT_EQ(Ints(vector.begin(), vector.end()), expected);
  EXPECT_EQ(on_device(vector), expected);
  EXPECT_FALSE(vector.is_sorted());

  std::sort(vector.begin(), vector.end());
  for (const int value : expected) EXPECT_EQ(*vector.find(value), value);
  EXPECT_TRUE(vector.find(-1) == vector.end() && vector.find(3) == vector.end() && vector.find(999) == vector.end());
  const std::size_t bound = vector.lower_bound(0, vector.size(), 100);
  EXPECT_TRUE(vector.is_sorted() && vector[bound - 1] < 100 && vector[bound] >= 100);
  EXPECT_EQ(vector.lower_bound(0, vector.size(), 999), vector.size() - 1);
}

SPACE_TEST(Vector, GrowthKeepsBothSides) {
  Kokkos::vector<int, Space> vector(2, 7);
  EXPECT_EQ(on_device(vector), (Ints{7, 7}));
  vector.reserve(20);
  EXPECT_TRUE(vector.size() == 2 && vector.span() == 22);
  vector[0] = 1;
  vector.push_back(3);
  vector.host_to_device();
  EXPECT_EQ(on_device(vector), (Ints{1, 7, 3}));

  Kokkos::deep_copy(vector.d_view, 4);
  vector.on_device();
  vector.resize(30);
  vector.push_back(5);
  EXPECT_TRUE(vector.front() == 4 && vector[29] == 0 && vector.back() == 5);

  EXPECT_ERROR(vector.resize(std::size_t(0) - 3), "cannot hold -3");
  EXPECT_ERROR(vector.insert(vector.end() + 1, 0), "size 31", "index 32");
  vector.clear();
  EXPECT_ERROR(vector.pop_back(), "empty");
}
