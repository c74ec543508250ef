// Each macro that describes the configuration says what is so.
#include <KokkosCore_config.h>

#include "support/test.hpp"

#if !defined(KOKKOS_ENABLE_COMPLEX_ALIGN) || !defined(KOKKOS_ENABLE_LIBDL) || !defined(KOKKOS_ENABLE_IMPL_MDSPAN)
#error "A macro that holds in every build is missing."
#endif
static_assert(alignof(Kokkos::complex<float>) == 8 && alignof(Kokkos::complex<double>) == 16);

#if defined(KOKKOS_ENABLE_PRAGMA_UNROLL) != SPOROS_DEVICE_PASS
#error "Only a device pass is sure to know #pragma unroll."
#endif

#if defined(KOKKOS_ENABLE_CXX17) + defined(KOKKOS_ENABLE_CXX20) + defined(KOKKOS_ENABLE_CXX23) + \
        defined(KOKKOS_ENABLE_CXX26) !=                                                          \
    1
#error "One macro names the standard."
#endif

TEST(ConfigurationMacros, NameTheDefaultSpace) {
  std::string named;
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_SERIAL)
  named += "Serial";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_HPX)
  named += "HPX";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_THREADS)
  named += "Threads";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENMP)
  named += "OpenMP";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_CUDA)
  named += "Cuda";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_HIP)
  named += "HIP";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_SYCL)
  named += "SYCL";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENACC)
  named += "OpenACC";
#endif
#if defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENMPTARGET)
  named += "OpenMPTarget";
#endif
#if defined(SPOROS_ENABLE_EMULATED_GPU)
  named += "EmulatedGpu";  // Kokkos has no macro for it, and none of the others may claim it
#endif
  EXPECT_EQ(named, Kokkos::DefaultExecutionSpace::name());
}

TEST(ConfigurationMacros, SayHowAnMdspanIsIndexed) {
  int squares[] = {0, 1, 4, 9, 16, 25};
  const Kokkos::mdspan<int, Kokkos::extents<int, 3, 2>> table(squares);
  static_assert(MDSPAN_USE_PAREN_OPERATOR == 1);
#if MDSPAN_USE_BRACKET_OPERATOR
  const int last = table[2, 1];
#else
  const int last = table(2, 1);
#endif
  EXPECT_EQ(last, 25);
}

KOKKOS_DEPRECATED inline int old_two() { return 2; }
KOKKOS_DEPRECATED_WITH_COMMENT("Use 3.") inline int old_three() { return 3; }

TEST(ConfigurationMacros, DeprecatedNamesDoNotWarn) { EXPECT_EQ(old_two() + old_three(), 5); }
