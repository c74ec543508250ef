// Copies and fills inside a kernel, by one thread or by a whole team.
#pragma once

#include <sporos/dispatch/nested.hpp>
#include <sporos/view/view.hpp>

namespace Kokkos {

namespace Impl {

/// Walks a plain View's elements by number, in the order in which `target` has them in memory.
template <class Target>
struct ElementOrder {
  const Target& target;
  bool is_one_run;  // Then an element's number is its offset, which saves a division for each dimension.

  template <class Other>
  KOKKOS_FUNCTION auto& element(const Other& view, Index number) const {
    if (is_one_run) return view.data()[number];
    constexpr int rank = Target::rank();
    const bool from_left = rank < 2 || target.stride(0) <= target.stride(rank - 1);
    Index offset = 0;
    for (int k = 0; k < rank; ++k) {
      const int r = from_left ? k : rank - 1 - k;
      const auto extent = static_cast<Index>(view.extent(r));
      offset += (k + 1 < rank ? number % extent : number) * static_cast<Index>(view.stride(r));
      number /= extent;
    }
    return view.data()[offset];
  }
};

/// For a program's own layouts and accessors: sets element `number`, counted in the order of C, by indexing.
template <class To, class From>
KOKKOS_FUNCTION void assign_element_by_index(const To& to, const From& from, Index number) {
  Index extents[To::rank() + 1] = {};
  for (int r = 0; r < int(To::rank()); ++r) extents[r] = to.impl_mapping().extent(r);
  const Unravelled<To::Rank, false> at(number, extents);
  if constexpr (is_view_v<From>) {
    to.impl_at(at.indices) = static_cast<const typename From::non_const_value_type&>(from.impl_at(at.indices));
  } else {
    to.impl_at(at.indices) = from;
  }
}

/// Calls `share(count, assign)`, which has to call `assign(number)` for each element of `to`.
template <class To, class From, class Share>
KOKKOS_FUNCTION void copy_in_kernel(const To& to, const From& from, const Share& share) {
  const Index count = to.data() != nullptr ? static_cast<Index>(to.size()) : 0;
  if constexpr (is_view_v<From>) {
    static_assert(To::rank() == From::rank(), "local_deep_copy takes Views of one rank.");
    for (int r = 0; r < int(To::rank()); ++r) {
      if (to.extent(r) != from.extent(r)) Kokkos::abort("local_deep_copy was given Views with different extents.");
    }
  }
  if constexpr (!is_plain_view<To> || !is_plain_view<std::conditional_t<is_view_v<From>, From, To>>) {
    share(count, [&](Index number) { assign_element_by_index(to, from, number); });
  } else if constexpr (is_view_v<From>) {
    const ElementOrder<To> order{to, to.span_is_contiguous() && to.impl_mapping().matches(from.impl_mapping())};
    share(count, [&](Index number) { order.element(to, number) = order.element(from, number); });
  } else {
    const ElementOrder<To> order{to, to.span_is_contiguous()};
    share(count, [&](Index number) { order.element(to, number) = from; });
  }
}

}  // namespace Impl

namespace Experimental {

/// Sets the elements of `to` from a View of the same extents, or to one value, on the calling thread.
template <class DataType, class... Properties, class From>
KOKKOS_FUNCTION void local_deep_copy(const View<DataType, Properties...>& to, const From& from) {
  Impl::copy_in_kernel(to, from, [](Impl::Index count, const auto& assign) {
    for (Impl::Index number = 0; number < count; ++number) assign(number);
  });
}

/// The same, shared among a team, with a barrier before and after.
template <class Team, class DataType, class... Properties, class From>
KOKKOS_FUNCTION void local_deep_copy(const Team& team, const View<DataType, Properties...>& to, const From& from) {
  team.team_barrier();
  Impl::copy_in_kernel(to, from, [&](Impl::Index count, const auto& assign) {
    Kokkos::parallel_for(TeamVectorRange(team, count), assign);
  });
  team.team_barrier();
}

template <class... Arguments>
KOKKOS_FUNCTION void local_deep_copy_contiguous(const Arguments&... arguments) {
  local_deep_copy(arguments...);
}

}  // namespace Experimental
}  // namespace Kokkos
