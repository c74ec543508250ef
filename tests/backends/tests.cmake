# What backends_test cannot show in one run: vectorised loops, OpenMP's limits, and the emulator's fibers.

if(host_compiler_only AND NOT SPOROS_ENABLE_EMULATED_GPU AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_test(NAME vectorised
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${Sporos_INCLUDE_DIR}
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/vectorised -P ${CMAKE_CURRENT_LIST_DIR}/vectorised.cmake)
endif()

if(TARGET backends_test AND host_compiler_only AND Kokkos_ENABLE_OPENMP)
  foreach(setting OMP_THREAD_LIMIT=3 OMP_DYNAMIC=true)
    string(REGEX REPLACE "=.*" "" variable ${setting})
    add_test(NAME backends.${variable} COMMAND backends_test --gtest_brief=1 --gtest_filter=OwnOpenMP.*:*Barriers.*)
    set_tests_properties(backends.${variable} PROPERTIES LABELS unit ENVIRONMENT "OMP_NUM_THREADS=4;${setting}")
  endforeach()
endif()

# The emulator's fibers, with the switch of this processor and with the one that serves all others.
if(SPOROS_ENABLE_EMULATED_GPU)
  foreach(name fibers portable_fibers)
    add_executable(${name} backends/fibers.cpp)
    add_dependencies(unit_tests ${name})
    sporos_own_target(${name})
    target_compile_options(${name} PRIVATE -O2)  # which keeps values in registers
    sporos_output_test(backends.${name} unit 0 "^0 of 5 fibers lost a value\n$" $<TARGET_FILE:${name}>)
  endforeach()
  target_compile_definitions(portable_fibers PRIVATE SPOROS_EMULATED_PORTABLE_FIBERS)
endif()
