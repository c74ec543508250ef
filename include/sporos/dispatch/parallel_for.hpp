// parallel_for over a count or a policy.
#pragma once

#include <sporos/dispatch/fit.hpp>

namespace Kokkos {

/// Calls `functor` once for each index, point or team member of `work`, in any order. On a GPU it does not wait.
template <class Work, class Functor, class Policy = Impl::PolicyOf<Work>>
void parallel_for(Impl::Label label, Work work, const Functor& functor) {
  const Policy& asked = work;
  using Launch = Impl::Launch<Policy, Functor>;

  const auto& body = Impl::bind_tag<Policy>(functor);
  const auto& policy = Impl::with_functor_scratch(asked, functor, [&](const auto& teams) {
    return Impl::ParallelFor<Impl::Bare<decltype(teams)>>::sizes(teams, body);
  });
  Launch::check(label, policy);
  SPOROS_IF_BOUNDS_CHECKED(const Impl::RunningKernel running(label);)
  const Impl::ToolSpan span(Impl::Activity::parallel_for, policy, label, Impl::type_name<Functor>,
                            Impl::type_source<Functor>);
  if constexpr (Impl::Fit<Impl::Activity::parallel_for, Policy, Functor>::holds()) {
    Impl::ParallelFor<Policy>::template run<typename Launch::Loop>(label, policy, body);
  }
}

template <class Work, class Functor, class = Impl::PolicyOf<Work>>
void parallel_for(Work work, const Functor& functor) {
  Kokkos::parallel_for(Impl::Label(), work, functor);
}

template <class Functor>
void parallel_for(Impl::Label label, Impl::ItemCount count, const Functor& functor) {
  Kokkos::parallel_for(label, count.policy_for(functor), functor);
}

template <class Functor>
void parallel_for(Impl::ItemCount count, const Functor& functor) {
  Kokkos::parallel_for(Impl::Label(), count.policy_for(functor), functor);
}

}  // namespace Kokkos
