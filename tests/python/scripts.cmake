# For the tests that compare Sporos with a Python library.
include_guard()
include(${PROJECT_SOURCE_DIR}/cmake/PythonWithNumpy.cmake)

# If Python can import `module`, builds the program `source` and registers the test `name`. That runs `script`, whose
# arguments are the program's path and then the remaining ones. Both files are beside the caller's.
function(sporos_script_test name module script source)
  execute_process(COMMAND ${SPOROS_PYTHON} -c "import ${module}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    message(STATUS "No Python with ${module}, so the test ${name} is left out")
    return()
  endif()
  cmake_path(GET source STEM program)
  if(NOT TARGET ${program})
    add_executable(${program} ${CMAKE_CURRENT_LIST_DIR}/${source})
    sporos_own_target(${program})
  endif()
  add_test(NAME ${name} COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/${script} $<TARGET_FILE:${program}> ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS python)
endfunction()
