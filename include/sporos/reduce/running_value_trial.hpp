// Finds out whether a body joins its terms to the running value, as its reduction does, or replaces that value.
//
// The body is started from a number so large, or so far below 0, that the reduction lets no term move it much. A body
// that fits leaves it about there. This runs a body more than once, so an Observer asks for it only in a child process.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/reduce/combined.hpp>

#include <cmath>
#include <limits>

/// Stands before the statement that runs a body over `value`. `tally(own)` says what the thread's own TrialTally counts
/// for.
#define SPOROS_TRY_RUNNING_VALUE(reduction, value, ...) \
  SPOROS_IF_OBSERVED(for (::Kokkos::Impl::RunningValueTrial trial(reduction, value); trial.next(__VA_ARGS__);))

#if SPOROS_IS_OBSERVED
namespace Kokkos::Impl {

/// Shorter integers have no room for a huge value.
template <class T>
inline constexpr bool has_huge_values = std::is_floating_point_v<T> || (std::is_integral_v<T> && sizeof(T) >= 4);
template <class Positions, class... T>
inline constexpr bool has_huge_values<Parts<Positions, T...>> = (has_huge_values<T> || ...);

/// Calls `visit` with the numbers that stand at the same place in three values.
template <class T, class Visit>
void for_each_number([[maybe_unused]] T& a, [[maybe_unused]] T& b, [[maybe_unused]] T& c, const Visit& visit) {
  if constexpr (has_huge_values<T>) visit(a, b, c);
}
template <std::size_t... I, class... T, class Visit>
void for_each_number(Parts<std::index_sequence<I...>, T...>& a, Parts<std::index_sequence<I...>, T...>& b,
                     Parts<std::index_sequence<I...>, T...>& c, const Visit& visit) {
  (Impl::for_each_number(part<I>(a), part<I>(b), part<I>(c), visit), ...);
}

template <class R, class T>
class RunningValueTrial {
 public:
  RunningValueTrial(const R& reduction, T& value) : m_reduction(reduction), m_value(value) {
    if (has_huge_values<T> && on_gpu() && observer != nullptr && observer->wants_running_value_tried()) m_runs_left = 3;
  }

  /// Whether to run the body: from a huge value, from a hugely negative one, and last in earnest.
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
    Impl::for_each_number(value, value, value, [&](auto& number, auto&, auto&) {
      using Limits = std::numeric_limits<Bare<decltype(number)>>;
      number = (is_negative && Limits::is_signed ? Limits::lowest() : Limits::max()) / 4;
      if constexpr (Limits::is_integer) number = (number >> 2) * 4 + 1;
    });
    return value;
  }

  void judge() {
    T before = start(m_runs_left == 1);
    T term = Impl::identity(m_reduction);
    Impl::for_each_number(term, term, term, [](auto& number, auto&, auto&) { number = small_term; });
    T joined_to_term = Impl::joined(m_reduction, before, term);
    Impl::for_each_number(m_value, before, joined_to_term, [this](auto& after, auto& huge, auto& joined_huge) {
      const bool stays_huge = joined_huge == huge || joined_huge == huge + small_term;
      if (stays_huge && after != huge) this->note(after, huge);
    });
    m_value = Impl::identity(m_reduction);
  }

  /// `found = 1` makes a sum a logical or, which is let pass.
  template <class Number>
  void note(Number after, Number huge) {
    const long double ratio = static_cast<long double>(after) / static_cast<long double>(huge);
    if constexpr (std::is_integral_v<Number>) {
      if (after != 1) (std::abs(ratio) > 1e-3L ? m_own.kept_integer : m_own.replaced_integer) = 1;
      if (m_own.replaced_integer == 1) m_own.kept_integer = 0;
    } else if (std::isfinite(after) && std::abs(ratio - 1) > 1e-3L) {
      m_own.replaced_real = 1;
    }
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
  return all.shows_misfit() ? all : TrialTally{0, 0, all.kept_integer};
}

}  // namespace Kokkos::Impl
#endif
