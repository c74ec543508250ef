# The Python extension `fields`. It is built where Python's headers, NumPy and DLPack's header are all found.

include(${PROJECT_SOURCE_DIR}/cmake/PythonWithNumpy.cmake)
find_path(SPOROS_DLPACK_INCLUDE_DIR dlpack/dlpack.h)
if(SPOROS_PYTHON)
  set(Python3_EXECUTABLE ${SPOROS_PYTHON})
  find_package(Python3 3.8 QUIET COMPONENTS Interpreter Development.Module)
endif()
if(NOT Python3_Development.Module_FOUND OR NOT SPOROS_DLPACK_INCLUDE_DIR)
  message(STATUS "Skipping the Python example, which needs Python's headers, NumPy and dlpack/dlpack.h")
  return()
endif()

Python3_add_library(fields MODULE fields.cpp)
target_include_directories(fields SYSTEM PRIVATE ${SPOROS_DLPACK_INCLUDE_DIR})
sporos_own_target(fields)

# A plain Python cannot load a library that needs a sanitizer.
if(SPOROS_BUILD_TESTS AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME fields COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/fields_test.py)
  set_tests_properties(fields PROPERTIES LABELS python ENVIRONMENT PYTHONPATH=$<TARGET_FILE_DIR:fields>)
endif()
