// The library that reads and frees the other's View, and stops Sporos.
#include <cstdio>

#include "libraries.hpp"

void consume(Parcel* parcel) {
  const Field field = parcel->field;
  const bool shared = parcel->addresses == runtime_addresses();
  delete parcel;

  long sum = 0;
  Kokkos::parallel_reduce(field.size(), KOKKOS_LAMBDA(int i, long& total) { total += field(i); }, sum);
  std::printf("%s runtime, %s sums to %ld with %d owner\n", shared ? "one" : "a split", field.label().c_str(), sum,
              field.use_count());
  Kokkos::finalize();
}
