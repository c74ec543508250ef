// Random-access iterators over rank-1 Views.
#pragma once

#include <sporos/view/view.hpp>

#include <iterator>

namespace Kokkos {

namespace Impl {

/// A position in a rank-1 View. It does not own the elements. It knows the View's extent, so that algorithms can check
/// their arguments, and its type says no more than it must, so that many Views share one kernel.
template <class T, class Memory, bool IsStrided, bool IsAtomic>
class ViewIterator {
  template <class U>
  using Sibling = ViewIterator<U, Memory, IsStrided, IsAtomic>;

 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = std::conditional_t<IsAtomic, AtomicReference<T>, T&>;
  using impl_memory_space = Memory;

  ViewIterator() = default;

  KOKKOS_FUNCTION constexpr ViewIterator(T* data, Index stride, Index extent, Index position)
      : m_data(data), m_stride(stride), m_extent(extent), m_position(position) {}

  /// An iterator converts to its const counterpart.
  template <class U, std::enable_if_t<std::is_same_v<const U, T>, int> = 0>
  KOKKOS_FUNCTION constexpr ViewIterator(const Sibling<U>& other)
      : ViewIterator(other.impl_data(), other.impl_stride(), other.impl_extent(), other.impl_position()) {}

  KOKKOS_FORCEINLINE_FUNCTION reference operator[](difference_type n) const {
    SPOROS_IF_BOUNDS_CHECKED(check_index("an iterator's View", m_position + n, m_extent);)
    return m_data[(m_position + n) * impl_stride()];
  }
  KOKKOS_FUNCTION reference operator*() const { return (*this)[0]; }
  KOKKOS_FUNCTION pointer operator->() const { return m_data + m_position * impl_stride(); }

  KOKKOS_FUNCTION constexpr ViewIterator& operator+=(difference_type n) {
    m_position += n;
    return *this;
  }
  KOKKOS_FUNCTION constexpr ViewIterator& operator-=(difference_type n) { return *this += -n; }
  KOKKOS_FUNCTION constexpr ViewIterator& operator++() { return *this += 1; }
  KOKKOS_FUNCTION constexpr ViewIterator& operator--() { return *this -= 1; }
  KOKKOS_FUNCTION constexpr ViewIterator operator++(int) { return ++*this - 1; }
  KOKKOS_FUNCTION constexpr ViewIterator operator--(int) { return --*this + 1; }

  KOKKOS_FUNCTION friend constexpr ViewIterator operator+(ViewIterator it, difference_type n) { return it += n; }
  KOKKOS_FUNCTION friend constexpr ViewIterator operator+(difference_type n, ViewIterator it) { return it += n; }
  KOKKOS_FUNCTION friend constexpr ViewIterator operator-(ViewIterator it, difference_type n) { return it -= n; }

  // As friends that are not templates, these also take an iterator together with its const counterpart.
  KOKKOS_FUNCTION friend constexpr difference_type operator-(ViewIterator a, ViewIterator b) {
    return a.m_position - b.m_position;
  }
  KOKKOS_FUNCTION friend constexpr bool operator==(ViewIterator a, ViewIterator b) {
    return a.m_position == b.m_position && a.m_data == b.m_data;
  }
  KOKKOS_FUNCTION friend constexpr bool operator!=(ViewIterator a, ViewIterator b) { return !(a == b); }
  KOKKOS_FUNCTION friend constexpr bool operator<(ViewIterator a, ViewIterator b) { return a - b < 0; }
  KOKKOS_FUNCTION friend constexpr bool operator>(ViewIterator a, ViewIterator b) { return b < a; }
  KOKKOS_FUNCTION friend constexpr bool operator<=(ViewIterator a, ViewIterator b) { return !(b < a); }
  KOKKOS_FUNCTION friend constexpr bool operator>=(ViewIterator a, ViewIterator b) { return !(a < b); }

  KOKKOS_FUNCTION constexpr T* impl_data() const { return m_data; }
  KOKKOS_FUNCTION constexpr Index impl_stride() const { return IsStrided ? m_stride : 1; }
  KOKKOS_FUNCTION constexpr Index impl_extent() const { return m_extent; }
  KOKKOS_FUNCTION constexpr Index impl_position() const { return m_position; }

 private:
  T* m_data = nullptr;
  Index m_stride = 1;
  Index m_extent = 0;
  Index m_position = 0;
};

template <class T>
inline constexpr bool is_view_iterator = false;
template <class T, class Memory, bool IsStrided, bool IsAtomic>
inline constexpr bool is_view_iterator<ViewIterator<T, Memory, IsStrided, IsAtomic>> = true;

/// An iterator to the first element of `view`, seen as a `T`.
template <class T, class V>
KOKKOS_FUNCTION auto first_of(const V& view) {
  static_assert(V::traits::rank == 1, "Iterators and algorithms need a View of rank 1. Take a subview.");
  static_assert(!has_custom_accessor<typename V::traits>,
                "An iterator would bypass the View's accessor. deep_copy it to a View without one.");
  using Layout = typename V::array_layout;
  constexpr bool is_strided = !std::is_same_v<Layout, LayoutLeft> && !std::is_same_v<Layout, LayoutRight>;
  using Iterator = ViewIterator<T, typename V::memory_space, is_strided, V::memory_traits::is_atomic>;
  return Iterator(view.data(), static_cast<Index>(view.stride(0)), static_cast<Index>(view.extent(0)), 0);
}

}  // namespace Impl

namespace Experimental {

/// An iterator to the first element of a rank-1 View. It does not keep the View's allocation alive.
template <class DataType, class... Properties>
KOKKOS_FUNCTION auto begin(const View<DataType, Properties...>& view) {
  return Kokkos::Impl::first_of<typename View<DataType, Properties...>::value_type>(view);
}

/// An iterator past the last element.
template <class DataType, class... Properties>
KOKKOS_FUNCTION auto end(const View<DataType, Properties...>& view) {
  return Experimental::begin(view) + static_cast<std::ptrdiff_t>(view.extent(0));
}

/// As begin, but read-only.
template <class DataType, class... Properties>
KOKKOS_FUNCTION auto cbegin(const View<DataType, Properties...>& view) {
  return Kokkos::Impl::first_of<typename View<DataType, Properties...>::const_value_type>(view);
}

/// As end, but read-only.
template <class DataType, class... Properties>
KOKKOS_FUNCTION auto cend(const View<DataType, Properties...>& view) {
  return Experimental::cbegin(view) + static_cast<std::ptrdiff_t>(view.extent(0));
}

/// The steps from `first` to `last`, which may be negative.
template <class First, class Last>
KOKKOS_FUNCTION constexpr typename First::difference_type distance(First first, Last last) {
  return last - first;
}

}  // namespace Experimental
}  // namespace Kokkos
