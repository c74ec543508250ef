// The built-in reducers that give values.
#pragma once

#include <sporos/reduce/reducer_base.hpp>

namespace Kokkos {

/// Adds.
template <class T, class Space = HostSpace>
struct Sum : Impl::ReducerBase<Sum<T, Space>, T, Space> {
  using Sum::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::sum(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to += from; }
};

/// Multiplies.
template <class T, class Space = HostSpace>
struct Prod : Impl::ReducerBase<Prod<T, Space>, T, Space> {
  using Prod::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::prod(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to *= from; }
};

/// Finds the least value.
template <class T, class Space = HostSpace>
struct Min : Impl::ReducerBase<Min<T, Space>, T, Space> {
  using Min::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::min(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const {
    if (from < to) to = from;
  }
};

/// Finds the greatest value.
template <class T, class Space = HostSpace>
struct Max : Impl::ReducerBase<Max<T, Space>, T, Space> {
  using Max::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::max(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const {
    if (from > to) to = from;
  }
};

/// Whether all values are true.
template <class T, class Space = HostSpace>
struct LAnd : Impl::ReducerBase<LAnd<T, Space>, T, Space> {
  using LAnd::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::land(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to = to && from; }
};

/// Whether any value is true.
template <class T, class Space = HostSpace>
struct LOr : Impl::ReducerBase<LOr<T, Space>, T, Space> {
  using LOr::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::lor(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to = to || from; }
};

/// The bits that are set in all values.
template <class T, class Space = HostSpace>
struct BAnd : Impl::ReducerBase<BAnd<T, Space>, T, Space> {
  using BAnd::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::band(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to = to & from; }
};

/// The bits that are set in any value.
template <class T, class Space = HostSpace>
struct BOr : Impl::ReducerBase<BOr<T, Space>, T, Space> {
  using BOr::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(T& value) const { value = reduction_identity<T>::bor(); }
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to = to | from; }
};

template <class T>
struct MinMaxScalar {
  T min_val;
  T max_val;
};

/// Finds the least and the greatest value.
template <class T, class Space = HostSpace>
struct MinMax : Impl::ReducerBase<MinMax<T, Space>, MinMaxScalar<T>, Space> {
  using MinMax::ReducerBase::ReducerBase;
  KOKKOS_FUNCTION void init(MinMaxScalar<T>& value) const {
    value.min_val = reduction_identity<T>::min();
    value.max_val = reduction_identity<T>::max();
  }
  KOKKOS_FUNCTION void join(MinMaxScalar<T>& to, const MinMaxScalar<T>& from) const {
    if (from.min_val < to.min_val) to.min_val = from.min_val;
    if (from.max_val > to.max_val) to.max_val = from.max_val;
  }
};

template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE Sum(const View<T, P...>&) -> Sum<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE Prod(const View<T, P...>&) -> Prod<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE Min(const View<T, P...>&) -> Min<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE Max(const View<T, P...>&) -> Max<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE LAnd(const View<T, P...>&) -> LAnd<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE LOr(const View<T, P...>&) -> LOr<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE BAnd(const View<T, P...>&) -> BAnd<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE BOr(const View<T, P...>&) -> BOr<T, Impl::MemorySpaceOfView<T, P...>>;
template <class T, class... P>
KOKKOS_DEDUCTION_GUIDE MinMax(const View<MinMaxScalar<T>, P...>&) -> MinMax<T, Impl::MemorySpaceOfView<T, P...>>;

}  // namespace Kokkos
