// A plug-in that is told nothing of the back ends, and never starts Sporos itself.
#include <Kokkos_Core.hpp>

extern "C" const char* plugin_space() {
  return Kokkos::is_initialized() ? Kokkos::DefaultExecutionSpace::name() : "a runtime of its own";
}
