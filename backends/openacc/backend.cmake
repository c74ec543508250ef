# The OpenACC back end in CMake. cmake/SporosBackends.cmake explains the parts.
include(${CMAKE_CURRENT_LIST_DIR}/../directives/flags.cmake)
_sporos_declare_backend(openacc OPTION Kokkos_ENABLE_OPENACC HELP "Run on NVIDIA GPUs through OpenACC" KIND DEVICE
                        KOKKOS_DEVICE OPENACC OWN_OPTIONS SPOROS_OPENACC_TEAM_THREADS)

function(_sporos_openacc_options)
  option(SPOROS_OPENACC_TEAM_THREADS "Give OpenACC's teams threads in place of lanes, with NVIDIA's barrier" OFF)
endfunction()

function(_sporos_openacc_add)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
    message(FATAL_ERROR "Kokkos_ENABLE_OPENACC needs g++ 12 or later. Set CMAKE_CXX_COMPILER.")
  endif()

  # A kernel inlines all that it calls: see annotations.hpp. It cannot inline a constructor that has been split.
  _sporos_compiler_flags(BOTH -fopenacc COMPILE -fno-partial-inlining)
  # -fopenacc turns this analysis on, and with it g++ 12 makes the loop of XorShift1024::seeded endless.
  _sporos_compiler_flags(BOTH -fno-ipa-pta)
  target_compile_options(Sporos::sporos INTERFACE "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:,Debug>>:-O1>")
  if(SPOROS_OPENACC_TEAM_THREADS)
    target_compile_definitions(Sporos::sporos INTERFACE SPOROS_OPENACC_TEAM_THREADS)
  endif()

  _sporos_directive_architectures(architectures Kokkos_ENABLE_OPENACC)
  if(NOT architectures)
    _sporos_compiler_flags(BOTH -foffload=disable)
    return()
  endif()
  # The driver compiles the program's PTX for the GPU that it finds, so the oldest architecture serves them all.
  list(SORT architectures COMPARE NATURAL)
  list(GET architectures 0 oldest)
  set(ptx sm_80)
  if(oldest LESS 80)
    set(ptx sm_70)
  endif()
  _sporos_compiler_flags(BOTH -foffload=nvptx-none -fcf-protection=none -fno-stack-protector
                         LINK -foffload-options=nvptx-none=-misa=${ptx} -foffload-options=-lm
                               -foffload-options=-latomic -no-pie)
endfunction()
