// Finds out whether a body joins its terms to the running value, as its reduction does, or replaces that value.
//
// The body is started from a number so large, or so far below 0, that the reduction lets no term move it much. A body
// that fits leaves it about there. This runs a body more than once, so an Observer asks for it only in a child process.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/reduce/combined.hpp>

#include <cmath>
#include <limits>

/// Stands before the statement that runs a body over `value`. The last argument is a callable that turns the thread's
/// own TrialTally into the one that the Observer gets.
#define SPOROS_TRY_RUNNING_VALUE(reduction, value, ...) \
  SPOROS_IF_OBSERVED(for (::Kokkos::Impl::RunningValueTrial trial(reduction, value); trial.next(__VA_ARGS__);))

#if SPOROS_IS_OBSERVED
namespace Kokkos::Impl {

/// Shorter integers have no room for a huge value.
template <class T>
inline constexpr bool has_huge_values = std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) >= 4);
template <class Positions, class... T>
inline constexpr bool has_huge_values<Parts<Positions, T...>> = (has_huge_values<T> || ...);

/// Calls `visit` with the numbers that stand at the same place in values of one type.
template <class Visit, class T, class... Same>
void for_each_number([[maybe_unused]] const Visit& visit, [[maybe_unused]] T& value, [[maybe_unused]] Same&... others) {
  if constexpr (has_huge_values<T>) visit(value, others...);
}
template <class Visit, std::size_t... I, class... T, class... Same>
void for_each_number(const Visit& visit, Parts<std::index_sequence<I...>, T...>& value, Same&... others) {
  const auto visit_part = [&](auto position) {
    constexpr std::size_t k = decltype(position)::value;
    Impl::for_each_number(visit, part<k>(value), part<k>(others)...);
  };
  (visit_part(std::integral_constant<std::size_t, I>()), ...);
}

template <class R, class T>
class RunningValueTrial {
 public:
  RunningValueTrial(const R& reduction, T& value) : m_reduction(reduction), m_value(value) {
    if (has_huge_values<T> && on_gpu() && observer != nullptr && observer->wants_running_value_tried()) m_runs_left = 3;
  }

  /// Whether to run the body: from a huge value, from a hugely negative one, and last from the identity.
  template <class Tally>
  bool next([[maybe_unused]] const Tally& tally) {
    if constexpr (has_huge_values<T>) {
      if (m_is_trying) judge();
      if (m_is_trying && m_runs_left == 1) observer->running_value_tried(tally(m_own));
      m_is_trying = m_runs_left > 1;
      if (m_is_trying) m_value = start(m_runs_left == 2);
    }
    return m_runs_left-- > 0;
  }

 private:
  static constexpr int small_term = 3;

  /// An integer ends in the bits 01, so that no bitwise operation with small_term looks like a sum or a comparison.
  T start(bool is_negative) const {
    T value = Impl::identity(m_reduction);
    const auto make_huge = [&](auto& number) {
      using Limits = std::numeric_limits<Bare<decltype(number)>>;
      number = (is_negative && Limits::is_signed ? Limits::lowest() : Limits::max()) / 4;
      if constexpr (Limits::is_integer) number = (number >> 2) * 4 + 1;
    };
    Impl::for_each_number(make_huge, value);
    return value;
  }

  void judge() {
    T before = start(m_runs_left == 1);
    T term = Impl::identity(m_reduction);
    Impl::for_each_number([](auto& number) { number = small_term; }, term);
    T joined_to_term = Impl::joined(m_reduction, before, term);
    T two_terms = Impl::joined(m_reduction, term, term);
    const auto look = [this](auto& after, auto& huge, auto& joined_huge, auto& twice) {
      const bool stays_huge = joined_huge == huge || joined_huge == huge + small_term;
      if (stays_huge && after != huge) this->note(after, huge, twice != small_term);
    };
    Impl::for_each_number(look, m_value, before, joined_to_term, two_terms);
    m_value = Impl::identity(m_reduction);
  }

  template <class Number>
  void note(Number after, Number huge, bool is_sum) {
    constexpr bool is_real = std::is_floating_point_v<Number>;
    const long double ratio = static_cast<long double>(after) / static_cast<long double>(huge);
    const bool is_replaced = is_real ? std::isfinite(ratio) && std::abs(ratio - 1) > 1e-3L : std::abs(ratio) < 1e-3L;
    if (!is_real && !is_replaced) m_own.kept_integer = 1 - m_own.replaced_integer;
    if (!is_replaced) return;
    (is_real ? m_own.replaced_real : m_own.replaced_integer) = 1;
    m_own.kept_integer = 0;
    m_own += {0, 0, 0, is_real && is_sum, static_cast<double>(after), static_cast<double>(after)};
  }

  const R& m_reduction;
  T& m_value;
  int m_runs_left = 1;
  bool m_is_trying = false;
  TrialTally m_own;
};

/// A kernel makes many nested reductions, so each is judged by itself. The group's first member speaks for it.
template <class Group>
TrialTally tally_of_group(const Group& group, const TrialTally& own) {
  const TrialTally all = group.reduce(Reduction<TrialTally>(), own);
  if (group.rank() != 0) return {};
  return all.is_replaced() ? all : TrialTally{0, 0, all.kept_integer};
}

}  // namespace Kokkos::Impl
#endif
