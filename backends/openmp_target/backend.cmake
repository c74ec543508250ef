# The OpenMP target back end in CMake. cmake/SporosBackends.cmake explains the parts.
include(${CMAKE_CURRENT_LIST_DIR}/../directives/flags.cmake)
_sporos_declare_backend(openmp_target OPTION Kokkos_ENABLE_OPENMPTARGET HELP "Run on NVIDIA GPUs through OpenMP"
                        KIND DEVICE KOKKOS_DEVICE OPENMPTARGET)

function(_sporos_openmp_target_add)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
    message(FATAL_ERROR "Kokkos_ENABLE_OPENMPTARGET needs clang++ 19 or later. Set CMAKE_CXX_COMPILER.")
  endif()
  _sporos_compiler_flags(BOTH -fopenmp)

  _sporos_directive_architectures(architectures Kokkos_ENABLE_OPENMPTARGET)
  if(NOT architectures)
    _sporos_compiler_flags(LINK -lomptarget)
    return()
  endif()
  # Without CUDA mode, clang moves each local variable whose address is taken to where other threads could reach it.
  list(TRANSFORM architectures PREPEND --offload-arch=sm_)
  _sporos_compiler_flags(BOTH ${architectures} COMPILE -fopenmp-cuda-mode)
  # These let it drop most of its runtime from each kernel.
  _sporos_compiler_flags(COMPILE -fopenmp-assume-no-thread-state -fopenmp-assume-no-nested-parallelism)
  # This gives lambdas the same names in both passes: see annotations.hpp.
  _sporos_compiler_flags(COMPILE -Xclang=-fsycl-is-host -USYCL_LANGUAGE_VERSION)
endfunction()
