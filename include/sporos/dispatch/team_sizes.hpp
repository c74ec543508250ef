// The answers of TeamPolicy::team_size_max and team_size_recommended.
#pragma once

#include <sporos/dispatch/launch.hpp>
#include <sporos/reduce/result_places.hpp>

namespace Kokkos::Impl {

/// Takes the place of the reducer when a query is given none. A sum would not do, since `T` may have no `+=`.
template <class T>
struct PlaceholderReducer {
  KOKKOS_FUNCTION void join(T& to, const T& from) const { to = from; }
};

template <class Policy>
struct TeamSizeQuery {
  template <class Functor>
  static TeamSizes of(const Policy& policy, const Functor& functor, ParallelForTag) {
    require_running("A team size query", Label());
    return within_scratch(policy, functor, ParallelFor<Policy>::sizes(policy, bind_tag<Policy>(functor)));
  }

  template <class Functor, class Reducer>
  static TeamSizes of(const Policy& policy, const Functor& functor, const Reducer& reducer, ParallelReduceTag) {
    const auto reduction = reduction_for<typename Policy::work_tag>(functor, reducer);
    if constexpr (has_separate_memory<typename Policy::execution_space> && compiles<StoredTypeOf, Reducer>) {
      // The kernel that run_and_hand_out will launch, which takes registers for the conversion too.
      return of_reduction<1>(policy, functor, with_places(reduction, result_places<StoredTypeOf<Reducer>>(nullptr)));
    } else {
      return of_reduction<1>(policy, functor, reduction);
    }
  }

  /// The launch may bring a reducer that takes more registers than the placeholder here, so a GPU's answer leaves room.
  template <class Functor>
  static TeamSizes of(const Policy& policy, const Functor& functor, ParallelReduceTag) {
    TeamSizes sizes = of_own_values(policy, functor, ParametersOf<Functor, typename Policy::work_tag>());
    if (has_lanes<typename Policy::execution_space>) sizes.most = max_of(sizes.most / 2, sizes.recommended);
    return sizes;
  }

 private:
  template <class Functor, class Member, class... T>
  static TeamSizes of_own_values(const Policy& policy, const Functor& functor, TypeList<Member, T...>) {
    if constexpr (reduces_array<Functor>) {
      return of_own_values(policy, functor, TypeList<>());
    } else if constexpr (sizeof...(T) == 1) {
      return of_reduction<1>(policy, functor, Reduction<T, PlaceholderReducer<T>>()...);
    } else {
      return of_reduction<sizeof...(T)>(policy, functor, combine(Reduction<T, PlaceholderReducer<T>>()...));
    }
  }

  template <class Functor>
  static TeamSizes of_own_values(const Policy& policy, const Functor& functor, TypeList<>) {
    return of_reduction<1>(policy, functor, own_reduction<Policy>(functor));
  }

  template <std::size_t Results, class Functor, class R>
  static TeamSizes of_reduction(const Policy& policy, const Functor& functor, const R& reduction) {
    require_running("A team size query", Label());
    const auto& body = reduction_body<Policy, Results>(functor);
    return within_scratch(policy, functor, ParallelReduce<Policy>::sizes(policy, body, reduction));
  }

  template <class Functor>
  static TeamSizes within_scratch(const Policy& policy, [[maybe_unused]] const Functor& functor, TeamSizes sizes) {
    const auto fits = [&](int threads) {
      std::size_t level_0 = policy.scratch_size(0, threads);
      if constexpr (compiles<TeamShmemSizeCall, Functor>) level_0 += functor.team_shmem_size(threads);
      return level_0 <= static_cast<std::size_t>(Policy::scratch_size_max(0)) &&
             policy.scratch_size(1, threads) <= static_cast<std::size_t>(scratch_limit<Policy>(1));
    };
    while (sizes.most > 0 && !fits(sizes.most)) --sizes.most;
    return {sizes.most, min_of(sizes.recommended, sizes.most)};
  }
};

}  // namespace Kokkos::Impl
