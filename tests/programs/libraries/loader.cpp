// A program that loads both libraries as plug-ins, each out of the other's sight. Built without Sporos, it is like an
// interpreter with two extension modules. Built with it, it starts Sporos for them.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

#if defined(KOKKOS_ENABLE_SERIAL)
#include <Kokkos_Core.hpp>
#endif

struct Parcel;

template <class Function>
static Function* load(const char* path, const char* name) {
  void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    std::puts(dlerror());
    std::exit(1);
  }
  return reinterpret_cast<Function*>(function);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
#if defined(KOKKOS_ENABLE_SERIAL)
  Kokkos::initialize();
#endif
  Parcel* const parcel = load<Parcel*()>(argv[1], "produce")();
  load<void(Parcel*)>(argv[2], "consume")(parcel);
#if defined(KOKKOS_ENABLE_SERIAL)
  if (!Kokkos::is_finalized()) return 1;
#endif
}
