// parallel_reduce over a count or a policy. Every overload becomes (policy, body, reduction, destination).
#pragma once

#include <sporos/dispatch/fit.hpp>

namespace Kokkos {

namespace Impl {

template <std::size_t Results, class Policy, class Functor, class R>
void run_reduction(Label label, const Policy& asked, const Functor& functor, const R& reduction,
                   const Destination<typename R::value_type>& destination) {
  const auto& body = reduction_body<Policy, Results>(functor);
  const auto& policy = with_functor_scratch(asked, functor, [&](const auto& teams) {
    return ParallelReduce<Bare<decltype(teams)>>::sizes(teams, body, reduction);
  });
  Launch<Policy, Functor>::check(label, policy);
  check_destination<Policy>(label, destination);
  if (reduction.length() < 0) fail({"Kernel ", label, " has a negative value_count, ", reduction.length(), "."});
  SPOROS_IF_BOUNDS_CHECKED(const RunningKernel running(label);)
  const ToolSpan span(Activity::parallel_reduce, policy.space(), label, type_name<Functor>,
                      type_name<typename Policy::work_tag>);
  if constexpr (fits_reduction<Policy, Functor, R>(std::make_index_sequence<Results>())) {
    ParallelReduce<Policy>::template run<typename Launch<Policy, Functor>::Loop>(label, policy, body, reduction,
                                                                                 destination);
  }
}

template <class Space, class T>
void store_result(const Space& space, const Destination<T>& destination, const NotDeduced<T>& value) {
  if (destination.host_can_access) {
    *destination.place = value;
  } else if constexpr (has_separate_memory<Space>) {
    Space::impl_backend::copy_bytes(space, destination.place, &value, sizeof value);
    space.fence("Kokkos::parallel_reduce: store a result");
  }
}

/// A result of another type than the running value is converted on the host.
template <class Policy, class Functor, class R, class T>
void run_converted(Label label, const Policy& policy, const Functor& functor, const R& reduction,
                   const Destination<T>& destination) {
  check_destination<Policy>(label, destination);
  auto value = typename R::value_type();
  run_reduction<1>(label, policy, functor, reduction, {&value});
  store_result(policy.space(), destination, value);
}

/// Several results are reduced as one value on the host, and then handed out.
template <class Policy, class Functor, class R, std::size_t... I, class... Results>
void run_combined(Label label, const Policy& policy, const Functor& functor, const R& reduction,
                  std::index_sequence<I...>, Results&... results) {
  const auto run = [&](const auto&... destinations) {
    (check_destination<Policy>(label, destinations), ...);
    auto values = typename R::value_type();
    run_reduction<sizeof...(I)>(label, policy, functor, reduction, {&values});
    (store_result(policy.space(), destinations, part<I>(values)), ...);
  };
  run(destination_of(label, part<I>(reduction.reductions), results)...);
}

}  // namespace Impl

/// Calls `functor` for each index, point or team member of `work` with a running value, and joins those values.
/// Each result is a variable, an array, a View or a reducer. The call waits unless the one result is a View that the
/// GPU can reach. The same launch gives the same bits every time.
template <class Work, class Functor, class... Results, Impl::IfWork<Work> = 0>
void parallel_reduce(Impl::Label label, Work work, const Functor& functor, Results&&... results) {
  const auto& policy = Impl::policy_for<Functor>(work);
  using Policy = Impl::Bare<decltype(policy)>;

  if constexpr (sizeof...(Results) == 0) {
    Impl::run_reduction<0>(label, policy, functor, Impl::own_reduction<Policy>(functor), {});
  } else {
    const auto reduction = Impl::reduction_for<typename Policy::work_tag>(functor, results...);
    if constexpr (sizeof...(Results) > 1) {
      Impl::run_combined(label, policy, functor, reduction, std::index_sequence_for<Results...>(), results...);
    } else if constexpr ((Impl::compiles<Impl::StoredTypeOf, Results> && ...)) {
      Impl::run_converted(label, policy, functor, reduction, Impl::destination_of(label, reduction, results...));
    } else {
      Impl::run_reduction<1>(label, policy, functor, reduction, Impl::destination_of(label, reduction, results...));
    }
  }
}

template <class Work, class Functor, class... Results, Impl::IfWork<Work> = 0>
void parallel_reduce(Work work, const Functor& functor, Results&&... results) {
  Kokkos::parallel_reduce(Impl::Label(), work, functor, std::forward<Results>(results)...);
}

}  // namespace Kokkos
