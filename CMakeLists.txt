cmake_minimum_required(VERSION 3.25)

file(STRINGS include/sporos/base/config.hpp sporos_version REGEX "^#define SPOROS_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM sporos_version REPLACE ".* " "")
list(JOIN sporos_version "." sporos_version)
project(Sporos VERSION ${sporos_version} DESCRIPTION "The Kokkos programming model, header-only" LANGUAGES CXX)

option(Kokkos_ENABLE_CUDA "Run on NVIDIA GPUs" OFF)
option(Kokkos_ENABLE_HIP "Run on AMD GPUs" OFF)
option(SPOROS_ENABLE_EMULATED_GPU "Run on a GPU that the CPU emulates" OFF)
# What is found for the C++ compiler says nothing of the HIP compiler, so with HIP, OpenMP has to be asked for.
set(sporos_openmp_default OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED Kokkos_ENABLE_OPENMP AND NOT Kokkos_ENABLE_HIP)
  find_package(OpenMP COMPONENTS CXX)
  set(sporos_openmp_default ${OpenMP_CXX_FOUND})
endif()
option(Kokkos_ENABLE_OPENMP "Run on all CPU cores" ${sporos_openmp_default})

option(SPOROS_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(SPOROS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPOROS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

set(Sporos_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
include(cmake/SporosTarget.cmake)
# Unlike those of an installed package, these headers show their warnings.
set_target_properties(Sporos::sporos PROPERTIES SYSTEM OFF)

if(SPOROS_INSTALL)
  include(cmake/Install.cmake)
endif()
if(SPOROS_BUILD_EXAMPLES OR SPOROS_BUILD_TESTS)
  include(cmake/OwnTargets.cmake)
  enable_testing()
endif()
if(SPOROS_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SPOROS_BUILD_TESTS)
  add_subdirectory(tests)
endif()
