// parallel_for, parallel_reduce, parallel_scan and single inside a team's kernel.
#pragma once

#include <sporos/dispatch/signature.hpp>
#include <sporos/dispatch/team_member.hpp>
#include <sporos/policy/range.hpp>
#include <sporos/reduce/result.hpp>
#include <sporos/reduce/running_value_trial.hpp>

namespace Kokkos {

namespace Impl {

template <class Range>
using IfNested = std::enable_if_t<std::is_base_of_v<NestedPolicy, Range>, int>;

/// A team's RangePolicy holds a nested range, and the others are one.
template <class Range>
KOKKOS_FORCEINLINE_FUNCTION const Range& nested_range(const Range& range) {
  return range;  // NOLINT(bugprone-return-const-ref-from-parameter): the caller's own parameter
}
template <class... Args>
KOKKOS_FORCEINLINE_FUNCTION const auto& nested_range(const RangePolicy<Args...>& policy) {
  return policy.impl_range();
}

template <class Range>
KOKKOS_FORCEINLINE_FUNCTION auto group_of(const Range& range) {
  return range.member.template impl_group<Range::level>();
}

template <class Group>
using LaneOf = typename Group::Lane;

/// Whether the lanes that share a range start only at its loop.
template <class Range>
inline constexpr bool forks = compiles<LaneOf, decltype(group_of(std::declval<const Range&>()))>;

/// Calls `body(index, extra...)` for the share of a range that falls to the caller, as one of `group`.
template <class Group, Level L, class Member, class Loop, class Body, class... Extra>
KOKKOS_FORCEINLINE_FUNCTION void for_each_owned_index(const Group& group, const NestedRange<L, Member, Loop>& range,
                                                      const Body& body, Extra&... extra) {
  static_assert(std::disjunction_v<Detect<void, void, CallOf, const Body, Loop&, Extra&...>,
                                   Detect<void, void, CallOf, const Body, Loop, Extra&...>>,
                "The body for a nested range takes one index, and then a reference of the same type as each result.");
  if constexpr (Group::interleaves) {
    using Count = std::make_unsigned_t<Loop>;
    const Count count = static_cast<Count>(range.end) - static_cast<Count>(range.start);
    const auto first = static_cast<Count>(group.rank());
    const auto stride = static_cast<Count>(group.size());
    if constexpr (sizeof...(Extra) == 0) {
      for (Count k = first; k < count; k += stride) body(static_cast<Loop>(range.start + Loop(k)));
    } else {
      // With its steps counted, the compiler unrolls a light reduction, and its loads overlap.
      const Count steps = first < count ? (count - first - 1) / stride + 1 : 0;
      for (Count s = 0; s < steps; ++s) body(static_cast<Loop>(range.start + Loop(first + s * stride)), extra...);
    }
  } else {
    const Box<1> share = even_share(static_cast<Index>(range.end - range.start), group.rank(), group.size());
    const auto last = static_cast<Loop>(range.start + static_cast<Loop>(share.upper[0]));
    for (auto i = static_cast<Loop>(range.start + static_cast<Loop>(share.lower[0])); i < last; ++i) body(i, extra...);
  }
}

template <std::size_t... R, class Body, class... Extra>
KOKKOS_FORCEINLINE_FUNCTION void call_at(const Index* point, std::index_sequence<R...>, const Body& body,
                                         Extra&... extra) {
  body(static_cast<int>(point[R])..., extra...);
}

template <class Group, Level L, class Pattern, class Member, class Body, class... Extra>
KOKKOS_FORCEINLINE_FUNCTION void for_each_owned_index(const Group& group, const NestedBox<L, Pattern, Member>& range,
                                                      const Body& body, Extra&... extra) {
  constexpr Iterate order = NestedBox<L, Pattern, Member>::order;
  const Index count = range.box.size();
  if constexpr (Group::interleaves) {
    for (Index k = group.rank(); k < count; k += group.size()) {
      Index point[Pattern::rank];
      range.box.template locate<order>(k, point);
      call_at(point, std::make_index_sequence<Pattern::rank>(), body, extra...);
    }
  } else {
    const Box<1> share = even_share(count, group.rank(), group.size());
    for_each_point<int, order>(range.box, share.lower[0], share.upper[0], body, extra...);
  }
}

/// Shares out a range, with no wait at its end.
template <class Range, class Body>
KOKKOS_FORCEINLINE_FUNCTION void share_out(const Range& range, const Body& body) {
  if constexpr (forks<Range>) {
    group_of(range).fork([&](const auto& lane) { for_each_owned_index(lane, range, body); });
  } else {
    for_each_owned_index(group_of(range), range, body);
  }
}

/// Adds the caller's share to `value`, which has a part for each of `I` if they are several.
template <class Group, class Range, class Body, std::size_t... I, class T>
KOKKOS_FORCEINLINE_FUNCTION void reduce_owned(const Group& group, const Range& range, const Body& body,
                                              std::index_sequence<I...>, T& value) {
  if constexpr (sizeof...(I) == 1) {
    for_each_owned_index(group, range, body, value);
  } else {
    for_each_owned_index(group, range, body, part<I>(value)...);
  }
}

template <class Range, class Body, std::size_t... I, class... Results>
KOKKOS_FORCEINLINE_FUNCTION void reduce_nested(const Range& range, const Body& body, std::index_sequence<I...>,
                                               Results&... results) {
  const auto reduction = reduction_for<void>(body, results...);
  auto value = Impl::identity(reduction);
  using Positions = std::index_sequence<I...>;
  if constexpr (forks<Range>) {
    const auto share = [&](const auto& lane, auto& own) { reduce_owned(lane, range, body, Positions(), own); };
    group_of(range).fork(reduction, value, share);
  } else {
    SPOROS_TRY_RUNNING_VALUE(reduction, value,
                             [&](const TrialTally& own) { return tally_of_group(group_of(range), own); })
    reduce_owned(group_of(range), range, body, Positions(), value);
    value = group_of(range).reduce(reduction, value);
  }
  reduction.final(value);
  if constexpr (sizeof...(Results) == 1) {
    ((*place_of(results) = value), ...);
  } else {
    ((*place_of(results) = part<I>(value)), ...);
  }
}

/// In each round every member takes a run of indices: one index on a GPU, and on a CPU its whole share.
template <class Range, class Body, class R>
KOKKOS_INLINE_FUNCTION auto scan_nested(const Range& range, const Body& body, const R& reduction) {
  using Loop = typename Range::index_type;
  const auto group = group_of(range);
  const auto count = static_cast<Index>(range.end - range.start);
  const Index run = decltype(group)::interleaves && group.size() > 1 ? 1 : divide_up(count, group.size());
  auto total = Impl::identity(reduction);
  for (Index round = 0; round < count; round += run * group.size()) {
    const auto visit = [&](auto& running, bool is_final) {
      const Index first = round + run * group.rank();
      for (Index k = first; k < min_of(first + run, count); ++k) body(Loop(range.start + Loop(k)), running, is_final);
    };
    if (group.size() == 1) {
      visit(total, true);
      continue;
    }
    auto own_part = Impl::identity(reduction);
    visit(own_part, false);
    const auto prefix = group.scan(reduction, own_part);
    own_part = Impl::joined(reduction, total, prefix.before);
    visit(own_part, true);
    reduction.join(total, prefix.total);
  }
  if constexpr (Range::level == Level::thread_lanes) group.sync();
  return total;
}

}  // namespace Impl

/// Shares out a nested range. A team does not wait at the end of it, but the lanes of a thread do.
template <class Range, class Body, Impl::IfNested<Range> = 0>
KOKKOS_INLINE_FUNCTION void parallel_for(const Range& range, const Body& body) {
  Impl::share_out(Impl::nested_range(range), body);
  if constexpr (Range::level == Impl::Level::thread_lanes) Impl::group_of(range).sync();
}

/// Reduces over a nested range. Everyone who takes part gets the results.
template <class Range, class Body, class... Results, Impl::IfNested<Range> = 0>
KOKKOS_INLINE_FUNCTION void parallel_reduce(const Range& range, const Body& body, Results&&... results) {
  static_assert(sizeof...(Results) > 0, "A nested parallel_reduce needs a result.");
  Impl::reduce_nested(Impl::nested_range(range), body, std::index_sequence_for<Results...>(), results...);
}

/// Scans over a nested range. Everyone who takes part gets `total`, a variable or a reducer.
template <class Range, class Body, class Total, Impl::IfNested<Range> = 0>
KOKKOS_INLINE_FUNCTION void parallel_scan(const Range& range, const Body& body, Total&& total) {
  *Impl::place_of(total) = Impl::scan_nested(Impl::nested_range(range), body, Impl::reduction_for<void>(body, total));
}

template <class Range, class Body, Impl::IfNested<Range> = 0>
KOKKOS_INLINE_FUNCTION void parallel_scan(const Range& range, const Body& body) {
  using T = Impl::DetectedOr<Impl::ParameterOf<1, Body, void>, Impl::ValueTypeOf, Body>;
  static_assert(!std::is_void_v<T>, "A nested parallel_scan with a generic body needs a result, to know its type.");
  Impl::scan_nested(Impl::nested_range(range), body, Impl::reduction_of_functor<T, void>(body));
}

/// Runs `action` once for each team (PerTeam) or thread (PerThread). The team does not wait for it.
template <Impl::Level L, class Member, class Action>
KOKKOS_INLINE_FUNCTION void single(const Impl::SingleScope<L, Member>& scope, const Action& action) {
  const auto lanes = scope.member.template impl_group<Impl::Level::thread_lanes>();
  lanes.sync();
  if (scope.member.template impl_group<L>().rank() == 0) action();
  lanes.sync();
}

/// Runs `action(value)` once, and gives everyone the outcome.
template <Impl::Level L, class Member, class Action, class T>
KOKKOS_INLINE_FUNCTION void single(const Impl::SingleScope<L, Member>& scope, const Action& action, T& value) {
  Kokkos::single(scope, [&] { action(value); });
  scope.member.template impl_group<L>().broadcast(value, 0);
}

}  // namespace Kokkos
