cmake_minimum_required(VERSION 3.25)

file(STRINGS include/sporos/base/config.hpp sporos_version REGEX "^#define SPOROS_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM sporos_version REPLACE ".* " "")
list(JOIN sporos_version "." sporos_version)
project(Sporos VERSION ${sporos_version} DESCRIPTION "The Kokkos programming model, header-only" LANGUAGES CXX)

set(Sporos_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
include(cmake/SporosBackends.cmake)
_sporos_declare_backend_options()

option(Kokkos_ENABLE_HWLOC "Read the machine's topology for Kokkos::hwloc" OFF)
option(Kokkos_ENABLE_TUNING "Declare the auto-tuning functions of Kokkos::Tools" OFF)
option(Kokkos_ENABLE_DEBUG "Keep KOKKOS_ASSERT on under NDEBUG" OFF)
option(Kokkos_ENABLE_DEBUG_BOUNDS_CHECK "Check the indices of every View access" OFF)
option(SPOROS_CHECKED "Stop at the first mistake: indices, memory spaces, fences, barriers and scratch" OFF)
option(Kokkos_ARCH_NATIVE "Use all instructions of this machine's CPU" OFF)
option(SPOROS_ENABLE_CBLAS "Hand large dense products on the host to a CBLAS" OFF)

option(SPOROS_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(SPOROS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPOROS_BUILD_BENCHMARKS "Build the benchmarks, which need Google Benchmark" OFF)
option(SPOROS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(cmake/SporosTarget.cmake)
# Unlike those of an installed package, these headers show their warnings.
set_target_properties(Sporos::sporos PROPERTIES SYSTEM OFF)

# A project that has found a real Kokkos keeps it, and reaches Sporos by Sporos::sporos.
if(NOT TARGET Kokkos::kokkos)
  include(cmake/SporosAsKokkos.cmake)
  _sporos_stand_in_for_tree()
endif()

if(SPOROS_INSTALL)
  include(cmake/Install.cmake)
endif()
if(SPOROS_BUILD_EXAMPLES OR SPOROS_BUILD_BENCHMARKS OR SPOROS_BUILD_TESTS)
  include(cmake/OwnTargets.cmake)
  enable_testing()
endif()
if(SPOROS_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SPOROS_BUILD_BENCHMARKS)
  add_subdirectory(examples/benchmarks)
endif()
if(SPOROS_BUILD_TESTS)
  add_subdirectory(tests)
endif()
