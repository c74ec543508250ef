# Checks which names and lambdas the headers use, and counts those that ask which vendor they are compiled for.
#
#   cmake -DROOT=. -P tests/structure/spellings.cmake
cmake_minimum_required(VERSION 3.25)
cmake_path(ABSOLUTE_PATH ROOT NORMALIZE)

set(most_core_files_with_a_vendor 4)
set(vendor_macro "__(CUDA|NVCC|HIP|AMDGCN|gfx|SYCL)|KOKKOS_(ENABLE|COMPILER)_(CUDA|HIP|NVCC|SYCL)|EMULATED")

# The math and the BLAS choose instructions and libraries by vendor. That is their job.
set(math_and_blas "^include/sporos/(linalg/|numeric/(math|bits|half|simd|complex))")

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/include/*.hpp ${ROOT}/backends/*.hpp)
if(NOT include/Kokkos_Core.hpp IN_LIST headers)
  message(FATAL_ERROR "Pass the root of Sporos as -DROOT=... before -P.")
endif()

set(core_files_with_a_vendor "")
foreach(header IN LISTS headers)
  file(READ ${ROOT}/${header} text)
  string(REGEX REPLACE "//[^\n]*|\"[^\"\n]*\"" "" code "${text}")

  if(code MATCHES "[^A-Za-z0-9_](Function|Inline|Lambda)[^A-Za-z0-9_]")
    message(SEND_ERROR "${header} uses the name ${CMAKE_MATCH_1}, which programs define as short for an annotation.")
  endif()

  string(REGEX REPLACE "\n(static|#define)[^\n]*(\n [^\n]*)*" "" shared_code "${code}")
  if(shared_code MATCHES "KOKKOS_(CLASS_)?LAMBDA")
    message(SEND_ERROR "${header} has a ${CMAKE_MATCH_0} outside a static function. Under nvcc that can crash a program "
                       "which uses it in two files: write a functor.")
  endif()

  if(header MATCHES "^include/" AND NOT header MATCHES "${math_and_blas}" AND code MATCHES "${vendor_macro}")
    list(APPEND core_files_with_a_vendor ${header})
  endif()

  if(header MATCHES "^backends/gpu/" AND NOT header MATCHES "/(native|nvidia_driver).hpp$")
    string(REPLACE "\\\n" "" joined_lines "${code}")
    if(joined_lines MATCHES "\n[ \t]*(#[ \t]*(el)?if[^\n]*(CUDA|NVCC|NVIDIA|HIP|AMD|gfx|EMULATED)[^\n]*)")
      message(SEND_ERROR "${header} asks for the vendor, which is the vendor struct's to know: ${CMAKE_MATCH_1}")
    endif()
  endif()
endforeach()

list(LENGTH core_files_with_a_vendor count)
message(STATUS "${count} core file(s) test for a vendor: ${core_files_with_a_vendor}")
if(count GREATER most_core_files_with_a_vendor)
  message(SEND_ERROR "Too many core files test for a vendor. Let the back end give a macro or a primitive instead.")
endif()
