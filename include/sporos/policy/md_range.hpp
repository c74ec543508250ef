// The policy for a nest of loops.
#pragma once

#include <sporos/numeric/array.hpp>
#include <sporos/policy/box.hpp>

namespace Kokkos {

namespace Impl {

/// Bounds or tile sizes in any of their spellings: `{0, n}` with mixed integer types, a built-in array, or an Array.
template <class PolicyIndex, int N, bool MayBeShorter = false>
struct PointArgument {
  struct Bound {
    template <class T, std::enable_if_t<is_index_like<T>, int> = 0>
    Bound(T given) : value(checked_bound<PolicyIndex>(given)) {}
    operator Index() const { return value; }
    Index value;
  };

  template <class... Values, std::enable_if_t<(is_index_like<Values> && ...), int> = 0>
  PointArgument(Values... given) {
    static_assert(MayBeShorter || N == 0 || sizeof...(Values) == N,
                  "An MDRangePolicy takes one bound for each dimension.");
    point = {{checked_bound<PolicyIndex>(given)...}};
  }
  template <class T, std::size_t Count>
  PointArgument(const T (&given)[Count]) {
    take<Count>(given);
  }
  /// For `{{0, n}}` with mixed types, from which no element type can be deduced.
  template <std::size_t Count>
  PointArgument(const Bound (&given)[Count]) {
    take<Count>(given);
  }
  template <class T, std::size_t Count>
  PointArgument(const Array<T, Count>& given) {
    take<Count>(given.data());
  }

  Array<Index, N> point{};

 private:
  template <std::size_t Count, class T>
  void take(const T* given) {
    static_assert(MayBeShorter ? Count <= N : Count == N, "An MDRangePolicy takes one bound for each dimension.");
    for (std::size_t r = 0; r < Count; ++r) point[r] = checked_bound<PolicyIndex>(given[r]);
  }
};

}  // namespace Impl

/// All points from `lower` up to, but not including, `upper`. A tile size of 0 leaves the choice to the back end.
template <class... Args>
class MDRangePolicy : public Impl::PolicyBase<Args...> {
  using Base = Impl::PolicyBase<Args...>;

 public:
  using execution_policy = MDRangePolicy;
  using typename Base::execution_space;
  using typename Base::index_type;
  using typename Base::iteration_pattern;
  using member_type = index_type;

  static constexpr int rank = iteration_pattern::rank;

  static constexpr Iterate outer_direction =
      Impl::resolved_direction<execution_space, iteration_pattern::outer_direction>;
  static constexpr Iterate inner_direction =
      Impl::resolved_direction<execution_space, iteration_pattern::inner_direction>;

  using array_index_type = std::int64_t;
  using point_type = Array<array_index_type, rank>;
  using tile_type = Array<array_index_type, rank>;

 private:
  // If these said `rank`, g++ 9 could not deduce the template arguments.
  using Bounds = Impl::PointArgument<index_type, iteration_pattern::rank>;
  using Tile = Impl::PointArgument<Impl::Index, iteration_pattern::rank, true>;

 public:
  MDRangePolicy() = default;
  /// The instance's type is deduced, because the bounds `{0, 0}` would otherwise pass for a GPU's null stream.
  template <class Space, std::enable_if_t<std::is_convertible_v<const Space&, execution_space>, int> = 0>
  MDRangePolicy(const Space& instance, const Bounds& lower, const Bounds& upper, const Tile& tile = {})
      : Base(instance), m_lower(lower.point), m_upper(upper.point), m_tile(tile.point) {
    // Not at class scope, because deducing the template arguments tries the class with none.
    static_assert(rank >= 1 && rank <= 6,
                  "An MDRangePolicy needs Rank<N>, with N from 1 to 6, as a template argument.");
  }
  MDRangePolicy(const Bounds& lower, const Bounds& upper, const Tile& tile = {})
      : MDRangePolicy(execution_space(), lower, upper, tile) {}

  template <class... Other>
  MDRangePolicy(const MDRangePolicy<Other...>& other)
      : MDRangePolicy(other.space(), other.m_lower, other.m_upper, other.m_tile) {}

  /// The tile that the back end would choose.
  tile_type tile_size_recommended() const {
    tile_type tile{};
    execution_space::impl_backend::template recommend_tile<inner_direction>(impl_box(), tile.data());
    return tile;
  }
  /// The most points that a tile can have.
  int max_total_tile_size() const { return execution_space::impl_backend::max_tile_size; }

  static constexpr int impl_rank = rank;
  static constexpr Iterate impl_order = inner_direction;
  Impl::Box<rank> impl_box() const {
    Impl::Box<rank> box{};
    for (int r = 0; r < rank; ++r) {
      box.lower[r] = m_lower[r];
      box.upper[r] = m_upper[r];
    }
    return box;
  }
  static constexpr int impl_chunk_size() { return 0; }
  bool impl_has_tile() const { return m_tile != tile_type{}; }

  // Public under Kokkos's names, because nothing else tells the bounds: see tests/base/old_spellings_test.cpp.
  point_type m_lower{};
  point_type m_upper{};
  tile_type m_tile{};
};

template <class L, class U, std::size_t N>
MDRangePolicy(const L (&)[N], const U (&)[N]) -> MDRangePolicy<Rank<N>>;
template <class L, class U, class T, std::size_t N, std::size_t M>
MDRangePolicy(const L (&)[N], const U (&)[N], const T (&)[M]) -> MDRangePolicy<Rank<N>>;
template <class T, std::size_t N, class... Rest>
MDRangePolicy(const Array<T, N>&, const Rest&...) -> MDRangePolicy<Rank<N>>;

template <class Space, class L, class U, std::size_t N, class T = int, std::size_t M = 1,
          Impl::IfDefaultSpace<Space> = 0>
MDRangePolicy(const Space&, const L (&)[N], const U (&)[N], const T (&)[M] = {}) -> MDRangePolicy<Rank<N>>;
template <class Space, class T, std::size_t N, class... Rest, Impl::IfDefaultSpace<Space> = 0>
MDRangePolicy(const Space&, const Array<T, N>&, const Rest&...) -> MDRangePolicy<Rank<N>>;

template <class Space, class L, class U, std::size_t N, class T = int, std::size_t M = 1,
          class = Impl::IfOtherSpace<Space>>
MDRangePolicy(const Space&, const L (&)[N], const U (&)[N], const T (&)[M] = {}) -> MDRangePolicy<Space, Rank<N>>;
template <class Space, class T, std::size_t N, class... Rest, class = Impl::IfOtherSpace<Space>>
MDRangePolicy(const Space&, const Array<T, N>&, const Rest&...) -> MDRangePolicy<Space, Rank<N>>;

}  // namespace Kokkos
