// Takes a data type such as `const double**[3]` apart, and puts one together.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl {

/// One entry for each dimension: its extent, or 0 where that is given at run time.
template <std::size_t... Fixed>
struct Extents {
  static constexpr unsigned rank = sizeof...(Fixed);
  static constexpr unsigned rank_dynamic = (0U + ... + (Fixed == 0 ? 1U : 0U));

  using all_dynamic = Extents<(Fixed * 0)...>;

  /// 1 beyond the rank.
  KOKKOS_FUNCTION static constexpr std::size_t static_extent(std::size_t r) {
    constexpr std::size_t fixed[] = {Fixed..., 1};
    return fixed[min_of(r, rank)];
  }
};

template <class T, std::size_t... Fixed>
struct SplitDataType {
  using value_type = T;
  using extents = Extents<Fixed...>;
};
template <class T, std::size_t... Fixed>
struct SplitDataType<T*, Fixed...> : SplitDataType<T, 0, Fixed...> {};
template <class T, std::size_t... Fixed>
struct SplitDataType<T[], Fixed...> : SplitDataType<T, 0, Fixed...> {};
template <class T, std::size_t N, std::size_t... Fixed>
struct SplitDataType<T[N], Fixed...> : SplitDataType<T, Fixed..., N> {};

template <class T, class Shape>
struct JoinDataType : TypeIs<T> {};
template <class T, std::size_t... Rest>
struct JoinDataType<T, Extents<0, Rest...>> : JoinDataType<T*, Extents<Rest...>> {};
template <class T, std::size_t N, std::size_t... Rest>
struct JoinDataType<T, Extents<N, Rest...>> : TypeIs<typename JoinDataType<T, Extents<Rest...>>::type[N]> {};

template <class T, class Shape>
using DataTypeOf = typename JoinDataType<T, Shape>::type;

}  // namespace Kokkos::Impl
