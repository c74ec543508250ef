# Runs `command` in the new folder `work`, and compares what it prints with the file `expected`, in the way that `shows`
# names. `place` is the snippet's page and line.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE ${work})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/files/ DESTINATION ${work})
execute_process(COMMAND ${command} WORKING_DIRECTORY ${work}
                RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE messages)
file(READ ${expected} promised)

# A page may break a long message into lines.
string(REGEX REPLACE "[ \n]+" " " wanted "${promised}")
string(REGEX REPLACE "[ \n]+" " " got "${messages}")
string(FIND "${got}" "${wanted}" position)

if(shows STREQUAL "error" AND status STREQUAL "0")
  set(problem "should have stopped")
elseif(NOT shows STREQUAL "error" AND NOT status STREQUAL "0")
  set(problem "ended with status ${status}")
elseif(shows STREQUAL "output" AND NOT output STREQUAL promised)
  set(problem "prints something else")
elseif(shows MATCHES "error|profile" AND position EQUAL -1)
  set(problem "gives another message")
else()
  return()
endif()
message("The page says:\n${promised}\nThe snippet printed:\n${output}${messages}")
message(FATAL_ERROR "The snippet at ${place} ${problem}.")
