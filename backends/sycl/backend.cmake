# The SYCL back end in CMake. The C++ compiler is the SYCL compiler. cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(sycl OPTION Kokkos_ENABLE_SYCL HELP "Run on SYCL devices, such as Intel GPUs" KIND DEVICE
                        KOKKOS_DEVICE SYCL)

function(_sporos_sycl_options)
  set(SPOROS_SYCL_SUB_GROUP_SIZE "" CACHE STRING "The work-items in a SYCL sub-group: 8, 16, 32 (also if empty) or 64")
endfunction()

function(_sporos_sycl_add)
  cmake_path(GET CMAKE_CXX_COMPILER FILENAME compiler)
  if(compiler STREQUAL "acpp")
    # Without an architecture, acpp follows ACPP_TARGETS.
    _sporos_architecture_values(flags CUDA)
    set_property(GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES ${flags})
    list(TRANSFORM flags PREPEND --acpp-targets=cuda:sm_)
  else()
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-fsycl SPOROS_COMPILER_HAS_SYCL)
    if(NOT SPOROS_COMPILER_HAS_SYCL OR NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang|IntelLLVM")
      message(FATAL_ERROR "Kokkos_ENABLE_SYCL is on, but ${compiler} does not compile SYCL. Set CMAKE_CXX_COMPILER to "
                          "icpx or acpp.")
    endif()
    set(flags -fsycl)
  endif()
  _sporos_compiler_flags(BOTH ${flags})
  _sporos_flags_for_make(COMPILER ${CMAKE_CXX_COMPILER})
  if(SPOROS_SYCL_SUB_GROUP_SIZE)
    target_compile_definitions(Sporos::sporos INTERFACE SPOROS_SYCL_SUB_GROUP_SIZE=${SPOROS_SYCL_SUB_GROUP_SIZE})
  endif()
endfunction()
