// `single` from the host: one call of a functor on an execution space, as a launch over one index.
#pragma once

#include <sporos/dispatch/parallel_for.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/policy/single.hpp>

namespace Kokkos {

namespace Impl {

template <class Caller, class Functor>
struct WithoutIndex {
  Functor functor;

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class... Values>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(int /*index*/, Values&... values) const {
    Caller::call(functor, values...);
  }
};

/// The body for a range of one index that calls `functor`, with the policy's tag if it has one.
template <class Policy, class Functor>
auto single_body(const Functor& functor) {
  using Tag = typename Policy::work_tag;
  using Caller = CallerOf<Policy>;
  if constexpr (std::is_void_v<Tag>) {
    return WithoutIndex<Caller, Functor>{functor};
  } else {
    return WithoutIndex<Caller, WithTag<Caller, Functor, Tag>>{{functor}};
  }
}

template <class Space>
using OneIndex = RangePolicy<Space, IndexType<int>>;

template <class T>
inline constexpr bool is_single_scope = false;
template <Level L, class Member>
inline constexpr bool is_single_scope<SingleScope<L, Member>> = true;

/// Tells a functor from the other things that may come first in a call of `single`.
template <class T>
using IfSingleFunctor =
    std::enable_if_t<!is_execution_policy_v<T> && !is_single_scope<T> && !std::is_convertible_v<const T&, Label>, int>;

}  // namespace Impl

/// Calls `functor(values...)` once, on one thread of the policy's space. The results are those of a parallel_reduce
/// over one index: each value starts as the identity, and the call waits if the host is to get one.
template <class... Args, class Functor, class... Results>
void single(Impl::Label label, const SinglePolicy<Args...>& policy, const Functor& functor, Results&&... results) {
  using Policy = SinglePolicy<Args...>;
  const Impl::OneIndex<typename Policy::execution_space> range(policy.space(), 0, 1);
  const auto body = Impl::single_body<Policy>(functor);
  const Impl::ScopedFlag announced(SPOROS_OF_THIS_THREAD(Impl::next_kernel_is_single));
  if constexpr (sizeof...(Results) == 0) {
    Kokkos::parallel_for(label, range, body);
  } else {
    Kokkos::parallel_reduce(label, range, body, std::forward<Results>(results)...);
  }
}

template <class... Args, class Functor, class... Results>
void single(const SinglePolicy<Args...>& policy, const Functor& functor, Results&&... results) {
  Kokkos::single(Impl::Label(), policy, functor, std::forward<Results>(results)...);
}

/// The same on the default execution space.
template <class Functor, class... Results, Impl::IfSingleFunctor<Functor> = 0>
void single(Impl::Label label, const Functor& functor, Results&&... results) {
  using Policy = std::conditional_t<Impl::never<Functor>, void, SinglePolicy<>>;  // instantiated only by a call
  Kokkos::single(label, Policy(), functor, std::forward<Results>(results)...);
}

template <class Functor, class... Results, Impl::IfSingleFunctor<Functor> = 0>
void single(const Functor& functor, Results&&... results) {
  Kokkos::single(Impl::Label(), functor, std::forward<Results>(results)...);
}

}  // namespace Kokkos
