# GPU-aware MPI on the emulated GPU.
if(NOT SPOROS_ENABLE_EMULATED_GPU OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_executable(mpi_stubs mpi/stubs.cpp)
sporos_own_target(mpi_stubs)
sporos_output_test(mpi.stubs program "Segmentation fault" "^host 7\nThe host .* memory of the emulated GPU"
                   $<TARGET_FILE:mpi_stubs>)

if(NOT MPI_FOUND)
  message(STATUS "No MPI, so the tests of GPU-aware MPI are left out")
  return()
endif()

add_executable(gpu_aware_mpi mpi/gpu_aware.cpp)
sporos_own_target(gpu_aware_mpi)
target_link_libraries(gpu_aware_mpi PRIVATE MPI::MPI_CXX test_support)
target_link_options(gpu_aware_mpi PRIVATE LINKER:-z,relro,-z,now)  # so that its imports are read-only

set(mpirun ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:gpu_aware_mpi>)
add_test(NAME mpi.gpu_aware COMMAND ${mpirun} --gtest_brief=1)
add_test(NAME mpi.host_buffers COMMAND ${mpirun} --gtest_also_run_disabled_tests --gtest_filter=*OnlyHostBuffers*)
set_tests_properties(mpi.host_buffers PROPERTIES PASS_REGULAR_EXPRESSION "The host [^\n]* memory of the emulated GPU")

# Here a rank may read a large message straight from the other's memory.
set(environment ${sporos_mpi_environment})
list(FILTER environment EXCLUDE REGEX single_copy)
set_tests_properties(mpi.gpu_aware mpi.host_buffers PROPERTIES LABELS program PROCESSORS 2 TIMEOUT 300
                                                               ENVIRONMENT "${environment}")
