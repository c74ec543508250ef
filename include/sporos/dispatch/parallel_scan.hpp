// parallel_scan over a count or a RangePolicy.
#pragma once

#include <sporos/dispatch/fit.hpp>

namespace Kokkos {

namespace Impl {

template <class Policy, class Functor, class R>
void run_scan(Label label, const Policy& policy, const Functor& functor, const R& reduction,
              const Destination<typename R::value_type>& total) {
  static_assert(!R::is_array, "parallel_scan takes no run-time arrays. Scan a struct or a Kokkos::Array.");
  Launch<Policy, Functor>::check(label, policy);
  check_destination<Policy>(label, total);
  SPOROS_IF_BOUNDS_CHECKED(const RunningKernel running(label);)
  const ToolSpan span(Activity::parallel_scan, policy, label, type_name<Functor>, type_source<Functor>);
  if constexpr (Fit<Activity::parallel_scan, Policy, Functor, typename R::value_type&, bool>::holds()) {
    ParallelScan<Policy>::template run<typename Launch<Policy, Functor>::Loop>(label, policy, bind_tag<Policy>(functor),
                                                                               reduction, total);
  }
}

}  // namespace Impl

/// Calls `functor(i, running, final)`, which joins its term to `running`. For each `i` there is one call with `final`
/// set, in which `running` holds all earlier terms. There may be others before it. `total` is optional.
template <class Work, class Functor, class... Total, class Policy = Impl::PolicyOf<Work>>
void parallel_scan(Impl::Label label, Work work, const Functor& functor, Total&&... total) {
  static_assert(sizeof...(Total) <= 1, "parallel_scan has at most one result.");
  const Policy& policy = work;

  if constexpr (sizeof...(Total) == 0) {
    Impl::run_scan(label, policy, functor, Impl::own_reduction<Policy>(functor), {});
  } else {
    const auto reduction = Impl::reduction_for<typename Policy::work_tag>(functor, total...);
    Impl::run_scan(label, policy, functor, reduction,
                   Impl::destination_of<typename Policy::execution_space>(label, reduction, total...));
  }
}

template <class Work, class Functor, class... Total, class = Impl::PolicyOf<Work>>
void parallel_scan(Work work, const Functor& functor, Total&&... total) {
  Kokkos::parallel_scan(Impl::Label(), work, functor, std::forward<Total>(total)...);
}

template <class Functor, class... Total>
void parallel_scan(Impl::Label label, Impl::ItemCount count, const Functor& functor, Total&&... total) {
  Kokkos::parallel_scan(label, count.policy_for(functor), functor, std::forward<Total>(total)...);
}

template <class Functor, class... Total>
void parallel_scan(Impl::ItemCount count, const Functor& functor, Total&&... total) {
  Kokkos::parallel_scan(Impl::Label(), count.policy_for(functor), functor, std::forward<Total>(total)...);
}

}  // namespace Kokkos
