# HDF5 files against h5py and VTK, and from several MPI ranks, where those are installed.
if(NOT SPOROS_ENABLE_HDF5)
  return()
endif()

include(python/scripts.cmake)
sporos_script_test(io.hdf5.h5py h5py h5py_test.py hdf5_partner.cpp)
sporos_script_test(io.hdf5.vtk vtkmodules.vtkIOHDF vtk_test.py hdf5_partner.cpp)

if(NOT MPI_FOUND)
  message(STATUS "No MPI, so the test io.hdf5.mpi is left out")
  return()
endif()

add_executable(hdf5_ranks io/hdf5/ranks_mpi.cpp)
sporos_own_target(hdf5_ranks)
target_link_libraries(hdf5_ranks PRIVATE MPI::MPI_CXX test_main)
add_test(NAME io.hdf5.mpi
         COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:hdf5_ranks> --gtest_brief=1)
set_tests_properties(io.hdf5.mpi PROPERTIES LABELS program PROCESSORS 3 TIMEOUT 300
                                            ENVIRONMENT "${sporos_mpi_environment}")
