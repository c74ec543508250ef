# Checks the formats against NumPy and SciPy themselves, where they are installed.

include(${PROJECT_SOURCE_DIR}/cmake/PythonWithNumpy.cmake)
if(SPOROS_PYTHON)
  add_executable(npy_copy io/npy_copy.cpp)
  sporos_own_target(npy_copy)
  add_test(NAME io.numpy COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/numpy_test.py $<TARGET_FILE:npy_copy>)
  set_tests_properties(io.numpy PROPERTIES LABELS python)

  execute_process(COMMAND ${SPOROS_PYTHON} -c "import scipy" RESULT_VARIABLE scipy_status OUTPUT_QUIET ERROR_QUIET)
  if(scipy_status EQUAL 0)
    add_executable(matrix_copy io/matrix_copy.cpp)
    sporos_own_target(matrix_copy)
    add_test(NAME io.scipy COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/scipy_test.py $<TARGET_FILE:matrix_copy>
                                   $<$<BOOL:${SPOROS_ENABLE_ARCHIVES}>:archives> COMMAND_EXPAND_LISTS)
    set_tests_properties(io.scipy PROPERTIES LABELS python)
  endif()
endif()
