// Kokkos::rand, which chooses a generator's distribution by the type of the result.
#pragma once

#include <sporos/numeric/complex.hpp>
#include <sporos/numeric/half.hpp>

#include <limits>

namespace Kokkos {

namespace Impl {

template <class Generator, class T>
struct RandomInteger {
  using Result = std::conditional_t<std::is_same_v<T, char>, short, T>;

  KOKKOS_FUNCTION static constexpr Result max() {
    if constexpr (is_wide) {
      return is_signed ? T(Generator::MAX_RAND64) : T(Generator::MAX_URAND64);
    } else if constexpr (is_narrow) {
      return largest;
    } else {
      return is_signed ? T(Generator::MAX_RAND) : T(Generator::MAX_URAND);
    }
  }

  /// A type narrower than int gets its largest value too.
  KOKKOS_FUNCTION static Result draw(Generator& generator) {
    if constexpr (is_narrow) {
      return uniform(generator, largest + 1);
    } else {
      return uniform(generator);
    }
  }
  KOKKOS_FUNCTION static Result draw(Generator& generator, T range) { return uniform(generator, range); }
  KOKKOS_FUNCTION static Result draw(Generator& generator, T start, T end) { return uniform(generator, start, end); }

 private:
  static constexpr bool is_narrow = sizeof(T) < sizeof(int);
  static constexpr bool is_wide = sizeof(T) > sizeof(int);
  static constexpr bool is_signed = std::is_signed_v<T>;
  static constexpr T largest = std::numeric_limits<T>::max();

  template <class... Bounds>
  KOKKOS_FUNCTION static Result uniform(Generator& generator, Bounds... bounds) {
    if constexpr (is_wide && is_signed) {
      return generator.rand64(bounds...);
    } else if constexpr (is_wide) {
      return generator.urand64(bounds...);
    } else if constexpr (is_signed || is_narrow) {
      return static_cast<Result>(generator.rand(bounds...));
    } else {
      return generator.urand(bounds...);
    }
  }
};

template <class Generator, class T>
struct RandomReal {
  KOKKOS_FUNCTION static T max() { return T(1); }

  KOKKOS_FUNCTION static T draw(Generator& generator) { return keep_below_end(T(1), T(0), uniform(generator)); }
  KOKKOS_FUNCTION static T draw(Generator& generator, T range) { return draw(generator, T(0), range); }
  KOKKOS_FUNCTION static T draw(Generator& generator, T start, T end) {
    return keep_below_end(end, start, uniform(generator, start, end));
  }

 private:
  template <class... Bounds>
  KOKKOS_FUNCTION static T uniform(Generator& generator, Bounds... bounds) {
    if constexpr (sizeof(T) <= sizeof(float)) {
      return generator.frand(bounds...);
    } else {
      return generator.drand(static_cast<double>(bounds)...);
    }
  }

  /// Rounding to 16 bits often reaches the end of the range.
  KOKKOS_FUNCTION static T keep_below_end([[maybe_unused]] T end, [[maybe_unused]] T start, T value) {
    if constexpr (is_float16<T>) value = value == end ? Kokkos::nextafter(end, start) : value;
    return value;
  }
};

}  // namespace Impl

/// `draw(generator)`, `draw(generator, range)` and `draw(generator, start, end)` give a uniform `T`. The first goes
/// from 0 up to `max()`. Specialise it to let fill_random fill Views of a type of your own.
template <class Generator, class T>
struct rand
    : std::conditional_t<std::is_integral_v<T>, Impl::RandomInteger<Generator, T>, Impl::RandomReal<Generator, T>> {
  static_assert(Impl::is_number<T>,
                "Kokkos::rand draws integers, reals and Kokkos::complex. Specialise it for others.");
};

/// The two parts are independent, each within the same part of the bounds.
template <class Generator, class T>
struct rand<Generator, complex<T>> {
  KOKKOS_FUNCTION static complex<T> max() { return {T(1), T(1)}; }

  KOKKOS_FUNCTION static complex<T> draw(Generator& generator) { return draw(generator, max()); }
  KOKKOS_FUNCTION static complex<T> draw(Generator& generator, const complex<T>& range) {
    return draw(generator, complex<T>(), range);
  }
  KOKKOS_FUNCTION static complex<T> draw(Generator& generator, const complex<T>& start, const complex<T>& end) {
    const T real = rand<Generator, T>::draw(generator, start.real(), end.real());
    return {real, rand<Generator, T>::draw(generator, start.imag(), end.imag())};
  }
};

}  // namespace Kokkos
