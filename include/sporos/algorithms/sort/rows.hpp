// Moves a range of a View's rows to an array without gaps and back, which is also how they are permuted.
#pragma once

#include <sporos/algorithms/sort/first_index.hpp>
#include <sporos/algorithms/sort/items.hpp>

namespace Kokkos::Impl::Sorting {

/// False for other containers, and for a View with a program's own layout. Those are indexed element by element.
template <class ViewType>
inline constexpr bool is_builtin_view = is_view_v<ViewType> && is_plain_view<typename ViewType::traits>;

/// The rows [first, first + count) of a View, or of a container like one, such as a DynamicView or a DynRankView.
template <class ViewType>
struct Rows {
  using value_type = typename ViewType::non_const_value_type;
  static constexpr std::size_t rank = ViewType::traits::rank;
  static_assert(!std::is_const_v<typename ViewType::value_type>, "A View of const elements cannot be sorted.");
  static_assert(!has_custom_accessor<typename ViewType::traits>,
                "A sort would bypass the View's accessor. deep_copy it to a View without one.");

  ViewType view;
  Index first;
  Index count;

  /// All other dimensions count as one.
  KOKKOS_FUNCTION Index columns() const {
    Index product = 1;
    for (std::size_t r = 1; r < rank; ++r) product *= static_cast<Index>(view.extent(r));
    return product;
  }

  KOKKOS_FUNCTION value_type& operator()(Index row, [[maybe_unused]] Index column) const {
    if constexpr (is_builtin_view<ViewType> || rank > 1) {
      std::size_t offset = (first + row - first_index(view)) * view.stride(0);
      for (std::size_t r = 1; r + 1 < rank; ++r) {
        offset += column % view.extent(r) * view.stride(r);
        column /= view.extent(r);
      }
      return view.data()[rank == 1 ? offset : offset + column * view.stride(rank - 1)];
    } else {
      return view(first + row);
    }
  }
};

template <class ViewType>
void check_range(const char* algorithm, const ViewType& view, Index begin, Index end) {
  if (begin < 0 || begin > end || end > static_cast<Index>(view.extent(0))) {
    fail({algorithm, " was given the range [", begin, ", ", end, ") of View ", Label(view.label()), ", which has ",
          view.extent(0), " row(s). Give a range within the View."});
  }
  const Index first = first_index(view);
  if (begin < end && (begin < first || end > first + static_cast<Index>(view.extent(0)))) {
    fail({algorithm, " needs the rows [", begin, ", ", end, ") of OffsetView ", Label(view.label()),
          ", which starts at ", first, ". Give it the OffsetView's view()."});
  }
  if (begin < end && view.size() > 0 && !view.is_allocated()) {
    fail({algorithm, " was given a View with ", view.extent(0), " row(s) but no memory. Construct it with a label."});
  }
}

/// The rows [begin, end) of `view`, once it is clear that `Space` can sort them.
template <class Space, class ViewType>
Rows<ViewType> checked_rows(const char* algorithm, const ViewType& view, Index begin, Index end) {
  static_assert(can_access<Space, typename ViewType::memory_space>,
                "This execution space cannot reach the View that it is to sort. Sort on the View's own space.");
  check_range(algorithm, view, begin, end);
  return {view, begin, end - begin};
}

/// Row numbers that count from `base`. Without `numbers`, each row stays where it is.
template <class Number>
struct Permutation {
  const Number* numbers = nullptr;
  Index base = 0;

  KOKKOS_FUNCTION Index operator()(Index row) const {
    return numbers == nullptr ? row : static_cast<Index>(numbers[row]) - base;
  }
};

/// Copies a row, permuted, to the packed array, or back. Neighbouring GPU threads touch neighbouring packed elements.
template <class Space, class ViewType, class Number>
struct MoveRow {
  Rows<ViewType> rows;
  typename Rows<ViewType>::value_type* packed;
  Permutation<Number> origin;
  bool packs;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(Index row) const {
    const Index columns = rows.columns();
    const Index from = origin(row);
    for (Index column = 0; column < columns; ++column) {
      auto& element = packed[has_lanes<Space> ? column * rows.count + row : row * columns + column];
      if (packs) {
        element = rows(from, column);
      } else {
        rows(row, column) = element;
      }
    }
  }
};

/// A copy of some rows, in an array without gaps, that can be written back.
template <class Space, class ViewType, class Number = Index>
class PackedRows {
 public:
  using T = typename Rows<ViewType>::value_type;

  /// Packed row `i` is row `origin(i)`.
  PackedRows(const Space& space, const Rows<ViewType>& rows, Permutation<Number> origin = {})
      : m_policy(space, 0, rows.count), m_rows(rows), m_packed(temporary<T>(space, rows.count * rows.columns())) {
    Kokkos::parallel_for(sort_label, m_policy, Kernel{m_rows, data(), origin, true});
  }

  T* data() const { return m_packed.data(); }
  void write_back() const { Kokkos::parallel_for(sort_label, m_policy, Kernel{m_rows, data(), {}, false}); }

 private:
  using Kernel = MoveRow<Space, ViewType, Number>;

  RangePolicy<Space> m_policy;
  Rows<ViewType> m_rows;
  Temporary<T, Space> m_packed;
};

/// Row `i` becomes what row `origin(i)` was.
template <class Space, class ViewType, class Number>
void permute(const Space& space, const Rows<ViewType>& rows, Permutation<Number> origin) {
  PackedRows<Space, ViewType, Number>(space, rows, origin).write_back();
}

/// Calls `change(elements)` on the elements of a rank-1 container: in place if they have no gaps, or else on a copy.
template <class Space, class ViewType, class Change>
void as_array([[maybe_unused]] const Space& space, const Rows<ViewType>& rows, const Change& change) {
  static_assert(Rows<ViewType>::rank == 1,
                "sort and sort_by_key take Views of rank 1. Sort a subview, or use BinSort.");
  if constexpr (is_builtin_view<ViewType> && !std::is_same_v<typename ViewType::array_layout, LayoutStride>) {
    change(rows.view.data() + rows.first);
  } else {
    if constexpr (is_builtin_view<ViewType>) {
      if (rows.view.stride(0) == 1) return change(rows.view.data() + rows.first);
    }
    const PackedRows<Space, ViewType> packed(space, rows);
    change(packed.data());
    packed.write_back();
  }
}

}  // namespace Kokkos::Impl::Sorting
