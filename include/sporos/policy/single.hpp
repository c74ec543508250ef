// The policy for one call of a functor on an execution space.
#pragma once

#include <sporos/policy/traits.hpp>

namespace Kokkos {

/// For `single`: where the functor runs, and its work tag.
template <class... Args>
class SinglePolicy : public Impl::PolicyBase<Args...> {
  using Base = Impl::PolicyBase<Args...>;

 public:
  using execution_policy = SinglePolicy;
  using typename Base::execution_space;

  SinglePolicy() = default;
  SinglePolicy(const execution_space& instance) : Base(instance) {}
};

template <class Space, class = Impl::IfOtherSpace<Space>>
SinglePolicy(const Space&) -> SinglePolicy<Space>;

}  // namespace Kokkos
