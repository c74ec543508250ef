# The OpenMP back end in CMake. cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(openmp OPTION Kokkos_ENABLE_OPENMP HELP "Run on all CPU cores" KIND HOST KOKKOS_DEVICE OPENMP)

# As the top project, Sporos takes OpenMP where it finds it, unless another host back end is asked for. What is found
# for the C++ compiler says nothing of the HIP compiler, so with HIP, OpenMP has to be asked for too.
function(_sporos_openmp_options)
  _sporos_enabled_backends(others HOST)
  if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED Kokkos_ENABLE_OPENMP AND NOT others AND NOT Kokkos_ENABLE_HIP)
    find_package(OpenMP COMPONENTS CXX)
    _sporos_backend_field(help HELP openmp)
    option(Kokkos_ENABLE_OPENMP "${help}" ${OpenMP_CXX_FOUND})
  endif()
endfunction()

function(_sporos_openmp_add)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  separate_arguments(flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
  list(JOIN flags "," for_nvcc)
  target_link_libraries(Sporos::sporos INTERFACE OpenMP::OpenMP_CXX)
  target_compile_options(Sporos::sporos INTERFACE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=${for_nvcc}>"
                                                  "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-fopenmp>"
                                                  "$<$<COMPILE_LANGUAGE:HIP>:-fopenmp>")
  _sporos_link_with(HIP -fopenmp)

  string(REPLACE "-fopenmp=libomp" "-fopenmp" portable "${OpenMP_CXX_FLAGS}") # a Makefile may choose g++ over clang++
  _sporos_flags_for_make(BOTH ${portable})
endfunction()
