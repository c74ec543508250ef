# Inside Sporos's build, SPOROS_BUILD_BENCHMARKS adds this folder. On its own, it builds portable/ against any Kokkos.
cmake_minimum_required(VERSION 3.25)
project(SporosBenchmarks LANGUAGES CXX)

find_package(benchmark REQUIRED)
if(PROJECT_IS_TOP_LEVEL)
  find_package(Kokkos REQUIRED)
endif()

add_library(benchmark_main OBJECT main.cpp)
target_link_libraries(benchmark_main PUBLIC Kokkos::kokkos benchmark::benchmark)

file(GLOB sources CONFIGURE_DEPENDS portable/*.cpp)
add_executable(portable_benchmarks ${sources})
target_link_libraries(portable_benchmarks PRIVATE benchmark_main)
if(PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(programs portable_benchmarks)

if(Kokkos_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  add_executable(native_benchmarks native/cuda.cu native/cuda_steps.cu)
  target_compile_options(native_benchmarks PRIVATE --extended-lambda)
  target_link_libraries(native_benchmarks PRIVATE CUDA::cusparse)
else()
  add_executable(native_benchmarks native/plain_loops.cpp)
  target_link_libraries(native_benchmarks PRIVATE $<$<BOOL:${Kokkos_ENABLE_OPENMP}>:OpenMP::OpenMP_CXX>)
endif()
target_link_libraries(native_benchmarks PRIVATE benchmark::benchmark)
list(APPEND programs native_benchmarks)

# What Kokkos lacks cannot be built against it. Each NAME.cmake in sporos/ adds a program, linked to benchmark_main.
file(GLOB extras CONFIGURE_DEPENDS sporos/*.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

if(SPOROS_BUILD_TESTS)
  foreach(program IN LISTS programs)
    add_test(NAME ${program} COMMAND ${program} --log2-size=16)
    set_tests_properties(${program} PROPERTIES LABELS benchmarks)
  endforeach()
endif()
