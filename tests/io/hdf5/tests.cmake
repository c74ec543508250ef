# HDF5 files against h5py and VTK, and from several MPI ranks, where those are installed.
if(NOT SPOROS_ENABLE_HDF5)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/PythonWithNumpy.cmake)
foreach(script_and_module h5py:h5py vtk:vtkmodules.vtkIOHDF)
  string(REGEX MATCH "(.*):(.*)" matched ${script_and_module})
  set(script ${CMAKE_MATCH_1})
  execute_process(COMMAND ${SPOROS_PYTHON} -c "import ${CMAKE_MATCH_2}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    message(STATUS "No Python with ${script}, so the test io.hdf5.${script} is left out")
    continue()
  endif()
  if(NOT TARGET hdf5_partner)
    add_executable(hdf5_partner io/hdf5/hdf5_partner.cpp)
    sporos_own_target(hdf5_partner)
  endif()
  add_test(NAME io.hdf5.${script}
           COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/${script}_test.py $<TARGET_FILE:hdf5_partner>)
  set_tests_properties(io.hdf5.${script} PROPERTIES LABELS python)
endforeach()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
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
