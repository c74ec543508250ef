// libkokkoscore: the functions that a configure script declares by hand and links, and, if it is shared, the runtime.
#include <Kokkos_Core.hpp>

namespace Kokkos {

// The headers' `initialize` is a template, whose symbol has another name.
SPOROS_VISIBLE void initialize(int& argc, char* argv[]) { initialize<>(argc, argv); }
SPOROS_VISIBLE void initialize(const InitializationSettings& settings) { initialize<>(settings); }

}  // namespace Kokkos

// An inline function gets a symbol only where its address is taken.
__attribute__((used)) static const auto finalize_address = &Kokkos::finalize;
__attribute__((used)) static const auto is_initialized_address = &Kokkos::is_initialized;
__attribute__((used)) static const auto is_finalized_address = &Kokkos::is_finalized;
