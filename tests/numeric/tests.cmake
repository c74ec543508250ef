# The SIMD types on each instruction set. They do not depend on the GPU, so only a build without one tests them.
if(NOT host_compiler_only OR SPOROS_ENABLE_EMULATED_GPU OR NOT numeric/simd_test.cpp IN_LIST sources)
  return()
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64|arm64)$")
  add_test(NAME simd_instructions
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${Sporos_INCLUDE_DIR}
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/simd -P ${CMAKE_CURRENT_LIST_DIR}/simd_instructions.cmake)
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CROSSCOMPILING)
  include(CheckSourceRuns)
  foreach(extension avx2 avx512f)
    set(supported "__builtin_cpu_supports(\"${extension}\") && __builtin_cpu_supports(\"fma\")")
    check_source_runs(CXX "int main() { return !(${supported}); }" SPOROS_CPU_RUNS_${extension})
    if(SPOROS_CPU_RUNS_${extension})
      sporos_unit_test(simd_${extension} SOURCES numeric/simd_test.cpp
                       OPTIONS -m${extension} -mfma -DSPOROS_TEST_DEFAULT_SPACE_ONLY)
    else()
      message(STATUS "This processor lacks ${extension} or fma, so the test simd_${extension} is left out")
    endif()
  endforeach()
endif()
