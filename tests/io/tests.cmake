# Checks the .npy format against NumPy itself, where there is one.

include(${PROJECT_SOURCE_DIR}/cmake/PythonWithNumpy.cmake)
if(SPOROS_PYTHON)
  add_executable(npy_copy io/npy_copy.cpp)
  sporos_own_target(npy_copy)
  add_test(NAME io.numpy COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/numpy_test.py $<TARGET_FILE:npy_copy>)
  set_tests_properties(io.numpy PROPERTIES LABELS python)
endif()
