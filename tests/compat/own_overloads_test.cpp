// A library's own patterns over a count, as in YAKL, are chosen even where a functor's type leads to Kokkos's too.
#include "support/test.hpp"

namespace library {

template <class Integer>
using IfInteger = std::enable_if_t<std::is_integral_v<Integer>, Integer>;

template <class Integer, class Functor>
IfInteger<Integer> parallel_for(Integer count, const Functor& /*functor*/) {
  return count;
}
template <class Integer, class Functor>
IfInteger<Integer> parallel_for(const std::string& /*label*/, Integer count, const Functor& /*functor*/) {
  return count;
}
template <class Integer, class Functor, class... Results>
IfInteger<Integer> parallel_reduce(Integer count, const Functor& /*functor*/, Results&&... /*results*/) {
  return count;
}
template <class Integer, class Functor, class... Total>
IfInteger<Integer> parallel_scan(Integer count, const Functor& /*functor*/, Total&&... /*total*/) {
  return count;
}

/// nvcc gives a lambda such a type: its template arguments are those of the captures.
template <class Captured>
struct Closure {};

TEST(OwnOverloads, WinOverOursForACount) {
  const Closure<Kokkos::View<int*>> closure;
  int sum = 0;
  EXPECT_EQ(parallel_for(3, closure), 3);
  EXPECT_EQ(parallel_for("label", 4L, closure), 4);
  EXPECT_EQ(parallel_reduce(5, closure, sum), 5);
  EXPECT_EQ(parallel_scan(6, closure), 6);
}

}  // namespace library
