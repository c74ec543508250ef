// The one file that holds the runtime's variables, for a program whose files are compiled with SPOROS_EXTERN_RUNTIME.
#define SPOROS_DEFINE_RUNTIME
#include <Kokkos_Core.hpp>
