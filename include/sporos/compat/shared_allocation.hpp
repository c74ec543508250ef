// The macros by which YAKL announces its memory space. Sporos needs no announcement, so they only check the space.
#pragma once

#include <sporos/space/concepts.hpp>

#define KOKKOS_IMPL_SHARED_ALLOCATION_SPECIALIZATION(Space) \
  static_assert(::Kokkos::is_memory_space_v<Space>, "A memory space names itself with `using memory_space`.")
#define KOKKOS_IMPL_HOST_INACCESSIBLE_SHARED_ALLOCATION_SPECIALIZATION(Space) \
  KOKKOS_IMPL_SHARED_ALLOCATION_SPECIALIZATION(Space)
#define KOKKOS_IMPL_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Space) \
  KOKKOS_IMPL_SHARED_ALLOCATION_SPECIALIZATION(Space)
#define KOKKOS_IMPL_HOST_INACCESSIBLE_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Space) \
  KOKKOS_IMPL_SHARED_ALLOCATION_SPECIALIZATION(Space)
