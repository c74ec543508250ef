# How Sporos builds its own examples and tests.

option(SPOROS_WARNINGS_AS_ERRORS "Treat warnings in the examples and tests as errors" OFF)

if(NOT DEFINED CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

# For tests under mpirun. Open MPI 4 and 5 must be told to run as root, on more ranks than cores, and through plain
# shared memory, as in a container. Other MPIs ignore these.
set(sporos_mpi_environment
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
    OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
    OMP_NUM_THREADS=1)

# Links `target` to Sporos, turns on the warnings, and holds it to the rules of plain nvcc.
function(sporos_own_target target)
  target_link_libraries(${target} PRIVATE Sporos::sporos)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  if(Kokkos_ENABLE_SYCL)
    target_compile_options(${target} PRIVATE -Wno-zero-length-array) # in the header that DPC++ generates for each file
  endif()
  set_target_properties(${target} PROPERTIES SPOROS_STRICT_CONSTEXPR ON
                                             COMPILE_WARNING_AS_ERROR "${SPOROS_WARNINGS_AS_ERRORS}")
endfunction()

# A test that runs the remaining arguments, which must exit with `status` and print something that matches `pattern`.
function(sporos_output_test name label status pattern)
  set(command ${CMAKE_CROSSCOMPILING_EMULATOR} ${ARGN})
  if(WIN32 AND status STREQUAL "Subprocess aborted")
    set(status 3)
  endif()
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-Dcommand=${command}" "-Dstatus=${status}" "-Dpattern=${pattern}"
                                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ExpectOutput.cmake)
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()
