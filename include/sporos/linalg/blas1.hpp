// Operations on vectors, which are Views of any rank. Each is a small function of elements, which one loop or one sum
// applies at any level.
#pragma once

#include <sporos/linalg/checks.hpp>
#include <sporos/linalg/elementwise.hpp>
#include <sporos/linalg/levels.hpp>
#include <sporos/numeric/bits.hpp>
#include <sporos/numeric/fast_math.hpp>

namespace Kokkos::Impl::Linalg {

template <class T>
struct Times {
  T alpha;
  KOKKOS_FUNCTION T operator()(const T& x) const { return alpha * x; }
};

template <class T>
struct PlusTimes {
  T alpha;
  KOKKOS_FUNCTION T operator()(const T& y, const T& x) const { return y + alpha * x; }
};

struct ConjugateTimes {
  template <class X, class Y>
  KOKKOS_FUNCTION auto operator()(const X& x, const Y& y) const {
    return conjugate(x) * y;
  }
};

/// The type of a dot product.
template <class X, class Y>
using ProductOf = decltype(std::declval<ScalarOf<X>>() * std::declval<ScalarOf<Y>>());

/// "Adds" by keeping the larger, or a NaN, which the Max reducer would pass over.
template <class Real>
struct Largest {
  Real value = 0;
  KOKKOS_FUNCTION void operator+=(const Largest& other) {
    if constexpr (compiler_assumes_finite && (std::is_same_v<Real, float> || std::is_same_v<Real, double>)) {
      // No comparison with a NaN can be trusted then. As integers, magnitudes keep their order and a NaN is above all.
      using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
      if (Kokkos::bit_cast<Bits>(other.value) > Kokkos::bit_cast<Bits>(value)) value = other.value;
    } else {
      if (is_nan(other.value) || (!is_nan(value) && other.value > value)) value = other.value;
    }
  }
};

template <class Sum>
struct Magnitude {
  template <class T>
  KOKKOS_FUNCTION Sum operator()(const T& x) const {
    return Sum{Kokkos::abs(x)};
  }
};

template <class T>
KOKKOS_FUNCTION RealOf<T> squared_magnitude(const T& x) {
  if constexpr (is_complex<T>) {
    return x.real() * x.real() + x.imag() * x.imag();
  } else {
    return x * x;
  }
}

/// `scale * x`, which -ffast-math cannot regroup with a later square into `scale * scale`.
template <class T>
KOKKOS_FUNCTION T scaled_first(RealOf<T> scale, const T& x) {
  if constexpr (is_complex<T>) {
    return {opaque(scale * x.real()), opaque(scale * x.imag())};
  } else {
    return opaque(scale * x);
  }
}

struct Square {
  template <class T>
  KOKKOS_FUNCTION RealOf<T> operator()(const T& x) const {
    return squared_magnitude(x);
  }
};

/// Squares overflow or vanish long before a norm does. Then a second pass scales the elements, by a power of two.
template <class Real>
class ScaledSquare {
  static_assert(std::is_floating_point_v<Real>, "norm2 takes real or complex floating-point numbers.");

 public:
  /// Chooses the scale from the sum of the unscaled squares.
  KOKKOS_FUNCTION explicit ScaledSquare(Real sum) {
    constexpr Real least = Experimental::norm_min_v<Real>;
    constexpr Real epsilon = Experimental::epsilon_v<Real>;
    if (!is_finite(sum)) {
      m_scale = Kokkos::sqrt(least) * epsilon;
    } else if (sum < least / epsilon) {
      m_scale = 1 / (Kokkos::sqrt(least) * epsilon);
    }
  }

  KOKKOS_FUNCTION bool is_needed() const { return m_scale != 1; }
  KOKKOS_FUNCTION Real scale() const { return m_scale; }

  template <class T>
  KOKKOS_FUNCTION Real operator()(const T& x) const {
    return squared_magnitude(scaled_first(m_scale, x));
  }

  KOKKOS_FUNCTION Real norm_from(Real scaled_sum) const { return opaque(Kokkos::sqrt(scaled_sum)) / m_scale; }

 private:
  Real m_scale = 1;
};

/// The sum of `term` over the elements of one View, on a device.
template <class Space, class Term, class X>
auto sum_over(const char* label, const Space& instance, const Term& term, const X& x) {
  check_operands<Space>(true, label, x);
  return sum_elements(label, instance, term, x);
}

/// The same inside a kernel.
template <class Executor, class Term, class X>
KOKKOS_FUNCTION auto sum_over(const Executor& executor, const Term& term, const X& x) {
  const auto elements = input_elements(x);
  return sum_of(executor, elements.size, [&](Index i) { return term(elements[i]); });
}

}  // namespace Kokkos::Impl::Linalg

namespace sporos::linalg {

/// x = alpha x.
template <class Space, class X, detail::IfSpace<Space> = 0>
void scal(const Space& instance, const detail::ScalarOf<X>& alpha, const X& x) {
  detail::check_operands<Space>(true, "scal", x);
  detail::update_elements("sporos::linalg::scal", instance, detail::Times<detail::ScalarOf<X>>{alpha}, x);
}
template <class Executor, class X, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION void scal(const Executor& executor, detail::ScalarOf<X> alpha, const X& x) {
  const auto xs = detail::output_elements(x);
  detail::for_each(executor, xs.size, [&](std::int64_t i) { xs[i] *= alpha; });
}
SPOROS_INSTANCE_IS_OPTIONAL(scal);

/// y = y + alpha x.
template <class Space, class X, class Y, detail::IfSpace<Space> = 0>
void axpy(const Space& instance, const detail::ScalarOf<Y>& alpha, const X& x, const Y& y) {
  detail::check_operands<Space>(detail::have_same_extents(x, y), "axpy needs x and y with the same extents", x, y);
  if (!detail::are_same_elements(x, y)) detail::check_apart("axpy", y, x);
  detail::update_elements("sporos::linalg::axpy", instance, detail::PlusTimes<detail::ScalarOf<Y>>{alpha}, y, x);
}
template <class Executor, class X, class Y, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION void axpy(const Executor& executor, detail::ScalarOf<Y> alpha, const X& x, const Y& y) {
  detail::assert_shapes(detail::have_same_extents(x, y), "axpy needs x and y with the same extents", x, y);
  const auto xs = detail::input_elements(x);
  const auto ys = detail::output_elements(y);
  detail::for_each(executor, xs.size, [&](std::int64_t i) { ys[i] += alpha * xs[i]; });
}
SPOROS_INSTANCE_IS_OPTIONAL(axpy);

/// The sum of conj(x(i)) y(i).
template <class Space, class X, class Y, detail::IfSpace<Space> = 0>
detail::ProductOf<X, Y> dot(const Space& instance, const X& x, const Y& y) {
  detail::check_operands<Space>(detail::have_same_extents(x, y), "dot needs x and y with the same extents", x, y);
  return detail::sum_elements("sporos::linalg::dot", instance, detail::ConjugateTimes(), x, y);
}
template <class Executor, class X, class Y, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION detail::ProductOf<X, Y> dot(const Executor& executor, const X& x, const Y& y) {
  detail::assert_shapes(detail::have_same_extents(x, y), "dot needs x and y with the same extents", x, y);
  const auto xs = detail::input_elements(x);
  const auto ys = detail::input_elements(y);
  return detail::sum_of(executor, xs.size, [&](std::int64_t i) { return detail::conjugate(xs[i]) * ys[i]; });
}
SPOROS_INSTANCE_IS_OPTIONAL(dot);

/// The sum of |x(i)|.
template <class Space, class X, detail::IfSpace<Space> = 0>
detail::NormOf<X> norm1(const Space& instance, const X& x) {
  return detail::sum_over("sporos::linalg::norm1", instance, detail::Magnitude<detail::NormOf<X>>(), x);
}
template <class Executor, class X, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION detail::NormOf<X> norm1(const Executor& executor, const X& x) {
  return detail::sum_over(executor, detail::Magnitude<detail::NormOf<X>>(), x);
}
SPOROS_INSTANCE_IS_OPTIONAL(norm1);

/// The Euclidean norm. It overflows or vanishes only if the result itself must.
template <class Space, class X, detail::IfSpace<Space> = 0>
detail::NormOf<X> norm2(const Space& instance, const X& x) {
  const auto sum = detail::sum_over("sporos::linalg::norm2", instance, detail::Square(), x);
  const detail::ScaledSquare<detail::NormOf<X>> scaled(sum);
  if (!scaled.is_needed()) return Kokkos::sqrt(sum);
  return scaled.norm_from(detail::sum_over("sporos::linalg::norm2", instance, scaled, x));
}
template <class Executor, class X, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION detail::NormOf<X> norm2(const Executor& executor, const X& x) {
  const auto sum = detail::sum_over(executor, detail::Square(), x);
  const detail::ScaledSquare<detail::NormOf<X>> scaled(sum);
  if (!scaled.is_needed()) return Kokkos::sqrt(sum);
  return scaled.norm_from(detail::sum_over(executor, scaled, x));
}
SPOROS_INSTANCE_IS_OPTIONAL(norm2);

/// The largest |x(i)|, or NaN if there is one.
template <class Space, class X, detail::IfSpace<Space> = 0>
detail::NormOf<X> norm_inf(const Space& instance, const X& x) {
  return detail::sum_over("sporos::linalg::norm_inf", instance, detail::Magnitude<detail::Largest<detail::NormOf<X>>>(),
                          x)
      .value;
}
template <class Executor, class X, detail::IfNested<Executor> = 0>
KOKKOS_FUNCTION detail::NormOf<X> norm_inf(const Executor& executor, const X& x) {
  return detail::sum_over(executor, detail::Magnitude<detail::Largest<detail::NormOf<X>>>(), x).value;
}
SPOROS_INSTANCE_IS_OPTIONAL(norm_inf);

}  // namespace sporos::linalg
