// What the sorts work on: an array of keys and, for sort_by_key, an array of values that move with them.
#pragma once

#include <sporos/base/swap.hpp>
#include <sporos/copy/elements.hpp>

namespace Kokkos::Impl::Sorting {

/// What profiling tools and errors call the kernels and the memory of a sort.
inline constexpr const char* sort_label = "Kokkos::sort";

/// Whether elements are small and plain enough to pass through registers and shared memory.
template <class T>
inline constexpr bool is_small_and_plain =
    std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T> && sizeof(T) <= 32;

/// `Value` is void for keys alone.
template <class Key, class Value>
struct Items {
  static constexpr bool has_values = !std::is_void_v<Value>;

  Key* keys;
  Value* values;

  KOKKOS_FUNCTION Items from(Index first) const {
    if constexpr (has_values) {
      return {keys + first, values + first};
    } else {
      return {keys + first, nullptr};
    }
  }

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FORCEINLINE_FUNCTION void set(Index place, const Items& source, Index origin) const {
    keys[place] = source.keys[origin];
    if constexpr (has_values) values[place] = source.values[origin];
  }
};

/// Sorts a few items into `to`, which is another array. It is quick too for many that are each near their place.
SPOROS_HOST_OR_DEVICE_CALLEE
template <class Key, class Value, class Compare>
KOKKOS_INLINE_FUNCTION void insertion_sort(Items<Key, Value> to, Items<Key, Value> from, Index count,
                                           Compare&& compare) {
  for (Index next = 0; next < count; ++next) {
    Index place = next;
    for (; place > 0 && compare(from.keys[next], to.keys[place - 1]); --place) to.set(place, to, place - 1);
    to.set(place, from, next);
  }
}

template <class Space, class Key, class Value>
void copy_items(const Space& space, Items<Key, Value> to, Items<Key, Value> from, Index count) {
  Space::impl_backend::copy_bytes(space, to.keys, from.keys, count * sizeof(Key));
  if constexpr (!std::is_void_v<Value>) {
    Space::impl_backend::copy_bytes(space, to.values, from.values, count * sizeof(Value));
  }
}

template <class T, class Space>
using Temporary = View<T*, typename Space::device_type>;

/// Elements to assign to. On a GPU they come from the cache, which hands them on only when their kernels are done.
template <class T, class Space>
Temporary<T, Space> temporary(const Space& space, Index count) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    return Temporary<T, Space>(view_alloc(space, WithoutInitializing, sort_label), count);
  } else if constexpr (has_separate_memory<Space>) {
    return Temporary<T, Space>(view_alloc(space, sort_label), count);
  } else {
    return Temporary<T, Space>(view_alloc(SequentialHostInit, sort_label), count);
  }
}

/// The second array of a sort that moves its items back and forth.
template <class Space, class Key, class Value>
class SpareItems {
 public:
  SpareItems(const Space& space, Index count) : m_keys(temporary<Key>(space, count)) {
    if constexpr (!std::is_void_v<Value>) m_values = temporary<Value>(space, count);
  }

  Items<Key, Value> items() const { return {m_keys.data(), m_values.data()}; }

 private:
  Temporary<Key, Space> m_keys;
  Temporary<std::conditional_t<std::is_void_v<Value>, char, Value>, Space> m_values;
};

}  // namespace Kokkos::Impl::Sorting
