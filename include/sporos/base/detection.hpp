// The detection idiom of the Library Fundamentals TS: asking whether an expression is valid.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

/// What detected_t gives when nothing is detected. No object of it can exist.
struct nonesuch : private Impl::TypeList<> {  // The private base keeps it from being an aggregate.
  ~nonesuch() = delete;
  nonesuch(const nonesuch&) = delete;
  void operator=(const nonesuch&) = delete;
};

/// std::true_type if `Expression<Args...>` is a type, else std::false_type.
template <template <class...> class Expression, class... Args>
using is_detected = std::bool_constant<Impl::Detect<void, void, Expression, Args...>::value>;

/// `Expression<Args...>` where that is a type, else `Fallback`.
template <class Fallback, template <class...> class Expression, class... Args>
using detected_or_t = typename Impl::Detect<void, Fallback, Expression, Args...>::type;

/// `Expression<Args...>` where that is a type, else nonesuch.
template <template <class...> class Expression, class... Args>
using detected_t = typename Impl::Detect<void, nonesuch, Expression, Args...>::type;

/// Whether `Expression<Args...>` is `Expected`.
template <class Expected, template <class...> class Expression, class... Args>
using is_detected_exact = std::is_same<Expected, detected_t<Expression, Args...>>;

/// Whether `Expression<Args...>` converts to `To`.
template <class To, template <class...> class Expression, class... Args>
using is_detected_convertible = std::is_convertible<detected_t<Expression, Args...>, To>;

template <template <class...> class Expression, class... Args>
inline constexpr bool is_detected_v = is_detected<Expression, Args...>::value;

template <class Expected, template <class...> class Expression, class... Args>
inline constexpr bool is_detected_exact_v = is_detected_exact<Expected, Expression, Args...>::value;

template <class To, template <class...> class Expression, class... Args>
inline constexpr bool is_detected_convertible_v = is_detected_convertible<To, Expression, Args...>::value;

}  // namespace Kokkos
