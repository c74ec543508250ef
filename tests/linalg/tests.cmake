# -ffast-math is a flag of the host's compiler, so only a build without a GPU tries it.
if(host_compiler_only AND NOT SPOROS_ENABLE_EMULATED_GPU AND linalg/dense_test.cpp IN_LIST sources)
  # clang++ warns of each infinity and NaN that the headers name, as in Kokkos::isnan.
  set(quiet -Wno-unknown-warning-option -Wno-nan-infinity-disabled)
  sporos_unit_test(fast_math SOURCES linalg/fast_math.cpp OPTIONS -O3 -ffast-math ${quiet})
  target_link_options(fast_math_test PRIVATE -ffast-math)  # which flushes subnormal numbers to zero
endif()

# Compares the solvers with SciPy's. The script skips itself where there is none.
include(${PROJECT_SOURCE_DIR}/cmake/PythonWithNumpy.cmake)
if(SPOROS_PYTHON AND linalg/solvers_test.cpp IN_LIST sources)
  add_executable(solve_files linalg/solve_files.cpp)
  sporos_own_target(solve_files)
  add_test(NAME linalg.scipy COMMAND ${SPOROS_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/scipy_test.py $<TARGET_FILE:solve_files>)
  set_tests_properties(linalg.scipy PROPERTIES LABELS python SKIP_RETURN_CODE 77)
endif()
