// How the emulated GPU describes itself. sporos/backend_list.hpp explains the parts.
//
// It makes no request, so that the host back ends still follow the compiler beside it.

#if defined(SPOROS_ENABLE_EMULATED_GPU)

#if defined(SPOROS_READ_MACROS)
#if defined(_WIN32)
#error "The emulated GPU needs fork, signals and mmap, which Windows lacks: build it for Linux."
#endif
#define SPOROS_HAS_GPU 1
#define KOKKOS_ENABLE_TASKDAG
#include "annotations.hpp"

#elif defined(SPOROS_READ_PRIMITIVES)
#if SPOROS_GPU_COMPILER
#error "The emulated GPU stands in for a real one: build it with g++ or clang++, with CUDA and HIP off."
#endif
#include "primitives.hpp"

#elif defined(SPOROS_READ_NAMES)
namespace sporos {
class EmulatedGpu;
class EmulatedSharedSpace;
class EmulatedHostPinnedSpace;
}  // namespace sporos
namespace Kokkos::Impl {
template <>
struct ListedBackend<26>
    : ListedDevice<sporos::EmulatedGpu, sporos::EmulatedSharedSpace, sporos::EmulatedHostPinnedSpace> {
  using LabelSpace = HostSpace;  // its kernels can read that, and labels then take none of the emulated memory
};
}  // namespace Kokkos::Impl

#elif defined(SPOROS_READ_DEFINITIONS)
#include "emulated.hpp"
#include "yield.hpp"
#endif

#endif
