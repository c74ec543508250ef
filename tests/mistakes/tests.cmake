# The host compiler's first errors. Checked and emulated, because that build has the most to refuse. It brings its
# own flags, so one configuration runs it for all.
if(host_compiler_only AND NOT SPOROS_ENABLE_EMULATED_GPU)
  add_test(NAME mistakes
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/mistakes
                   "-DFLAGS=-DSPOROS_CHECKED;-DSPOROS_ENABLE_EMULATED_GPU" -P ${CMAKE_CURRENT_LIST_DIR}/first_errors.cmake)
  set_tests_properties(mistakes PROPERTIES LABELS mistakes)
endif()
