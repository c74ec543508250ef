// Reducers that find places under an order of the program's own, or in a partitioned range.
#pragma once

#include <sporos/reduce/location_reducers.hpp>

namespace Kokkos {

namespace Impl {

/// An unknown `less` gives no value that is worse than all others, and so no identity for the value. Instead, a
/// location that still holds its own identity means that nothing has been found yet.
template <class Self, class Value, class Less, class Space>
class ComparingReducer : public ReducerBase<Self, Value, Space> {
 public:
  KOKKOS_FUNCTION ComparingReducer(Value& result, const Less& less)
      : ComparingReducer::ReducerBase(result), m_less(less) {}
  KOKKOS_FUNCTION ComparingReducer(const View<Value, Space>& result, const Less& less)
      : ComparingReducer::ReducerBase(result), m_less(less) {}

 protected:
  template <bool IsMin, bool TakesLast, class T, class I>
  KOKKOS_FUNCTION void keep_better(T& value, I& place, const T& other_value, const I& other_place) const {
    const I none = TakesLast ? reduction_identity<I>::max() : reduction_identity<I>::min();
    const auto beats = [&](const T& a, const T& b) { return IsMin ? m_less(a, b) : m_less(b, a); };
    if (other_place == none) return;
    const bool wins_tie = TakesLast ? place < other_place : other_place < place;
    if (place == none || beats(other_value, value) || (wins_tie && !beats(value, other_value))) {
      value = other_value;
      place = other_place;
    }
  }

 private:
  Less m_less;
};

template <class Self, class T, class I, class Less, class Space, bool IsMin>
struct OneExtremeUnder : ComparingReducer<Self, ValLocScalar<T, I>, Less, Space> {
  using OneExtremeUnder::ComparingReducer::ComparingReducer;
  KOKKOS_FUNCTION void init(ValLocScalar<T, I>& value) const { Extreme<IsMin>::init(value.val, value.loc); }
  KOKKOS_FUNCTION void join(ValLocScalar<T, I>& to, const ValLocScalar<T, I>& from) const {
    this->template keep_better<IsMin, false>(to.val, to.loc, from.val, from.loc);
  }
};

}  // namespace Impl

/// MinFirstLoc under `Less`.
template <class T, class I, class Less, class Space = HostSpace>
struct MinFirstLocCustomComparator
    : Impl::OneExtremeUnder<MinFirstLocCustomComparator<T, I, Less, Space>, T, I, Less, Space, true> {
  using MinFirstLocCustomComparator::OneExtremeUnder::OneExtremeUnder;
};

/// MaxFirstLoc under `Less`.
template <class T, class I, class Less, class Space = HostSpace>
struct MaxFirstLocCustomComparator
    : Impl::OneExtremeUnder<MaxFirstLocCustomComparator<T, I, Less, Space>, T, I, Less, Space, false> {
  using MaxFirstLocCustomComparator::OneExtremeUnder::OneExtremeUnder;
};

/// MinMaxFirstLastLoc under `Less`.
template <class T, class I, class Less, class Space = HostSpace>
struct MinMaxFirstLastLocCustomComparator
    : Impl::ComparingReducer<MinMaxFirstLastLocCustomComparator<T, I, Less, Space>, MinMaxLocScalar<T, I>, Less,
                             Space> {
  using MinMaxFirstLastLocCustomComparator::ComparingReducer::ComparingReducer;
  KOKKOS_FUNCTION void init(MinMaxLocScalar<T, I>& value) const {
    Impl::Extreme<true>::init(value.min_val, value.min_loc);
    Impl::Extreme<false, true>::init(value.max_val, value.max_loc);
  }
  KOKKOS_FUNCTION void join(MinMaxLocScalar<T, I>& to, const MinMaxLocScalar<T, I>& from) const {
    this->template keep_better<true, false>(to.min_val, to.min_loc, from.min_val, from.min_loc);
    this->template keep_better<false, true>(to.max_val, to.max_loc, from.max_val, from.max_loc);
  }
};

template <class I>
struct StdIsPartScalar {
  I max_loc_true;
  I min_loc_false;
};

template <class I>
struct StdPartPointScalar {
  I min_loc_false;
};

/// The last place where a condition holds and the first where it fails. In a partitioned range they come in that order.
template <class I, class Space = HostSpace>
struct StdIsPartitioned : Impl::ReducerBase<StdIsPartitioned<I, Space>, StdIsPartScalar<I>, Space> {
  using StdIsPartitioned::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(StdIsPartScalar<I>& value) const {
    value = {reduction_identity<I>::max(), reduction_identity<I>::min()};
  }
  KOKKOS_FUNCTION void join(StdIsPartScalar<I>& to, const StdIsPartScalar<I>& from) const {
    to = {Impl::max_of(to.max_loc_true, from.max_loc_true), Impl::min_of(to.min_loc_false, from.min_loc_false)};
  }
};

/// The first place where a condition fails.
template <class I, class Space = HostSpace>
struct StdPartitionPoint : Impl::ReducerBase<StdPartitionPoint<I, Space>, StdPartPointScalar<I>, Space> {
  using StdPartitionPoint::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(StdPartPointScalar<I>& value) const { value.min_loc_false = reduction_identity<I>::min(); }
  KOKKOS_FUNCTION void join(StdPartPointScalar<I>& to, const StdPartPointScalar<I>& from) const {
    if (from.min_loc_false < to.min_loc_false) to = from;
  }
};

template <class T, class I, class Less, class... P>
KOKKOS_DEDUCTION_GUIDE MinFirstLocCustomComparator(const View<ValLocScalar<T, I>, P...>&, Less)
    -> MinFirstLocCustomComparator<T, I, Less, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class Less, class... P>
KOKKOS_DEDUCTION_GUIDE MaxFirstLocCustomComparator(const View<ValLocScalar<T, I>, P...>&, Less)
    -> MaxFirstLocCustomComparator<T, I, Less, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class I, class Less, class... P>
KOKKOS_DEDUCTION_GUIDE MinMaxFirstLastLocCustomComparator(const View<MinMaxLocScalar<T, I>, P...>&, Less)
    -> MinMaxFirstLastLocCustomComparator<T, I, Less, Impl::MemorySpaceOfView<T, P...>>;
template <class I, class... P>
KOKKOS_DEDUCTION_GUIDE StdIsPartitioned(const View<StdIsPartScalar<I>, P...>&)
    -> StdIsPartitioned<I, Impl::MemorySpaceOfView<I, P...>>;
template <class I, class... P>
KOKKOS_DEDUCTION_GUIDE StdPartitionPoint(const View<StdPartPointScalar<I>, P...>&)
    -> StdPartitionPoint<I, Impl::MemorySpaceOfView<I, P...>>;

}  // namespace Kokkos
