// parallel_reduce over a count or a policy. Every overload becomes (policy, body, reduction, destination).
#pragma once

#include <sporos/dispatch/fit.hpp>
#include <sporos/reduce/result_places.hpp>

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
  const ToolSpan span(Activity::parallel_reduce, policy, label, type_name<Functor>, type_source<Functor>);
  if constexpr (fits_reduction<Policy, Functor, R>(std::make_index_sequence<Results>())) {
    ParallelReduce<Policy>::template run<typename Launch<Policy, Functor>::Loop>(label, policy, body, reduction,
                                                                                 destination);
  }
}

/// Runs a reduction whose value is not itself the result: it has a part for each of several, or converts to the one.
/// A device writes those that it can reach, so that a graph can replay them, and the host writes the rest.
template <class Policy, class Functor, class R, class... T>
void run_and_hand_out(Label label, const Policy& policy, const Functor& functor, const R& reduction,
                      const Destination<T>&... destinations) {
  (check_destination<Policy>(label, destinations), ...);
  using Value = typename R::value_type;
  auto value = Value();
  if constexpr (has_separate_memory<typename Policy::execution_space>) {
    const auto on_device = result_places((destinations.gpu_can_access ? destinations.place : nullptr)...);
    const auto on_host = result_places((destinations.gpu_can_access ? nullptr : destinations.place)...);
    const bool needs_host = (!destinations.gpu_can_access || ...);
    const Destination<Value> whole{needs_host ? &value : nullptr, true, false, true};
    run_reduction<sizeof...(T)>(label, policy, functor, with_places(reduction, on_device), whole);
    on_host.store(value);
  } else {
    run_reduction<sizeof...(T)>(label, policy, functor, reduction, {&value});
    result_places(destinations.place...).store(value);
  }
}

template <class Policy, class Functor, class R, std::size_t... I, class... Results>
void run_combined(Label label, const Policy& policy, const Functor& functor, const R& reduction,
                  std::index_sequence<I...>, Results&... results) {
  using Space = typename Policy::execution_space;
  run_and_hand_out(label, policy, functor, reduction,
                   destination_of<Space>(label, part<I>(reduction.reductions), results)...);
}

}  // namespace Impl

/// Calls `functor` for each index, point or team member of `work` with a running value, and joins those values.
/// Each result is a variable, an array, a View or a reducer. The call waits unless the one result is a View that the
/// GPU can reach. The same launch gives the same bits every time.
template <class Work, class Functor, class... Results, class Policy = Impl::PolicyOf<Work>>
void parallel_reduce(Impl::Label label, Work work, const Functor& functor, Results&&... results) {
  const Policy& policy = work;

  if constexpr (sizeof...(Results) == 0) {
    Impl::run_reduction<0>(label, policy, functor, Impl::own_reduction<Policy>(functor), {});
  } else {
    const auto reduction = Impl::reduction_for<typename Policy::work_tag>(functor, results...);
    if constexpr (sizeof...(Results) > 1) {
      Impl::run_combined(label, policy, functor, reduction, std::index_sequence_for<Results...>(), results...);
    } else {
      const auto destination = Impl::destination_of<typename Policy::execution_space>(label, reduction, results...);
      if constexpr ((Impl::compiles<Impl::StoredTypeOf, Results> && ...)) {
        Impl::run_and_hand_out(label, policy, functor, reduction, destination);
      } else {
        Impl::run_reduction<1>(label, policy, functor, reduction, destination);
      }
    }
  }
}

template <class Work, class Functor, class... Results, class = Impl::PolicyOf<Work>>
void parallel_reduce(Work work, const Functor& functor, Results&&... results) {
  Kokkos::parallel_reduce(Impl::Label(), work, functor, std::forward<Results>(results)...);
}

template <class Functor, class... Results>
void parallel_reduce(Impl::Label label, Impl::ItemCount count, const Functor& functor, Results&&... results) {
  Kokkos::parallel_reduce(label, count.policy_for(functor), functor, std::forward<Results>(results)...);
}

template <class Functor, class... Results>
void parallel_reduce(Impl::ItemCount count, const Functor& functor, Results&&... results) {
  Kokkos::parallel_reduce(Impl::Label(), count.policy_for(functor), functor, std::forward<Results>(results)...);
}

}  // namespace Kokkos
