# A project that knows only Kokkos, with the habits of real ones: old policies, flags for C++ files alone, a library of
# warnings, and a kernel that calls a function of another file.
cmake_minimum_required(VERSION 3.10)
project(KokkosUser LANGUAGES CXX)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE -Os)
set(Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE ON CACHE BOOL "")
set(Kokkos_ENABLE_DEBUG ON CACHE BOOL "")

# A program with no kernel of its own, defined before Kokkos is known.
add_executable(program main.cpp)
target_link_libraries(program kernels)

if(WAY STREQUAL "package")
  cmake_policy(SET CMP0074 NEW)
  find_package(Kokkos 4.2 REQUIRED CONFIG)
  include(${Kokkos_DIR}/KokkosConfigCommon.cmake)
  set(kokkos Kokkos::kokkos Kokkos::kokkoscontainers)
else()
  add_subdirectory(external)
  include(${Kokkos_BINARY_DIR}/KokkosConfigCommon.cmake)
  set(kokkos kokkos kokkoscore kokkoscontainers kokkosalgorithms kokkossimd)
endif()

kokkos_check(DEVICES Serial OPTIONS debug TPLS LibDL)
if(NOT Kokkos_ENABLE_SERIAL OR NOT Kokkos_VERSION VERSION_GREATER 4 OR NOT EXISTS "${Kokkos_INCLUDE_DIRS_RET}/Kokkos_Core.hpp")
  message(FATAL_ERROR "The Kokkos_* variables did not arrive.")
endif()

# CUDA code that has nothing to do with Kokkos keeps CMake's flags.
if(Kokkos_ENABLE_CUDA)
  enable_language(CUDA)
  add_library(bystander OBJECT bystander.cu)
endif()

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-Wall;-Wpedantic;-Werror;-DINHERITED>")

add_library(kernels STATIC kernels.cpp square.cpp)
target_link_libraries(kernels PRIVATE ${kokkos} warnings)
target_compile_options(kernels PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:$<$<CONFIG:Release>:-std=gnu++17;-funsigned-char>>")
target_compile_definitions(kernels PRIVATE SIZES=1,2,4 $<$<COMPILE_LANGUAGE:CXX>:FOR_CXX>)
