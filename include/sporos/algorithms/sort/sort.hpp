// Kokkos::sort and sort_by_key. Given an instance they queue their work on it. Without one they wait for all work, and
// then for their own.
#pragma once

#include <sporos/algorithms/sort/choose.hpp>
#include <sporos/algorithms/sort/rows.hpp>

namespace Kokkos {

namespace Impl::Sorting {

/// Calls `action(instance)` between the fences of a call that is given no instance.
template <class Space, class Action>
void synchronously(const Action& action) {
  Kokkos::fence("Kokkos::sort: before");
  const Space space{};
  action(space);
  space.fence("Kokkos::sort: after");
}

template <class Space, class ViewType, class Compare>
void sort_range(const Space& space, const ViewType& view, std::size_t begin, std::size_t end, const Compare& compare) {
  using Key = typename Rows<ViewType>::value_type;
  const auto rows = checked_rows<Space>("Kokkos::sort", view, begin, end);
  if (rows.count < 2) return;
  as_array(space, rows, [&](Key* keys) { sort_items(space, Items<Key, void>{keys, nullptr}, rows.count, compare); });
}

struct NumberRows {
  Index* numbers;

  KOKKOS_FUNCTION void operator()(Index row) const { numbers[row] = row; }
};

/// Small plain values move with their keys. For others the row numbers do, and then each row moves once.
template <class Space, class Key, class ViewType, class Compare>
void sort_with_values(const Space& space, Key* keys, const Rows<ViewType>& values, const Compare& compare) {
  using Value = typename Rows<ViewType>::value_type;
  if constexpr (is_small_and_plain<Value> && Rows<ViewType>::rank == 1) {
    as_array(space, values,
             [&](Value* array) { sort_items(space, Items<Key, Value>{keys, array}, values.count, compare); });
  } else {
    const auto origins = temporary<Index>(space, values.count);
    Kokkos::parallel_for(sort_label, RangePolicy<Space>(space, 0, values.count), NumberRows{origins.data()});
    sort_items(space, Items<Key, Index>{keys, origins.data()}, values.count, compare);
    permute(space, values, Permutation<Index>{origins.data()});
  }
}

}  // namespace Impl::Sorting

/// Sorts a rank-1 View, so that `a` comes before `b` if `compare(a, b)`. Equal elements keep their order.
template <class Space, class ViewType, class Compare = Impl::Sorting::Ascending, Impl::IfExecutionSpace<Space> = 0>
void sort(const Space& space, const ViewType& view, const Compare& compare = Compare()) {
  Impl::Sorting::sort_range(space, view, 0, view.extent(0), compare);
}

template <class Data, class... Properties, class Compare = Impl::Sorting::Ascending>
void sort(const View<Data, Properties...>& view, const Compare& compare = Compare()) {
  Impl::Sorting::synchronously<typename View<Data, Properties...>::execution_space>(
      [&](const auto& space) { Kokkos::sort(space, view, compare); });
}

/// Sorts the elements [begin, end) in ascending order, and leaves the others.
template <class Space, class ViewType, Impl::IfExecutionSpace<Space> = 0>
void sort(const Space& space, const ViewType& view, std::size_t begin, std::size_t end) {
  Impl::Sorting::sort_range(space, view, begin, end, Impl::Sorting::Ascending());
}

template <class ViewType, class Space = typename ViewType::traits::execution_space>
void sort(const ViewType& view, std::size_t begin, std::size_t end) {
  Impl::Sorting::synchronously<Space>([&](const Space& space) { Kokkos::sort(space, view, begin, end); });
}

namespace Experimental {

/// Sorts `keys`, and moves each row of `values` with its key. Equal keys keep their order.
template <class Space, class Keys, class Values, class Compare = Impl::Sorting::Ascending>
void sort_by_key(const Space& space, const Keys& keys, const Values& values, const Compare& compare = Compare()) {
  namespace Sorting = Kokkos::Impl::Sorting;
  static_assert(is_execution_space_v<Space>, "sort_by_key takes an execution space instance, keys and values.");
  const char* const name = "Kokkos::Experimental::sort_by_key";
  if (keys.extent(0) != values.extent(0)) {
    Kokkos::Impl::fail({name, ": values and keys extents must be the same, but ", Kokkos::Impl::Label(values.label()),
                        " has ", values.extent(0), " and ", Kokkos::Impl::Label(keys.label()), " has ", keys.extent(0),
                        ". Resize one of them, or sort subviews."});
  }
  const auto key_rows = Sorting::checked_rows<Space>(name, keys, 0, keys.extent(0));
  const auto value_rows = Sorting::checked_rows<Space>(name, values, 0, values.extent(0));
  if (key_rows.count < 2) return;
  Sorting::as_array(space, key_rows,
                    [&](auto* array) { Sorting::sort_with_values(space, array, value_rows, compare); });
}

}  // namespace Experimental
}  // namespace Kokkos
