// `single` from the host.
#include "support/test.hpp"

namespace once {

struct Triple {};

template <class Space>
struct Work {
  Kokkos::View<int, Space> count;

  KOKKOS_FUNCTION void operator()() const { Kokkos::atomic_inc(&count()); }
  KOKKOS_FUNCTION void operator()(Triple) const { count() *= 3; }
  KOKKOS_FUNCTION void operator()(int& result) const { result = count(); }
  KOKKOS_FUNCTION void operator()(Triple, int& whole, double& half) const {
    whole = 3 * count();
    half = 1.5 * count();
  }
};

SPACE_TEST(Single, RunsOnceWithItsTagAndResults) {
  const Work<Space> work{Kokkos::View<int, Space>("count")};
  const Kokkos::SinglePolicy plain{Space()};
  const Kokkos::SinglePolicy<Triple, Space> tagged;
  static_assert(std::is_same_v<typename decltype(plain)::execution_space, Space>);
  Kokkos::single(plain, work);
  Kokkos::single("triple", tagged, work);

  int whole = -1;
  Kokkos::single(std::string("read"), plain, work, whole);
  EXPECT_EQ(whole, 3);

  double half = -1;
  Kokkos::single(tagged, work, whole, half);
  EXPECT_EQ(whole, 9);
  EXPECT_EQ(half, 4.5);

  const Kokkos::View<int, Space> in_place("in place");
  Kokkos::single(plain, work, in_place);
  EXPECT_EQ(test::on_host(in_place)(), 3);
}

TEST(Single, NeedsNoPolicy) {
  const Work<Kokkos::DefaultExecutionSpace> work{Kokkos::View<int, Kokkos::DefaultExecutionSpace>("count")};
  Kokkos::single(work);
  Kokkos::single("again", work);
  Kokkos::single(Kokkos::SinglePolicy(), work);
  int first = 0;
  int second = 0;
  Kokkos::single(work, first);
  Kokkos::single("read", work, second);
  EXPECT_EQ(first, 3);
  EXPECT_EQ(second, 3);
}

}  // namespace once
