// The few parallel steps that most algorithms come down to.
#pragma once

#include <sporos/algorithms/std/range.hpp>
#include <sporos/algorithms/std/sequences.hpp>

namespace Kokkos::Impl::Std {

template <class To, class From>
struct AssignKernel {
  To to;
  From from;

  KOKKOS_FUNCTION void operator()(Index i) const { to[i] = from[i]; }
};

/// `to[i] = from[i]`, in any order.
template <class On, class To, class From>
KOKKOS_FUNCTION void assign(const On& on, Index count, To to, From from) {
  on.for_each(count, AssignKernel<To, From>{to, from});
}

template <class Flags>
struct FirstWhereKernel {
  using value_type = Index;
  Flags flags;
  Index none;

  KOKKOS_FUNCTION void init(Index& first) const { first = none; }
  KOKKOS_FUNCTION void join(Index& first, const Index& other) const { first = min_of(first, other); }

  /// A GPU thread does not skip what lies past its first match: its loads would have to wait for one another.
  KOKKOS_FUNCTION void operator()(Index i, Index& first) const {
    if ((on_gpu() || i < first) && flags[i]) join(first, i);
  }
};

/// The first `i` in [0, count) for which `flags[i]` holds, else `count`. It looks through ever larger windows, so an
/// early match costs little, and no match costs only a few more launches.
template <class On, class Flags>
KOKKOS_FUNCTION Index first_where(const On& on, Index count, Flags flags) {
  constexpr Index growth = 8;
  Index begin = 0;
  for (Index window = On::first_window; begin < count; window *= growth) {
    const Index end = min_of(begin + window, count);
    const Index found = on.reduce(begin, end, FirstWhereKernel<Flags>{flags, count});
    if (found < count) return found;
    begin = end;
  }
  return count;
}

/// The first element for which `related(element, next)` holds, else the end.
template <class On, class It, class Relation>
KOKKOS_FUNCTION It first_pair_where(const On& on, Range<It> range, Relation related) {
  const Index pairs = range.size - 1;
  const Index found = Std::first_where(on, pairs, Std::zipped(related, range.first, range.first + 1));
  return found < pairs ? range.first + found : range.last();
}

template <class To, class From, class Flags>
struct SelectKernel {
  using value_type = Index;
  To to;
  Index room;
  From from;
  Flags flags;

  KOKKOS_FUNCTION void operator()(Index i, Index& selected, bool is_final) const {
    if (!flags[i]) return;
    if (is_final && selected < room) to[selected] = from[i];
    ++selected;
  }
};

/// Assigns to `to`, in order, the `from[i]` for which `flags[i]` holds, and counts them. It writes at most `room`.
template <class On, class To, class From, class Flags>
KOKKOS_FUNCTION Index select(const On& on, Index count, To to, Index room, From from, Flags flags) {
  return on.scan(count, SelectKernel<To, From, Flags>{to, room, from, flags});
}

}  // namespace Kokkos::Impl::Std
