foreach(check layers spellings mutations)
  add_test(NAME structure.${check}
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${check}
                   -P ${CMAKE_CURRENT_LIST_DIR}/${check}.cmake)
endforeach()

if(SPOROS_ENABLE_EMULATED_GPU)
  get_target_property(gtest_includes GTest::gtest INTERFACE_INCLUDE_DIRECTORIES)
  add_test(NAME structure.barriers
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/barriers
                   -DCOMPILER=${CMAKE_CXX_COMPILER} "-DGTEST_INCLUDES=${gtest_includes}"
                   -DGTEST_LIBRARY=$<TARGET_FILE:GTest::gtest> -P ${CMAKE_CURRENT_LIST_DIR}/barriers.cmake)
  set_tests_properties(structure.barriers PROPERTIES COST 1000) # the longest, so it starts first
endif()

if(host_compiler_only)
  add_executable(core_alone ${CMAKE_CURRENT_LIST_DIR}/core_alone.cpp)
  sporos_own_target(core_alone)
  sporos_output_test(structure.core_alone structure 0 "1 4 9 in 400 bytes" $<TARGET_FILE:core_alone>)
endif()
