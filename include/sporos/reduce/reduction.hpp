// The one concept behind every reduction and scan. A reduction has
//
//   value_type                 the value, or for a run-time array its element
//   is_array, length()         whether it is such an array, and the elements in one value
//   init(v), join(to, from), final(v)    on references, or for an array on pointers
//
// Back ends know nothing else of reducers, functors or results.
#pragma once

#include <sporos/reduce/identity.hpp>
#include <sporos/reduce/members.hpp>

#include <new>

namespace Kokkos::Impl {

template <class T>
using SumIdentity = decltype(reduction_identity<T>::sum());

/// The `Source` of the default sum. It has no init, join or final.
struct PlainSum {};

/// Takes init, join and final from `Source`, a reducer or a functor, with or without `Tag`. What it lacks is a sum.
/// `T` is `Element[]` for a run-time array, whose length is the source's `value_count`.
template <class T, class Source = PlainSum, class Tag = void>
struct Reduction {
  static constexpr bool is_array = std::is_array_v<T>;
  using value_type = std::remove_extent_t<T>;
  using reference = std::conditional_t<is_array, value_type*, value_type&>;
  using const_reference = std::conditional_t<is_array, value_type*, const value_type&>;

  Source source;

  KOKKOS_FUNCTION constexpr int length() const {
    if constexpr (is_array) {
      return static_cast<int>(source.value_count);
    } else {
      return 1;
    }
  }

  // A member that is found only on a non-const source fails to compile here, rather than being passed over for a sum.
  KOKKOS_FORCEINLINE_FUNCTION void init(reference value) const {
    if constexpr (has_init<Source, T, Tag>) {
      source.init(Tag(), value);
    } else if constexpr (has_init<Source, T>) {
      source.init(value);
    } else if constexpr (is_array) {
      for (int i = 0; i < length(); ++i) value[i] = zero();
    } else {
      value = zero();
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void join(reference to, const_reference from) const {
    if constexpr (has_join<Source, T, Tag>) {
      source.join(Tag(), to, const_cast<reference>(from));
    } else if constexpr (has_join<Source, T>) {
      source.join(to, const_cast<reference>(from));
    } else if constexpr (is_array) {
      for (int i = 0; i < length(); ++i) to[i] += from[i];
    } else {
      to += from;
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void final([[maybe_unused]] reference value) const {
    if constexpr (has_final<Source, T, Tag>) {
      source.final(Tag(), value);
    } else if constexpr (has_final<Source, T>) {
      source.final(value);
    }
  }

 private:
  KOKKOS_FUNCTION static value_type zero() {
    if constexpr (compiles<SumIdentity, value_type>) {
      return reduction_identity<value_type>::sum();
    } else {
      return value_type();
    }
  }
};

/// The reduction of `T` that a functor describes. It keeps a copy of the functor only if it needs one.
template <class T, class Tag, class Functor>
KOKKOS_FUNCTION auto reduction_of_functor([[maybe_unused]] const Functor& functor) {
  if constexpr (std::is_array_v<T> || overrides_anything<Functor, T, Tag> || overrides_anything<Functor, T>) {
    return Reduction<T, Functor, Tag>{functor};
  } else {
    return Reduction<T>{};
  }
}

template <class R>
KOKKOS_FORCEINLINE_FUNCTION typename R::value_type identity(const R& reduction) {
  auto value = typename R::value_type();
  reduction.init(value);
  return value;
}

/// `left` joined with `right`, in that order.
template <class R, class T>
KOKKOS_FORCEINLINE_FUNCTION T joined(const R& reduction, T left, const T& right) {
  reduction.join(left, right);
  return left;
}

/// The value stored at `slot`, as the reduction and the body take it.
template <class R>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) value_at(typename R::value_type* slot) {
  if constexpr (R::is_array) {
    return slot;
  } else {
    return *slot;
  }
}

/// Constructs the identity in raw memory.
template <class R>
KOKKOS_FUNCTION void construct_identity(const R& reduction, typename R::value_type* slot) {
  for (int i = 0; i < reduction.length(); ++i) ::new (static_cast<void*>(slot + i)) typename R::value_type;
  reduction.init(value_at<R>(slot));
}

/// Whether a body compares with a value far more often than it changes it. A CPU then keeps the value in memory, so
/// that the comparison stays a well-predicted branch. With the value in registers, the compiler makes it a chain of
/// conditional moves, each of which waits for the one before.
template <class T>
inline constexpr bool changes_rarely = false;

/// What an exclusive scan gives each member of a group.
template <class T>
struct Prefix {
  T before;
  T total;
};

}  // namespace Kokkos::Impl
