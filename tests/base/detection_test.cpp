// The detection idiom.
#include <Kokkos_DetectionIdiom.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace {
template <class T>
using Element = typename T::value_type;
using Integers = std::vector<int>;
}  // namespace

TEST(Detection, TellsValidExpressionsFromInvalidOnes) {
  testing::StaticAssertTypeEq<Kokkos::is_detected<Element, Integers>, std::true_type>();
  testing::StaticAssertTypeEq<Kokkos::is_detected<Element, int>, std::false_type>();
  testing::StaticAssertTypeEq<Kokkos::detected_t<Element, Integers>, int>();
  testing::StaticAssertTypeEq<Kokkos::detected_t<Element, int>, Kokkos::nonesuch>();
  testing::StaticAssertTypeEq<Kokkos::detected_or_t<char, Element, int>, char>();
  EXPECT_TRUE((Kokkos::is_detected_exact_v<int, Element, Integers>));
  EXPECT_FALSE((Kokkos::is_detected_exact_v<long, Element, Integers>));
  EXPECT_TRUE((Kokkos::is_detected_convertible_v<long, Element, Integers>));
  EXPECT_FALSE((Kokkos::is_detected_convertible_v<long, Element, int>));
  EXPECT_FALSE(std::is_destructible_v<Kokkos::nonesuch> || std::is_aggregate_v<Kokkos::nonesuch>);
}
