// Reads the last arguments of parallel_reduce: variables, arrays, Views and reducers.
#pragma once

#include <sporos/reduce/combined.hpp>
#include <sporos/view/traits.hpp>

namespace Kokkos::Impl {

template <class T>
using ValueTypeOf = typename T::value_type;
template <class Reducer>
using ReferencesScalarCall = decltype(std::declval<const Reducer&>().references_scalar());
/// The type of a reducer's result, if its running value only converts to that.
template <class Reducer>
using StoredTypeOf = typename Bare<Reducer>::impl_stored_type;

template <class Functor>
inline constexpr bool reduces_array = std::is_array_v<DetectedOr<void, ValueTypeOf, Functor>>;

/// The reduction that `result` asks for. A reducer brings its own operations; otherwise `functor` may.
template <class Tag, class Functor, class Result>
KOKKOS_FUNCTION auto reduction_for([[maybe_unused]] const Functor& functor, [[maybe_unused]] const Result& result) {
  if constexpr (is_reducer_v<Result>) {
    static_assert(compiles<JoinCall, const Result, typename Result::value_type&>,
                  "A reducer needs a const member join(value_type&, const value_type&).");
    return Reduction<typename Result::value_type, Result>{result};
  } else if constexpr (reduces_array<Functor>) {
    return reduction_of_functor<std::remove_extent_t<typename Functor::value_type>[], Tag>(functor);
  } else if constexpr (is_view_v<Result>) {
    return reduction_of_functor<typename Result::non_const_value_type, Tag>(functor);
  } else {
    return reduction_of_functor<Result, Tag>(functor);
  }
}

/// With several results, each is a sum unless it is a reducer.
template <class Tag, class Functor, class First, class Second, class... Rest>
KOKKOS_FUNCTION auto reduction_for(const Functor& /*functor*/, const First& first, const Second& second,
                                   const Rest&... rest) {
  return combine(reduction_for<void>(PlainSum(), first), reduction_for<void>(PlainSum(), second),
                 reduction_for<void>(PlainSum(), rest)...);
}

/// A reduction stores its result through data(), so that must be where the View's indices lead.
template <class ResultView>
KOKKOS_FUNCTION constexpr void check_result_view() {
  static_assert(is_plain_view<ResultView> && !is_out_of_reach<typename ResultView::memory_space>,
                "A reduction's result View needs a built-in layout, no accessor, and memory that kernels can reach.");
}

/// The place of a result's first element.
template <class Result>
KOKKOS_FUNCTION auto* place_of(Result& result) {
  if constexpr (is_reducer_v<Bare<Result>>) {
    return &result.reference();
  } else if constexpr (is_view_v<Result>) {
    check_result_view<Result>();
    return result.data();
  } else {
    static_assert(!std::is_const_v<Result>, "A reduction cannot write its result to a const variable.");
    return &result;
  }
}

/// Where a back end puts a result. A GPU writes straight to memory that it can reach.
template <class T>
struct Destination {
  T* place = nullptr;  // null if nobody wants the result
  bool host_can_access = true;
  bool gpu_can_access = false;
  bool is_awaited = false;  // even if the GPU can write it, unless the launch is recorded for a graph
};

template <class T, class ResultView>
Destination<T> destination_in_view(Label kernel, const ResultView& view, int length) {
  if constexpr (is_view_v<ResultView>) check_result_view<ResultView>();
  if (!view.span_is_contiguous() || view.size() < static_cast<std::size_t>(length) || (length > 0 && !view.data())) {
    fail({"Kernel ", kernel, " has a result of ", length, " element(s), but View ", view.impl_label(), " has ",
          view.data() ? view.size() : 0, view.span_is_contiguous() ? "" : ", with gaps",
          ". Give it an allocated, contiguous View of that size."});
  }
  using Memory = typename ResultView::memory_space;
  return {view.data(), host_can_reach<Memory>, device_can_reach<Memory>};
}

/// The variable that a reducer refers to. The reducer's memory space only says where that may lie: Kokkos's documented
/// example of a custom reducer names the kernel's space, and is given a variable of the host. So the address decides.
template <class Space, class Reducer>
auto destination_in_variable(const Reducer& reducer) {
  using T = Bare<decltype(reducer.reference())>;
  T* const place = &reducer.reference();
  if constexpr (has_separate_memory<Space> && device_can_reach<typename Bare<decltype(reducer.view())>::memory_space>) {
    if (Space::impl_backend::can_reach(place)) return Destination<T>{place, false, true, true};
  }
  return Destination<T>{place};
}

/// Where a kernel on `Space` puts `result`.
template <class Space, class R, class Result, class T = DetectedOr<typename R::value_type, StoredTypeOf, Result>>
Destination<T> destination_of([[maybe_unused]] Label kernel, const R& reduction, Result& result) {
  if constexpr (is_reducer_v<Bare<Result>>) {
    if constexpr (compiles<ReferencesScalarCall, Result>) {
      if (result.references_scalar()) return destination_in_variable<Space>(result);
    }
    return destination_in_view<T>(kernel, result.view(), 1);
  } else if constexpr (is_view_v<Result>) {
    return destination_in_view<T>(kernel, result, reduction.length());
  } else if constexpr (R::is_array) {
    if (std::is_array_v<Result> && std::extent_v<Result> < static_cast<std::size_t>(reduction.length())) {
      fail({"Kernel ", kernel, " has value_count ", reduction.length(), ", but its result array holds only ",
            std::extent_v<Result>, "."});
    }
    return {result};
  } else {
    return {place_of(result)};
  }
}

}  // namespace Kokkos::Impl
