# What only a whole program shows: start-up, exit, and files that different compilers build.

function(sporos_program_test name status pattern)
  add_executable(${name} ${ARGN})
  sporos_own_target(${name})
  sporos_output_test(program.${name} program ${status} "${pattern}" $<TARGET_FILE:${name}>)
endfunction()

sporos_program_test(lifetime 0 "early. came before Kokkos::initialize.*finalized with global alive"
                    programs/lifetime.cpp)

sporos_program_test(kokkos_5 0 "count 2, aggregate" programs/kokkos_5.cpp)

if(host_compiler_only)
  include(CheckIncludeFileCXX)
  check_include_file_cxx(quadmath.h SPOROS_FINDS_QUADMATH)
  if(SPOROS_FINDS_QUADMATH)
    sporos_program_test(quad 0 "^checked\n?$" programs/quad.cpp)
    target_link_libraries(quad PRIVATE quadmath)
  else()
    message(STATUS "No quadmath.h, so the test program.quad is left out")
  endif()
endif()

# The pattern allows one V, and so one message.
if(NOT has_directives) # which have no bounds checks
  add_library(bounds_file OBJECT programs/bounds.cpp)
  sporos_own_target(bounds_file)
  target_compile_definitions(bounds_file PRIVATE KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
  if(host_compiler_only)
    set(bounds_kernel "Kernel .sweep. indexed ")
  endif()
  sporos_program_test(bounds "Subprocess aborted" "^[^V]*${bounds_kernel}View .field. at .4., but[^V]*$"
                      $<TARGET_OBJECTS:bounds_file>)
endif()

if(host_compiler_only)
  add_library(unchecked_file OBJECT programs/disagreeing.cpp)
  sporos_own_target(unchecked_file)
  target_compile_definitions(unchecked_file PRIVATE MISSES_THE_CHECKS)
  sporos_program_test(half_checked "Subprocess aborted" "compiled for .* checks.*SPOROS_CHECKED"
                      $<TARGET_OBJECTS:bounds_file> $<TARGET_OBJECTS:unchecked_file>)
endif()

if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR SPOROS_ENABLE_EMULATED_GPU)
  sporos_program_test(no_gpu 0 "host sum 10.*best space (Serial|OpenMP|Threads).*field. needs a GPU" programs/no_gpu.cpp)
  set_tests_properties(program.no_gpu PROPERTIES LABELS no_gpu
                       ENVIRONMENT "CUDA_VISIBLE_DEVICES=-1;HIP_VISIBLE_DEVICES=-1;SPOROS_EMULATED_DEVICES=0")

  set_source_files_properties(programs/mixed_host.cpp PROPERTIES SPOROS_HOST_ONLY ON)
  sporos_program_test(mixed 0 "^11 11 11 21 21 21 11 11 11 21 21 21 $" programs/mixed_host.cpp programs/mixed_device.cpp)
endif()

if(host_compiler_only AND (Kokkos_ENABLE_OPENMP OR Kokkos_ENABLE_THREADS OR Kokkos_ENABLE_HPX OR SPOROS_ENABLE_EMULATED_GPU))
  add_library(serial_file OBJECT programs/disagreeing.cpp)
  sporos_own_target(serial_file)
  target_compile_definitions(serial_file PRIVATE MISSES_THE_BACK_ENDS)
  sporos_program_test(disagreeing "Subprocess aborted" "compiled for .Serial.*same KOKKOS_ENABLE_" programs/disagreeing.cpp
                      $<TARGET_OBJECTS:serial_file>)
endif()

if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP)
  foreach(file first_file second_file)
    add_library(${file} OBJECT programs/two_files.cpp)
    sporos_own_target(${file})
    target_compile_options(${file} PRIVATE -O3)  # the copies differ only where something is inlined
  endforeach()
  target_compile_definitions(first_file PRIVATE IS_FIRST_FILE)
  sporos_program_test(two_files 0 "^9 in 1, 9 in 1, 9 in 1, 9 in 1, $" $<TARGET_OBJECTS:first_file>
                      $<TARGET_OBJECTS:second_file>)
endif()

if((Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP) AND NOT CMAKE_CXX_COMPILER MATCHES "hipcc|nvcc")
  add_library(host_launch OBJECT EXCLUDE_FROM_ALL programs/host_launch.cpp)
  sporos_own_target(host_launch)
  set_target_properties(host_launch PROPERTIES SPOROS_HOST_ONLY ON)
  add_test(NAME program.host_launch COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target host_launch)
  set_tests_properties(program.host_launch PROPERTIES LABELS no_gpu
                       PASS_REGULAR_EXPRESSION "error[^\n]*launches a GPU kernel, so compile it with nvcc or hipcc")
endif()

if(has_directives)
  sporos_program_test(same_names 0 "files 1 and 2" programs/same_names_1.cpp programs/same_names_2.cpp)
endif()

include(programs/libraries/tests.cmake)
