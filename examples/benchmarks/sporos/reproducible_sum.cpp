// A large dot product, summed plainly and reproducibly.
#include <sporos/reproducible_sum.hpp>

#include "../views.hpp"

namespace bench {
namespace {

/// The terms have random signs and span 2^Spread. The second half cancels the first, all but one term of 1.
template <class Reducer, int Spread>
void dot(State& state) {
  using T = typename Reducer::result_view_type::value_type;
  const int half = large / 2;
  const auto x = filled<Kokkos::View<T*>>(1, large + 1);
  const auto y = filled<Kokkos::View<T*>>(1, large + 1);
  Kokkos::parallel_for(
      half, KOKKOS_LAMBDA(int i) {
        x(i) = x(half + i) = static_cast<T>(scrambled(i) * Kokkos::exp2(-Spread * scrambled(half + i)));
        y(i) = static_cast<T>(scrambled(2 * half + i) - 0.5);
        y(half + i) = -y(i);
      });
  const auto body = KOKKOS_LAMBDA(int i, typename Reducer::value_type& sum) { sum += x(i) * y(i); };
  T result = 0;
  measure(state, [&] { Kokkos::parallel_reduce(x.size(), body, Reducer(result)); });
  const bool is_plain = std::is_same_v<typename Reducer::value_type, T>;
  expect(state, result, 1, is_plain ? Kokkos::Experimental::epsilon_v<T> * large : 0);
}

const auto cases = {
    add("dot/double/plain", dot<Kokkos::Sum<double>, 0>),
    add("dot/double/reproducible", dot<sporos::ReproducibleSum<double>, 0>),
    add("dot/double/reproducible_wide_range", dot<sporos::ReproducibleSum<double>, 200>),
    add("dot/float/plain", dot<Kokkos::Sum<float>, 0>),
    add("dot/float/reproducible", dot<sporos::ReproducibleSum<float>, 0>),
};

}  // namespace
}  // namespace bench
