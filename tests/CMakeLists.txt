# The *_test.cpp files of each folder make one program: those of view/ make view_test, which ctest knows as `view`.

option(SPOROS_TEST_DEFAULT_SPACE_ONLY "Run each SPACE_TEST on the default execution space alone" OFF)
set(SPOROS_TEST_FLAGS "-O1" CACHE STRING "Optimisation flags of the tests, in place of those of a Release build")
set(SPOROS_TEST_FILTER "" CACHE STRING "If set, only test files whose path under tests/ matches it are built")
set(SPOROS_TEST_EXCLUDE "" CACHE STRING "If set, test files whose path under tests/ matches it are not built")

find_package(GTest 1.12 CONFIG QUIET)
if(NOT GTest_FOUND)
  include(FetchContent)
  set(BUILD_GMOCK OFF)
  set(INSTALL_GTEST OFF)
  FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.15.2
                       GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(googletest)
endif()

# Compiling is nearly all that the tests cost, and their assertions must stay on.
set(CMAKE_CXX_FLAGS_RELEASE "${SPOROS_TEST_FLAGS}")
set(CMAKE_CUDA_FLAGS_RELEASE "")
set(CMAKE_HIP_FLAGS_RELEASE "")

set(host_compiler_only TRUE)
if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR Kokkos_ENABLE_SYCL)
  set(host_compiler_only FALSE)
endif()

set(has_directives FALSE)
if(Kokkos_ENABLE_OPENACC OR Kokkos_ENABLE_OPENMPTARGET)
  set(has_directives TRUE)
  set(host_compiler_only FALSE)
endif()

set(can_diagnose FALSE)
if(SPOROS_ENABLE_EMULATED_GPU AND SPOROS_CHECKED)
  set(can_diagnose TRUE)
endif()

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support INTERFACE GTest::gtest)
if(SPOROS_TEST_DEFAULT_SPACE_ONLY)
  target_compile_definitions(test_support INTERFACE SPOROS_TEST_DEFAULT_SPACE_ONLY)
endif()
if(Kokkos_ENABLE_HPX) # whose target gives each program other macros, so that none could share the precompiled header
  target_compile_options(test_support INTERFACE -UHPX_LIBRARY_EXPORTS -UHPX_APPLICATION_EXPORTS
                                                -UHPX_APPLICATION_NAME_DEFAULT -UHPX_PREFIX_DEFAULT)
endif()

add_library(test_main OBJECT support/main.cpp)
sporos_own_target(test_main)
target_link_libraries(test_main PUBLIC test_support)
if(host_compiler_only)
  target_precompile_headers(test_main PRIVATE support/test.hpp)
endif()

add_custom_target(unit_tests)

# Builds the program `<name>_test` from SOURCES and registers it, on the emulator once for each wave width, at 64
# with two devices. On any GPU it runs with batched launches too, and where it can with SPOROS_DIAGNOSE, which must
# raise no false alarm. With OPTIONS, which are compiler options, it goes without the precompiled header.
function(sporos_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  add_executable(${name}_test ${arg_SOURCES})
  add_dependencies(unit_tests ${name}_test)
  sporos_own_target(${name}_test)
  target_link_libraries(${name}_test PRIVATE test_main)
  if(arg_OPTIONS)
    target_compile_options(${name}_test PRIVATE ${arg_OPTIONS})
  elseif(host_compiler_only)
    target_precompile_headers(${name}_test REUSE_FROM test_main)
  endif()

  if(SPOROS_ENABLE_EMULATED_GPU)
    foreach(width 32 64)
      add_test(NAME ${name}.wave${width} COMMAND ${name}_test --gtest_brief=1)
      set_tests_properties(${name}.wave${width} PROPERTIES LABELS unit ENVIRONMENT SPOROS_EMULATED_WAVE=${width})
    endforeach()
    set_property(TEST ${name}.wave64 APPEND PROPERTY ENVIRONMENT SPOROS_EMULATED_DEVICES=2)
    if(name MATCHES "^(algorithms|backends|containers|copy|dispatch|linalg|policy|reduce)$")
      add_test(NAME ${name}.wave16 COMMAND ${name}_test --gtest_brief=1)  # the width of a SYCL sub-group
      set_tests_properties(${name}.wave16 PROPERTIES LABELS unit ENVIRONMENT SPOROS_EMULATED_WAVE=16)
    endif()
  else()
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES LABELS unit)
  endif()
  # Held launches hide a missing fence from the checks.
  if((SPOROS_ENABLE_EMULATED_GPU OR Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP) AND NOT name STREQUAL "checks")
    add_test(NAME ${name}.batched COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(${name}.batched PROPERTIES LABELS unit ENVIRONMENT SPOROS_BATCH_LAUNCHES=1)
  endif()
  if(Kokkos_ENABLE_HPX)
    add_test(NAME ${name}.in_hpx_main COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(${name}.in_hpx_main PROPERTIES LABELS unit ENVIRONMENT SPOROS_TEST_IN_HPX_MAIN=1)
  endif()
  # The diagnosis holds no launch back.
  if(can_diagnose AND NOT name STREQUAL "diagnosis")
    add_test(NAME ${name}.diagnosed COMMAND ${name}_test --gtest_brief=1 --gtest_filter=-Batches.*:*.Batch*)
    set_tests_properties(${name}.diagnosed PROPERTIES LABELS unit ENVIRONMENT SPOROS_DIAGNOSE=1)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
if(SPOROS_TEST_FILTER)
  list(FILTER sources INCLUDE REGEX "${SPOROS_TEST_FILTER}")
endif()
if(NOT can_diagnose)
  list(FILTER sources EXCLUDE REGEX "^diagnosis/")
endif()
if(Kokkos_ENABLE_SYCL OR Kokkos_ENABLE_OPENACC OR Kokkos_ENABLE_OPENMPTARGET) # which cannot run tasks
  list(FILTER sources EXCLUDE REGEX "^tasks/")
endif()
if(has_directives) # these test the streams, plans, tables and faults of backends/gpu
  list(FILTER sources EXCLUDE REGEX "^(backends/(gpu|devices|(library_)?waiting)|profile/gpu_tables|stress/fault)_test")
endif()
if(SPOROS_TEST_EXCLUDE)
  list(FILTER sources EXCLUDE REGEX "${SPOROS_TEST_EXCLUDE}")
endif()
list(TRANSFORM sources REPLACE "(/.*|_test\\.cpp)$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  set(own_sources ${sources})
  list(FILTER own_sources INCLUDE REGEX "^${folder}(/|_test\\.cpp$)")
  sporos_unit_test(${folder} SOURCES ${own_sources})
endforeach()

include(backends/tests.cmake)
include(gdb/tests.cmake)
include(headers/tests.cmake)
include(io/tests.cmake)
include(linalg/tests.cmake)
include(mistakes/tests.cmake)
include(mpi/tests.cmake)
include(numeric/tests.cmake)
include(profile/tests.cmake)
include(structure/tests.cmake)
include(docs/tests.cmake)
include(install/tests.cmake)
include(programs/tests.cmake)
include(tools/tests.cmake)
if(TARGET stress_test AND WIN32)
  target_link_options(stress_test PRIVATE -static-libstdc++)  # a DLL would not use its operator new
endif()
if(TARGET profile_test)
  set_target_properties(profile_test PROPERTIES ENABLE_EXPORTS ON)  # it stands in for NVTX
endif()

# Tests that run side by side must not spin on each other's cores.
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive)
