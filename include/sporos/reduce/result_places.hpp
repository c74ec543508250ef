// Hands a reduction's value out to results of another type: one that it converts to, or one for each of its parts.
#pragma once

#include <sporos/reduce/combined.hpp>

namespace Kokkos::Impl {

template <class Positions, class... T>
struct ResultPlaces;

/// A null place is left out.
template <std::size_t... I, class... T>
struct ResultPlaces<std::index_sequence<I...>, T...> {
  Parts<std::index_sequence<I...>, T*...> places;

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Value>
  KOKKOS_FUNCTION void store(const Value& value) const {
    if constexpr (sizeof...(I) == 1) {
      store_one(part<0>(places), value);
    } else {
      (store_one(part<I>(places), part<I>(value)), ...);
    }
  }

 private:
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Result, class Value>
  KOKKOS_FUNCTION static void store_one(Result* place, const Value& value) {
    if (place != nullptr) *place = value;
  }
};

template <class... T>
ResultPlaces<std::index_sequence_for<T...>, T...> result_places(T*... places) {
  return {{{places}...}};
}

/// The reduction `R`, which at its end also stores its value in `places`.
template <class R, class Places>
struct ReductionWithPlaces : R {
  Places places;

  KOKKOS_FUNCTION void final(typename R::value_type& value) const {
    R::final(value);
    places.store(value);
  }
};

template <class R, class Places>
ReductionWithPlaces<R, Places> with_places(const R& reduction, const Places& places) {
  return {reduction, places};
}

}  // namespace Kokkos::Impl
