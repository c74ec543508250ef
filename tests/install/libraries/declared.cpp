// Reaches Sporos through libkokkoscore alone, with no header of it. An argument names a plug-in to call.
#include <dlfcn.h>

#include <cstdio>

namespace Kokkos {
void initialize(int& argc, char** argv);
void finalize();
bool is_initialized() noexcept;
}  // namespace Kokkos

int main(int argc, char** argv) {
  Kokkos::initialize(argc, argv);
  if (Kokkos::is_initialized()) std::puts("started");
  if (argc > 1) {
    void* const plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (plugin == nullptr) return 1;
    const auto plugin_space = reinterpret_cast<const char* (*)()>(dlsym(plugin, "plugin_space"));
    std::puts(plugin_space());
  }
  Kokkos::finalize();
  if (!Kokkos::is_initialized()) std::puts("stopped");
}
