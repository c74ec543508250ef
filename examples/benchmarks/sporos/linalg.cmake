# sporos::linalg, beside cuBLAS and cuSPARSE on CUDA, and beside Eigen on the host if it is found.
add_executable(linalg_benchmarks ${CMAKE_CURRENT_LIST_DIR}/linalg.cpp)
target_link_libraries(linalg_benchmarks PRIVATE benchmark_main)
list(APPEND programs linalg_benchmarks)

if(Kokkos_ENABLE_CUDA)
  target_link_libraries(linalg_benchmarks PRIVATE CUDA::cublas CUDA::cusparse)
elseif(NOT Kokkos_ENABLE_HIP AND NOT SPOROS_ENABLE_EMULATED_GPU)
  find_package(Eigen3 3.4 QUIET NO_MODULE)
  if(Eigen3_FOUND)
    target_link_libraries(linalg_benchmarks PRIVATE Eigen3::Eigen)
    target_compile_definitions(linalg_benchmarks PRIVATE BENCH_EIGEN)
  endif()
endif()
