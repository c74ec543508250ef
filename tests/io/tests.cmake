# Checks the formats against NumPy and SciPy themselves, where they are installed.
include(python/scripts.cmake)

sporos_script_test(io.numpy numpy numpy_test.py npy_copy.cpp)
if(SPOROS_ENABLE_ARCHIVES)
  sporos_script_test(io.scipy scipy scipy_test.py matrix_copy.cpp archives)
else()
  sporos_script_test(io.scipy scipy scipy_test.py matrix_copy.cpp)
endif()
