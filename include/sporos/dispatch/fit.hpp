// Says in one sentence why a functor does not fit its launch, before the compiler says it in a hundred lines.
#pragma once

#include <sporos/dispatch/launch.hpp>

namespace Kokkos::Impl {

/// `Extra` is what the body takes after its indices or its team member: the running values, and a scan's flag.
template <Activity Pattern, class Policy, class Functor, class... Extra>
class Fit {
  using ThisLaunch = Launch<Policy, Functor>;
  using Tag = typename Policy::work_tag;
  using ItemNumbers = std::make_index_sequence<ThisLaunch::work_items>;

  template <std::size_t, class T>
  using Each = T;

  /// Whether `Callee` can be called with the tag, if any, then an `Item` for each work item, then `Rest`.
  template <class Callee, class Item, class... Rest, std::size_t... H>
  static constexpr bool takes(std::index_sequence<H...>) {
    if constexpr (std::is_void_v<Tag>) {
      return compiles<CallOf, Callee, Each<H, Item>..., Rest...>;
    } else {
      return compiles<CallOf, Callee, Tag, Each<H, Item>..., Rest...>;
    }
  }

  template <class... Parameters>
  static constexpr bool has_wrong_value_types(TypeList<Parameters...>) {
    if constexpr (Pattern != Activity::parallel_for &&
                  sizeof...(Parameters) == ThisLaunch::work_items + sizeof...(Extra)) {
      return has_wrong_value_types(std::index_sequence_for<Extra...>());
    }
    return false;
  }
  template <std::size_t... I>
  static constexpr bool has_wrong_value_types(std::index_sequence<I...>) {
    return !(std::is_same_v<ParameterOf<ThisLaunch::work_items + I, Functor, Tag>, Bare<Extra>> && ...);
  }

  /// Fires the static_assert that best describes a body which cannot be called.
  static constexpr bool explain() {
    using Parameters = ParametersOf<Functor, Tag>;
    if constexpr (takes<Functor, typename ThisLaunch::WorkItem, Extra...>(ItemNumbers())) {
      static_assert(never<Functor>, "A kernel's operator() must be const, and its lambda cannot be mutable.");
    } else if constexpr (has_wrong_value_types(Parameters())) {
      static_assert(never<Functor>,
                    "The body's running value and the result must have the same type, such as double& and double.");
    } else if constexpr (!std::is_void_v<Tag> && std::is_same_v<Parameters, TypeList<>>) {
      static_assert(never<Functor>,
                    "The policy has a work tag, so the functor needs a const operator() that takes the tag and then "
                    "the usual arguments.");
    } else if constexpr (Pattern == Activity::parallel_scan) {
      static_assert(never<Functor>,
                    "The body of a parallel_scan takes an index, a running value and a flag, as in (int i, double& "
                    "sum, bool is_final).");
    } else if constexpr (Pattern == Activity::parallel_reduce) {
      static_assert(never<Functor>,
                    "The body of a parallel_reduce takes its policy's indices or team member and then a reference for "
                    "each result, as in (int i, double& sum).");
    } else if constexpr (is_team_policy<Policy>) {
      static_assert(
          never<Functor>,
          "The body for a TeamPolicy takes one const TeamPolicy<...>::member_type& of the policy's execution space.");
    } else if constexpr (ThisLaunch::work_items > 1) {
      static_assert(never<Functor>,
                    "The body for an MDRangePolicy takes one index for each dimension, as in (int i, int j).");
    } else {
      static_assert(never<Functor>, "The body for a count or a RangePolicy takes one index, as in (int i).");
    }
    return false;
  }

  /// A body that takes a number by value compiles, and adds nothing to the result.
  static constexpr bool takes_sum_by_value() {
    if constexpr (sizeof...(Extra) > 0 && (std::is_arithmetic_v<Bare<Extra>> && ...) &&
                  !std::is_same_v<ParametersOf<Functor, Tag>, TypeList<>>) {
      return takes<const Functor, typename ThisLaunch::WorkItem, Bare<Extra>...>(ItemNumbers());
    }
    return false;
  }

 public:
  /// False only after a static_assert, so that the caller can skip the launch and the errors that it would add.
  static constexpr bool holds() {
    if constexpr (is_opaque_lambda<Functor>) {
      return true;
    } else if constexpr (takes<const Functor, typename ThisLaunch::WorkItem&, Extra...>(ItemNumbers())) {
      SPOROS_IF_CHECKED(static_assert(!takes_sum_by_value(),
                                      "The body must take its running value by reference, as in double& sum.");)
      return true;
    } else if constexpr (takes<const Functor, typename ThisLaunch::WorkItem, Extra...>(ItemNumbers())) {
      return true;
    } else {
      return explain();
    }
  }
};

/// The same for a reduction `R` with `Results` results.
template <class Policy, class Functor, class R, std::size_t... I>
constexpr bool fits_reduction(std::index_sequence<I...>) {
  using T = typename R::value_type;
  if constexpr (sizeof...(I) > 1) {
    return Fit<Activity::parallel_reduce, Policy, Functor, decltype(part<I>(std::declval<T&>()))...>::holds();
  } else {
    return Fit<Activity::parallel_reduce, Policy, Functor, std::conditional_t<R::is_array, T*&, T&>>::holds();
  }
}

}  // namespace Kokkos::Impl
