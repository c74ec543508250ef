// Chooses how to sort an array: by the GPU vendor's radix sort, the host's, or the merge sort. All are stable. A
// comparator never goes to a vendor, whose sorts may lose items if it is not a strict weak order.
#pragma once

#include <sporos/algorithms/sort/merge_sort.hpp>
#include <sporos/algorithms/sort/radix_sort.hpp>
#include <sporos/backend_sorts.hpp>

namespace Kokkos::Impl::Sorting {

/// The vendor's type with the bits and the order of the number `Key`.
template <class Vendor, class Key>
auto vendor_key() {
  if constexpr (std::is_same_v<Key, Experimental::half_t>) {
    return TypeIs<typename Vendor::Half>();
  } else if constexpr (std::is_same_v<Key, Experimental::bhalf_t>) {
    return TypeIs<typename Vendor::BrainHalf>();
  } else if constexpr (std::is_integral_v<Key>) {
    using Bits = UnsignedOf<sizeof(Key)>;
    return TypeIs<std::conditional_t<std::is_signed_v<Key>, std::make_signed_t<Bits>, Bits>>();
  } else {
    return TypeIs<Key>();
  }
}

/// Calls `sort(scratch, bytes, stream)` to learn how much scratch it needs, and then with that.
template <class Space, class Sort>
auto with_scratch(const Space& space, const Sort& sort) {
  std::size_t bytes = 0;
  sort(nullptr, bytes, space.impl_instance().use());
  const auto scratch = temporary<char>(space, static_cast<Index>(bytes));
  const ToolSpan span(space, {sort_label});
  return sort(scratch.data(), bytes, space.impl_instance().use());
}

template <class Vendor, class Space, class Key, class Value>
void vendor_radix_sort(const Space& space, Items<Key, Value> items, Index count, int bits) {
  using Native = typename decltype(vendor_key<Vendor, Key>())::type;
  const SpareItems<Space, Key, Value> memory(space, count);
  const Items<Key, Value> spare = memory.items();
  const bool ended_in_spare = with_scratch(space, [&](void* scratch, std::size_t& bytes, auto stream) {
    return Vendor::by_radix(scratch, bytes, reinterpret_cast<Native*>(items.keys),
                            reinterpret_cast<Native*>(spare.keys), items.values, spare.values, count, bits, stream);
  });
  if (ended_in_spare) copy_items(space, items, spare, count);
}

/// Queues a stable sort on `space`. Values must be small and plain. `bits` promises that unsigned keys have no higher
/// bit set.
template <class Space, class Key, class Value, class Compare>
void sort_items(const Space& space, Items<Key, Value> items, Index count, [[maybe_unused]] const Compare& compare,
                [[maybe_unused]] int bits = 8 * sizeof(Key)) {
  using Vendor = VendorSorts<Space>;
  if (count < 2) return;
  if constexpr (!std::is_void_v<Vendor> && sorts_by_radix<Key, Compare>) {
    vendor_radix_sort<Vendor>(space, items, count, bits);
  } else if constexpr (!has_lanes<Space> && sorts_by_radix<Key, Compare>) {
    radix_sort(space, items, count);
  } else {
    merge_sort(space, items, count, compare);
  }
}

}  // namespace Kokkos::Impl::Sorting
