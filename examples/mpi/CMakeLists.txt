# MPI is optional. -DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON insists on it, and -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON does not look.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_FOUND)
  message(STATUS "No MPI, so the examples fisher and plume are left out")
  return()
endif()

# Builds <name>.cpp, and registers the test <name>.<script>, which runs <script>.cmake. The remaining arguments
# are added to its environment.
function(sporos_mpi_example name script)
  add_executable(${name} ${name}.cpp)
  sporos_own_target(${name})
  target_link_libraries(${name} PRIVATE MPI::MPI_CXX)
  add_dependencies(examples ${name})
  if(NOT SPOROS_BUILD_TESTS)
    return()
  endif()

  add_test(NAME ${name}.${script}
           COMMAND ${CMAKE_COMMAND} "-Dmpirun=${MPIEXEC_EXECUTABLE};${MPIEXEC_NUMPROC_FLAG}"
                   -D${name}=$<TARGET_FILE:${name}> -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
  set(environment ${sporos_mpi_environment} ${ARGN})
  set_tests_properties(${name}.${script} PROPERTIES LABELS example PROCESSORS 4 ENVIRONMENT "${environment}")
endfunction()

sporos_mpi_example(fisher same_bits)
if(NOT SPOROS_ENABLE_HDF5)
  message(STATUS "SPOROS_ENABLE_HDF5 is off, so the example plume is left out")
elseif(SPOROS_ENABLE_EMULATED_GPU AND SPOROS_CHECKED)
  sporos_mpi_example(plume restart SPOROS_DIAGNOSE=1)
else()
  sporos_mpi_example(plume restart)
endif()
