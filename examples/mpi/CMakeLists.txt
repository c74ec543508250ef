# MPI is optional. -DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON insists on it, and -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON does not look.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_FOUND)
  message(STATUS "No MPI, so the example fisher is left out")
  return()
endif()

add_executable(fisher fisher.cpp)
sporos_own_target(fisher)
target_link_libraries(fisher PRIVATE MPI::MPI_CXX)

if(SPOROS_BUILD_TESTS)
  add_test(NAME fisher.same_bits
           COMMAND ${CMAKE_COMMAND} "-Dmpirun=${MPIEXEC_EXECUTABLE};${MPIEXEC_NUMPROC_FLAG}"
                   -Dfisher=$<TARGET_FILE:fisher> -P ${CMAKE_CURRENT_SOURCE_DIR}/same_bits.cmake)
  # Open MPI 4 and 5 must be told to run as root, on more ranks than cores, and through plain shared memory, as in a
  # container. Other MPIs ignore these.
  set(environment
      OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
      OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
      OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
      OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
      OMP_NUM_THREADS=1)
  set_tests_properties(fisher.same_bits PROPERTIES LABELS example PROCESSORS 4 ENVIRONMENT "${environment}")
endif()
