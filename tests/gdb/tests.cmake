# The pretty-printer, in gdb itself. The emulated GPU has the memory that is hardest to read.
if(NOT SPOROS_ENABLE_EMULATED_GPU)
  return()
endif()

find_program(SPOROS_GDB gdb)
if(NOT SPOROS_GDB)
  message(STATUS "No gdb, so the test gdb.views is left out")
  return()
endif()

add_executable(gdb_views gdb/views.cpp)
sporos_own_target(gdb_views)
target_compile_options(gdb_views PRIVATE -O0 -g)
add_test(NAME gdb.views
         COMMAND ${SPOROS_GDB} -nx -batch -ex "set $checked = $<BOOL:${SPOROS_CHECKED}>"
                 -x ${Sporos_INCLUDE_DIR}/sporos/sporos_gdb.py -x ${CMAKE_CURRENT_LIST_DIR}/run_session.py
                 $<TARGET_FILE:gdb_views>)
set_tests_properties(gdb.views PROPERTIES LABELS program PASS_REGULAR_EXPRESSION "\n0 commands printed something else"
                                          FAIL_REGULAR_EXPRESSION "Python Exception")
