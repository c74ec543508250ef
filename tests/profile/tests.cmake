# Checks the summary over MPI ranks, where there is a Python.

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  add_executable(uneven_rank profile/uneven_rank.cpp)
  sporos_own_target(uneven_rank)
  add_test(NAME profile.ranks
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/ranks_test.py
                   ${PROJECT_SOURCE_DIR}/include/sporos/profile/summarize_ranks.py $<TARGET_FILE:uneven_rank>)
  set_tests_properties(profile.ranks PROPERTIES LABELS python)
else()
  message(STATUS "No Python, so the test profile.ranks is left out")
endif()
