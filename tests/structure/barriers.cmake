# Shows that the emulator catches a missing barrier: backends/barrier_test.cpp must pass on a copy of the headers, and
# fail whenever one commented `me.barrier();` of the block reduction or the scan is taken out of that copy.
cmake_minimum_required(VERSION 3.25)

set(mutated_headers backends/gpu/block.hpp backends/gpu/scan_kernel.hpp)
set(barrier ".barrier();  // ")

file(REMOVE_RECURSE ${WORK})
file(COPY ${ROOT}/include ${ROOT}/backends DESTINATION ${WORK})
list(TRANSFORM GTEST_INCLUDES PREPEND -I)
set(compile ${COMPILER} -std=c++17 -pthread -DSPOROS_ENABLE_EMULATED_GPU -DSPOROS_TEST_DEFAULT_SPACE_ONLY
            -I${WORK}/include -I${ROOT}/tests ${GTEST_INCLUDES})
execute_process(COMMAND ${compile} -c ${ROOT}/tests/support/main.cpp -o ${WORK}/main.o COMMAND_ERROR_IS_FATAL ANY)

# Sets `failed_widths` to the wave widths at which the test fails, and `output` to what it printed.
function(build_and_run)
  execute_process(COMMAND ${compile} ${ROOT}/tests/backends/barrier_test.cpp ${WORK}/main.o ${GTEST_LIBRARY} -ldl
                          -o ${WORK}/barrier_test
                  COMMAND_ERROR_IS_FATAL ANY)
  set(failed_widths "")
  set(output "")
  foreach(width 32 64)
    set(ENV{SPOROS_EMULATED_WAVE} ${width})
    execute_process(COMMAND ${WORK}/barrier_test TIMEOUT 60 RESULT_VARIABLE status OUTPUT_VARIABLE text
                    ERROR_VARIABLE text)
    string(APPEND output "${text}")
    if(NOT status EQUAL 0)
      list(APPEND failed_widths ${width})
    endif()
  endforeach()
  return(PROPAGATE failed_widths output)
endfunction()

build_and_run()
if(failed_widths)
  message(FATAL_ERROR "The test fails with every barrier in place:\n${output}")
endif()

foreach(header IN LISTS mutated_headers)
  file(READ ${ROOT}/${header} original)
  string(FIND "${original}" "${barrier}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "${header} has no line like `${barrier}why`, so nothing was put to the test.")
  endif()

  set(before "")
  set(rest "${original}")
  while(NOT position EQUAL -1)
    string(SUBSTRING "${rest}" 0 ${position} skipped)
    string(SUBSTRING "${rest}" ${position} -1 rest)
    string(REGEX MATCH "^[^\n]*" line "${rest}")
    string(LENGTH "${line}" length)
    string(SUBSTRING "${rest}" ${length} -1 rest)

    file(WRITE ${WORK}/${header} "${before}${skipped}.index();${rest}") # a call that does nothing
    build_and_run()
    if(failed_widths)
      message(STATUS "${header} without `${line}` fails at wave width ${failed_widths}")
    else()
      message(SEND_ERROR "The test still passes when ${header} lacks `${line}`.")
    endif()

    string(APPEND before "${skipped}${line}")
    string(FIND "${rest}" "${barrier}" position)
  endwhile()
  file(WRITE ${WORK}/${header} "${original}")
endforeach()
