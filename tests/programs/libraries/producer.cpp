// The library that makes a View, and starts Sporos if it must.
#include "libraries.hpp"

Parcel* produce() {
  if (!Kokkos::is_initialized()) Kokkos::initialize();
  const Field field("field", 1000);
  Kokkos::parallel_for(field.size(), KOKKOS_LAMBDA(int i) { field(i) = i; });
  return new Parcel{field, runtime_addresses()};
}

void misuse() { Kokkos::deep_copy(Field("short", 1), Field("long", 2)); }
