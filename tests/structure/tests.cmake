# The rules of the source tree, a back end from outside it, and the tests that show that these can fail.

foreach(check layers spellings mutations)
  add_test(NAME structure.${check}
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${check}
                   -P ${CMAKE_CURRENT_LIST_DIR}/${check}.cmake)
endforeach()

get_target_property(gtest_includes GTest::gtest INTERFACE_INCLUDE_DIRECTORIES)

if(SPOROS_ENABLE_EMULATED_GPU)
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

  add_executable(outside_backend ${CMAKE_CURRENT_LIST_DIR}/outside_backend.cpp)
  sporos_own_target(outside_backend)
  target_link_libraries(outside_backend PRIVATE test_support)
  add_test(NAME structure.outside_backend COMMAND outside_backend --gtest_brief=1)
endif()

# It brings its own flags, so one configuration runs it for all.
if(host_compiler_only AND NOT SPOROS_ENABLE_EMULATED_GPU)
  add_test(NAME structure.missing_parts
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                   "-DGTEST_INCLUDES=${gtest_includes}" -P ${CMAKE_CURRENT_LIST_DIR}/missing_parts.cmake)
endif()
