# Shows that what a back end lacks is one sentence, and the compiler's first error.
cmake_minimum_required(VERSION 3.25)

list(TRANSFORM GTEST_INCLUDES PREPEND -I)
set(compile ${COMPILER} -std=c++17 -fsyntax-only -I${ROOT}/include -I${ROOT}/tests ${GTEST_INCLUDES})
set(ENV{LC_ALL} C)

function(expect_first_error sentence)
  execute_process(COMMAND ${compile} ${ARGN} OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX MATCH " error: [^\n]*" first "${output}")
  if(NOT first MATCHES "${sentence}")
    message(SEND_ERROR "With ${ARGN}, the first error should say \"${sentence}\", but the compiler says:\n${output}")
  endif()
endfunction()

set(program ${CMAKE_CURRENT_LIST_DIR}/outside_backend.cpp)
expect_first_error("This execution space has no parallel_for for this policy" -DFOR_OVER_A_BOX ${program})
expect_first_error("This execution space has no parallel_reduce for this policy" -DREDUCE_OVER_TEAMS ${program})
expect_first_error("A back end needs fill_run" -DWITHOUT_FILL_RUN ${program})
expect_first_error("enable just one device back end" -DKOKKOS_ENABLE_CUDA -DSPOROS_ENABLE_EMULATED_GPU
                   -x c++ ${ROOT}/include/Kokkos_Core_fwd.hpp)
