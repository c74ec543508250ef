# One test of a whole program. ctest alone cannot check both how it exits and what it prints.
execute_process(COMMAND ${command} RESULT_VARIABLE actual OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT actual STREQUAL status OR NOT output MATCHES "${pattern}")
  message(FATAL_ERROR "Expected status ${status} and \"${pattern}\", but got status ${actual} and:\n${output}")
endif()
