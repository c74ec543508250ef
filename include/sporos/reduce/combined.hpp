// Several reductions as one.
#pragma once

#include <sporos/reduce/reduction.hpp>

namespace Kokkos::Impl {

/// Element `I` of a Parts.
template <std::size_t I, class T>
struct Part {
  T value;
};

/// A tuple that is trivially copyable if its parts are.
template <class Positions, class... T>
struct Parts;
template <std::size_t... I, class... T>
struct Parts<std::index_sequence<I...>, T...> : Part<I, T>... {};

template <std::size_t I, class T>
KOKKOS_FORCEINLINE_FUNCTION T& part(Part<I, T>& parts) {
  return parts.value;
}
template <std::size_t I, class T>
KOKKOS_FORCEINLINE_FUNCTION const T& part(const Part<I, T>& parts) {
  return parts.value;
}

/// Its value has one part for each of the reductions, and each operation applies to all parts.
template <class Positions, class... Reductions>
struct CombinedReduction;

template <std::size_t... I, class... Reductions>
struct CombinedReduction<std::index_sequence<I...>, Reductions...> {
  static constexpr bool is_array = false;
  using value_type = Parts<std::index_sequence<I...>, typename Reductions::value_type...>;

  Parts<std::index_sequence<I...>, Reductions...> reductions;

  KOKKOS_FUNCTION constexpr int length() const { return 1; }
  KOKKOS_FUNCTION void init(value_type& value) const { (part<I>(reductions).init(part<I>(value)), ...); }
  KOKKOS_FUNCTION void final(value_type& value) const { (part<I>(reductions).final(part<I>(value)), ...); }
  KOKKOS_FUNCTION void join(value_type& to, const value_type& from) const {
    (part<I>(reductions).join(part<I>(to), part<I>(from)), ...);
  }
};

template <class... Reductions>
KOKKOS_FUNCTION CombinedReduction<std::index_sequence_for<Reductions...>, Reductions...> combine(
    const Reductions&... reductions) {
  return {{{reductions}...}};
}

}  // namespace Kokkos::Impl
