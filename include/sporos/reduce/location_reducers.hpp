// The built-in reducers that say where. A tie goes to the first place, except where the name says Last.
#pragma once

#include <sporos/reduce/reducer_base.hpp>
#include <sporos/reduce/reduction.hpp>

namespace Kokkos {

template <class T, class I>
struct ValLocScalar {
  T val;
  I loc;
};

template <class T, class I>
struct MinMaxLocScalar {
  T min_val;
  T max_val;
  I min_loc;
  I max_loc;
};

template <class I>
struct FirstLocScalar {
  I min_loc_true;
};

template <class I>
struct LastLocScalar {
  I max_loc_true;
};

namespace Impl {

template <class T, class I>
inline constexpr bool changes_rarely<ValLocScalar<T, I>> = true;
template <class T, class I>
inline constexpr bool changes_rarely<MinMaxLocScalar<T, I>> = true;

template <class T>
using LessThan = decltype(std::declval<const T&>() < std::declval<const T&>());

/// One extreme and its place.
template <bool IsMin, bool TakesLast = false>
struct Extreme {
  template <class T, class I>
  KOKKOS_FUNCTION static void init(T& value, I& place) {
    if constexpr (IsMin) {
      value = reduction_identity<T>::min();
    } else {
      value = reduction_identity<T>::max();
    }
    if constexpr (TakesLast) {
      place = reduction_identity<I>::max();
    } else {
      place = reduction_identity<I>::min();
    }
  }

  template <class T, class I>
  KOKKOS_FUNCTION static void join(T& value, I& place, const T& other_value, const I& other_place) {
    if (beats(other_value, value)) {
      value = other_value;
      place = other_place;
    } else if constexpr (compiles<LessThan, I>) {
      if (other_value == value && (TakesLast ? place < other_place : other_place < place)) place = other_place;
    }
  }

 private:
  template <class T>
  KOKKOS_FUNCTION static bool beats(const T& a, const T& b) {
    if constexpr (IsMin) {
      return a < b;
    } else {
      return a > b;
    }
  }
};

template <class Self, class T, class I, class Space, bool IsMin>
struct OneExtreme : ReducerBase<Self, ValLocScalar<T, I>, Space> {
  using OneExtreme::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(ValLocScalar<T, I>& value) const { Extreme<IsMin>::init(value.val, value.loc); }
  KOKKOS_FUNCTION void join(ValLocScalar<T, I>& to, const ValLocScalar<T, I>& from) const {
    Extreme<IsMin>::join(to.val, to.loc, from.val, from.loc);
  }
};

template <class Self, class T, class I, class Space, bool LastMaximum>
struct BothExtremes : ReducerBase<Self, MinMaxLocScalar<T, I>, Space> {
  using BothExtremes::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(MinMaxLocScalar<T, I>& value) const {
    Extreme<true>::init(value.min_val, value.min_loc);
    Extreme<false, LastMaximum>::init(value.max_val, value.max_loc);
  }
  KOKKOS_FUNCTION void join(MinMaxLocScalar<T, I>& to, const MinMaxLocScalar<T, I>& from) const {
    Extreme<true>::join(to.min_val, to.min_loc, from.min_val, from.min_loc);
    Extreme<false, LastMaximum>::join(to.max_val, to.max_loc, from.max_val, from.max_loc);
  }
};

}  // namespace Impl

/// The least value and its place.
template <class T, class I, class Space = HostSpace>
struct MinLoc : Impl::OneExtreme<MinLoc<T, I, Space>, T, I, Space, true> {
  using MinLoc::OneExtreme::OneExtreme;
};

/// The greatest value and its place.
template <class T, class I, class Space = HostSpace>
struct MaxLoc : Impl::OneExtreme<MaxLoc<T, I, Space>, T, I, Space, false> {
  using MaxLoc::OneExtreme::OneExtreme;
};

/// The least value and its first place.
template <class T, class I, class Space = HostSpace>
struct MinFirstLoc : Impl::OneExtreme<MinFirstLoc<T, I, Space>, T, I, Space, true> {
  using MinFirstLoc::OneExtreme::OneExtreme;
};

/// The greatest value and its first place.
template <class T, class I, class Space = HostSpace>
struct MaxFirstLoc : Impl::OneExtreme<MaxFirstLoc<T, I, Space>, T, I, Space, false> {
  using MaxFirstLoc::OneExtreme::OneExtreme;
};

/// The least and the greatest value, and their places.
template <class T, class I, class Space = HostSpace>
struct MinMaxLoc : Impl::BothExtremes<MinMaxLoc<T, I, Space>, T, I, Space, false> {
  using MinMaxLoc::BothExtremes::BothExtremes;
};

/// The least value with its first place, and the greatest with its last.
template <class T, class I, class Space = HostSpace>
struct MinMaxFirstLastLoc : Impl::BothExtremes<MinMaxFirstLastLoc<T, I, Space>, T, I, Space, true> {
  using MinMaxFirstLastLoc::BothExtremes::BothExtremes;
};

/// The first place where a condition holds.
template <class I, class Space = HostSpace>
struct FirstLoc : Impl::ReducerBase<FirstLoc<I, Space>, FirstLocScalar<I>, Space> {
  using FirstLoc::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(FirstLocScalar<I>& value) const { value.min_loc_true = reduction_identity<I>::min(); }
  KOKKOS_FUNCTION void join(FirstLocScalar<I>& to, const FirstLocScalar<I>& from) const {
    if (from.min_loc_true < to.min_loc_true) to = from;
  }
};

/// The last place where a condition holds.
template <class I, class Space = HostSpace>
struct LastLoc : Impl::ReducerBase<LastLoc<I, Space>, LastLocScalar<I>, Space> {
  using LastLoc::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(LastLocScalar<I>& value) const { value.max_loc_true = reduction_identity<I>::max(); }
  KOKKOS_FUNCTION void join(LastLocScalar<I>& to, const LastLocScalar<I>& from) const {
    if (from.max_loc_true > to.max_loc_true) to = from;
  }
};

template <class T, class I, class... P>
KOKKOS_DEDUCTION_GUIDE MinLoc(const View<ValLocScalar<T, I>, P...>&) -> MinLoc<T, I, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class... P>
KOKKOS_DEDUCTION_GUIDE MaxLoc(const View<ValLocScalar<T, I>, P...>&) -> MaxLoc<T, I, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class... P>
KOKKOS_DEDUCTION_GUIDE MinFirstLoc(const View<ValLocScalar<T, I>, P...>&)
    -> MinFirstLoc<T, I, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class... P>
KOKKOS_DEDUCTION_GUIDE MaxFirstLoc(const View<ValLocScalar<T, I>, P...>&)
    -> MaxFirstLoc<T, I, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class... P>
KOKKOS_DEDUCTION_GUIDE MinMaxLoc(const View<MinMaxLocScalar<T, I>, P...>&)
    -> MinMaxLoc<T, I, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class... P>
KOKKOS_DEDUCTION_GUIDE MinMaxFirstLastLoc(const View<MinMaxLocScalar<T, I>, P...>&)
    -> MinMaxFirstLastLoc<T, I, Impl::MemorySpaceOfView<T, P...>>;
template <class I, class... P>
KOKKOS_DEDUCTION_GUIDE FirstLoc(const View<FirstLocScalar<I>, P...>&) -> FirstLoc<I, Impl::MemorySpaceOfView<I, P...>>;
template <class I, class... P>
KOKKOS_DEDUCTION_GUIDE LastLoc(const View<LastLocScalar<I>, P...>&) -> LastLoc<I, Impl::MemorySpaceOfView<I, P...>>;

}  // namespace Kokkos
