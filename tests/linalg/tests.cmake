# -ffast-math is a flag of the host's compiler, so only a build without a GPU tries it.
if(host_compiler_only AND NOT SPOROS_ENABLE_EMULATED_GPU AND linalg/dense_test.cpp IN_LIST sources)
  # clang++ warns of each infinity and NaN that the headers name, as in Kokkos::isnan.
  set(quiet -Wno-unknown-warning-option -Wno-nan-infinity-disabled)
  sporos_unit_test(fast_math SOURCES linalg/fast_math.cpp OPTIONS -O3 -ffast-math ${quiet})
  target_link_options(fast_math_test PRIVATE -ffast-math)  # which flushes subnormal numbers to zero
endif()

if(linalg/solvers_test.cpp IN_LIST sources)
  include(python/scripts.cmake)
  sporos_script_test(linalg.scipy scipy scipy_solvers_test.py solve_files.cpp)
endif()
