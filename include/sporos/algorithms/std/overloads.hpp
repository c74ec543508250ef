// The one way from an algorithm's public overloads to its one definition, `Std::name(executor, range, rest...)`.
#pragma once

#include <sporos/algorithms/std/executor.hpp>
#include <sporos/algorithms/std/range.hpp>

namespace Kokkos::Impl::Std {

// A form says how an algorithm's arguments begin. It turns those into Ranges, and passes on the others as they are.

template <class First>
using IfView = std::enable_if_t<is_view_v<First>, int>;
template <class First>
using IfIterator = std::enable_if_t<!is_view_v<First>, int>;

/// (view) or (first, last).
template <class Algorithm>
struct OneRange {
  template <class On, class V, class... Rest, IfView<V> = 0>
  KOKKOS_FUNCTION static auto run(const On& on, const V& view, const Rest&... rest) {
    return Algorithm::run(on, Std::range_from(on, view), rest...);
  }

  template <class On, class It, class Last, class... Rest, IfIterator<It> = 0>
  KOKKOS_FUNCTION static auto run(const On& on, const It& first, const Last& last, const Rest&... rest) {
    return Algorithm::run(on, Std::range_between(on, first, last), rest...);
  }
};

/// (view, view) or (first, last, first, last).
template <class Algorithm>
struct TwoRanges {
  template <class On, class A, class B, class... Rest, IfView<A> = 0>
  KOKKOS_FUNCTION static auto run(const On& on, const A& a, const B& b, const Rest&... rest) {
    return Algorithm::run(on, Std::range_from(on, a), Std::range_from(on, b), rest...);
  }

  template <class On, class A, class LastA, class B, class LastB, class... Rest, IfIterator<A> = 0>
  KOKKOS_FUNCTION static auto run(const On& on, const A& a, const LastA& last_a, const B& b, const LastB& last_b,
                                  const Rest&... rest) {
    return Algorithm::run(on, Std::range_between(on, a, last_a), Std::range_between(on, b, last_b), rest...);
  }
};

/// As TwoRanges, or (first, last, first), where the second range is as long as the first.
template <class Algorithm>
struct PairedRanges {
  template <class On, class... Args>
  KOKKOS_FUNCTION static auto run(const On& on, const Args&... args) {
    if constexpr ((0 + ... + int(is_view_iterator<Args>)) == 3) {
      return run_with_open_end(on, args...);
    } else {
      return TwoRanges<Algorithm>::run(on, args...);
    }
  }

  template <class On, class A, class LastA, class B, class... Rest>
  KOKKOS_FUNCTION static auto run_with_open_end(const On& on, A first, LastA last, B b, const Rest&... rest) {
    const Range<A> a = Std::range_between(on, first, last);
    return Algorithm::run(on, a, Range<B>{Std::starting_at(on, b, a.size), a.size}, rest...);
  }
};

/// (view, count) or (first, count). As in the standard library, a negative count is 0.
template <class Algorithm>
struct CountedRange {
  template <class On, class Place, class Count, class... Rest>
  KOKKOS_FUNCTION static auto run(const On& on, const Place& place, const Count& count, const Rest&... rest) {
    const Index size = max_of(static_cast<Index>(count), 0);
    auto first = Std::starting_at(on, place, size);
    return Algorithm::run(on, Range<decltype(first)>{first, size}, rest...);
  }
};

/// (view, middle) or (first, middle, last). The algorithm gets the range, and the length of its first part.
template <class Algorithm>
struct SplitRange {
  template <class On, class V, class Middle, class... Rest, IfView<V> = 0>
  KOKKOS_FUNCTION static auto run(const On& on, const V& view, const Middle& middle, const Rest&... rest) {
    const auto range = Std::range_from(on, view);
    const auto split = static_cast<Index>(middle);
    if (split < 0 || split > range.size) {
      on.refuse("An algorithm's middle position must lie between 0 and the View's extent.", "the middle is at ", split,
                ", but ", view, " has ", range.size, " element(s)");
    }
    return Algorithm::run(on, range, split, rest...);
  }

  template <class On, class It, class Middle, class Last, class... Rest, IfIterator<It> = 0>
  KOKKOS_FUNCTION static auto run(const On& on, const It& first, const Middle& middle, const Last& last,
                                  const Rest&... rest) {
    const Index split = Std::range_between(on, first, middle).size;
    return Algorithm::run(on, Range<It>{first, split + Std::range_between(on, middle, last).size}, split, rest...);
  }
};

template <class Form, class On, class... Args>
KOKKOS_FUNCTION auto execute(const On& on, const Args&... args) {
  on.start();
  if constexpr (std::is_void_v<decltype(Form::run(on, args...))>) {
    Form::run(on, args...);
    on.finish();
  } else {
    auto result = Form::run(on, args...);
    on.finish();
    return result;
  }
}

template <class Team>
using IfTeam = std::enable_if_t<is_team_handle_v<Team>, int>;

}  // namespace Kokkos::Impl::Std

/// Within namespace Kokkos, publishes Impl::Std::name as Experimental::name for (label, space), (space) and (team).
/// A team passes values, because a kernel cannot refer to a host's constant.
#define SPOROS_STD_ALGORITHM(name, Form)                                                                               \
  namespace Impl::Std {                                                                                                \
  struct name##_definition {                                                                                           \
    template <class... Args>                                                                                           \
    KOKKOS_FUNCTION static auto run(const Args&... args) {                                                             \
      return Std::name(args...);                                                                                       \
    }                                                                                                                  \
  };                                                                                                                   \
  using name##_form = Form<name##_definition>;                                                                         \
  }                                                                                                                    \
  namespace Experimental {                                                                                             \
  template <class Space, class... Args, Kokkos::Impl::IfExecutionSpace<Space> = 0>                                     \
  auto name(Kokkos::Impl::Label label, const Space& space, const Args&... args) {                                      \
    const Kokkos::Impl::Std::OnSpace<typename Space::execution_space> on{#name, label.c_str(), space};                 \
    return Kokkos::Impl::Std::execute<Kokkos::Impl::Std::name##_form>(on, args...);                                    \
  }                                                                                                                    \
  template <class Space, class First, class... Args, Kokkos::Impl::IfExecutionSpace<Space> = 0>                        \
  auto name(const Space& space, const First& first, const Args&... args) {                                             \
    const char* const label =                                                                                          \
        is_view_v<First> ? "Kokkos::" #name "_view_api_default" : "Kokkos::" #name "_iterator_api_default";            \
    return Experimental::name(label, space, first, args...);                                                           \
  }                                                                                                                    \
  template <class Team, class... Args, Kokkos::Impl::Std::IfTeam<Team> = 0>                                            \
  KOKKOS_FUNCTION auto name(const Team& team, Args... args) {                                                          \
    return Kokkos::Impl::Std::execute<Kokkos::Impl::Std::name##_form>(Kokkos::Impl::Std::OnTeam<Team>{team}, args...); \
  }                                                                                                                    \
  }                                                                                                                    \
  static_assert(true, "takes a semicolon")
