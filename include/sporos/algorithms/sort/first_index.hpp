// The sorts take other containers than Views too, and the indices of an OffsetView need not start at 0.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl::Sorting {

template <class Container>
using BeginsOf = typename Container::begins_type;

/// The index of a container's first row.
template <class Container>
KOKKOS_FUNCTION Index first_index([[maybe_unused]] const Container& container) {
  if constexpr (compiles<BeginsOf, Container>) {
    return container.begin(0);
  } else {
    return 0;
  }
}

}  // namespace Kokkos::Impl::Sorting
