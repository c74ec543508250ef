// std::array for kernels.
#pragma once

#include <sporos/base/swap.hpp>
#include <sporos/checks/hooks.hpp>

namespace Kokkos {

namespace Impl {
struct NoElements {};
}  // namespace Impl

/// `N` values of type `T`, as an aggregate.
template <class T, std::size_t N>
struct Array {
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;

  KOKKOS_FUNCTION static constexpr size_type size() noexcept { return N; }
  KOKKOS_FUNCTION static constexpr bool empty() noexcept { return N == 0; }
  KOKKOS_FUNCTION constexpr size_type max_size() const noexcept { return N; }

  template <class I>
  KOKKOS_FUNCTION constexpr reference operator[](const I& i) {
    SPOROS_IF_BOUNDS_CHECKED(Impl::check_index("an Array", static_cast<Impl::Index>(i), N);)
    return data()[static_cast<std::ptrdiff_t>(i)];
  }
  template <class I>
  KOKKOS_FUNCTION constexpr const_reference operator[](const I& i) const {
    SPOROS_IF_BOUNDS_CHECKED(Impl::check_index("an Array", static_cast<Impl::Index>(i), N);)
    return data()[static_cast<std::ptrdiff_t>(i)];
  }

  KOKKOS_FUNCTION constexpr pointer data() noexcept { return const_cast<pointer>(cbegin()); }
  KOKKOS_FUNCTION constexpr pointer begin() noexcept { return data(); }
  KOKKOS_FUNCTION constexpr pointer end() noexcept { return data() + N; }
  KOKKOS_FUNCTION constexpr const_pointer data() const noexcept { return cbegin(); }
  KOKKOS_FUNCTION constexpr const_pointer begin() const noexcept { return cbegin(); }
  KOKKOS_FUNCTION constexpr const_pointer end() const noexcept { return cend(); }
  KOKKOS_FUNCTION constexpr const_pointer cend() const noexcept { return cbegin() + N; }
  KOKKOS_FUNCTION constexpr const_pointer cbegin() const noexcept {
    if constexpr (N == 0) {
      return nullptr;
    } else {
      return impl_elements;
    }
  }

  KOKKOS_FUNCTION friend constexpr bool operator==(const Array& a, const Array& b) noexcept {
    for (size_type i = 0; i != N; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
  KOKKOS_FUNCTION friend constexpr bool operator!=(const Array& a, const Array& b) noexcept { return !(a == b); }

  std::conditional_t<N == 0, Impl::NoElements, T[N == 0 ? 1 : N]> impl_elements;
};

template <class T, class... Rest>
KOKKOS_DEDUCTION_GUIDE Array(T, Rest...) -> Array<T, 1 + sizeof...(Rest)>;

template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr std::enable_if_t<N == 0 || std::is_swappable_v<T>> kokkos_swap(
    Array<T, N>& a, Array<T, N>& b) noexcept(N == 0 || std::is_nothrow_swappable_v<T>) {
  kokkos_swap(a.impl_elements, b.impl_elements);
}

namespace Impl {
template <class T, class Source, std::size_t... I>
KOKKOS_FUNCTION constexpr Array<std::remove_cv_t<T>, sizeof...(I)> array_from(Source&& source,
                                                                              std::index_sequence<I...>) {
  // To nvcc, an element of an rvalue array is an lvalue.
  using Element = std::conditional_t<std::is_lvalue_reference_v<Source>, T&, T&&>;
  return {{static_cast<Element>(source[I])...}};
}
}  // namespace Impl

/// Copies or moves a built-in array into an Array.
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr auto to_array(T (&source)[N]) {
  return Impl::array_from<T>(source, std::make_index_sequence<N>());
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr auto to_array(T (&&source)[N]) {
  return Impl::array_from<T>(std::move(source), std::make_index_sequence<N>());
}

template <std::size_t I, class T, std::size_t N>
KOKKOS_FUNCTION constexpr T& get(Array<T, N>& array) noexcept {
  static_assert(I < N, "get<I> is past the end of this Array.");
  return array[I];
}
template <std::size_t I, class T, std::size_t N>
KOKKOS_FUNCTION constexpr const T& get(const Array<T, N>& array) noexcept {
  return get<I>(const_cast<Array<T, N>&>(array));
}
template <std::size_t I, class T, std::size_t N>
KOKKOS_FUNCTION constexpr T&& get(Array<T, N>&& array) noexcept {
  return std::move(get<I>(array));
}
template <std::size_t I, class T, std::size_t N>
KOKKOS_FUNCTION constexpr const T&& get(const Array<T, N>&& array) noexcept {
  return std::move(get<I>(array));
}

template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr T* begin(Array<T, N>& array) noexcept {
  return array.begin();
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr const T* begin(const Array<T, N>& array) noexcept {
  return array.begin();
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr T* end(Array<T, N>& array) noexcept {
  return array.end();
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr const T* end(const Array<T, N>& array) noexcept {
  return array.end();
}

}  // namespace Kokkos

template <class T, std::size_t N>
struct std::tuple_size<Kokkos::Array<T, N>> : std::integral_constant<std::size_t, N> {};

template <std::size_t I, class T, std::size_t N>
struct std::tuple_element<I, Kokkos::Array<T, N>> {
  using type = T;
};
