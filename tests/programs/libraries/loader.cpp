// A program that loads both libraries as plug-ins, each out of the other's sight. Built without Sporos, it is like an
// interpreter with two extension modules. Built with it, it starts Sporos for them.
#include "../../support/load_function.hpp"

#if defined(KOKKOS_ENABLE_SERIAL)
#include <Kokkos_Core.hpp>
#endif

struct Parcel;

int main(int argc, char** argv) {
  if (argc != 3) return 2;
#if defined(KOKKOS_ENABLE_SERIAL)
  Kokkos::initialize();
#endif
  Parcel* const parcel = test::load_function<Parcel*()>(argv[1], "produce")();
  test::load_function<void(Parcel*)>(argv[2], "consume")(parcel);
#if defined(KOKKOS_ENABLE_SERIAL)
  if (!Kokkos::is_finalized()) return 1;
#endif
}
