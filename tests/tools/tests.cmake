# Two tools, built without Sporos, and the tests that load them.

add_library(logging_tool MODULE tools/logging_tool.cpp)
add_library(forwarding_tool MODULE tools/logging_tool.cpp)
target_compile_definitions(forwarding_tool PRIVATE FORWARDS)
foreach(tool logging_tool forwarding_tool)
  # Like any tool, they declare the C interface with types of their own.
  target_compile_options(${tool} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fno-sanitize=function>)
endforeach()
target_link_libraries(forwarding_tool PRIVATE ${CMAKE_DL_LIBS})

sporos_unit_test(tool_library SOURCES tools/library.cpp)
add_dependencies(tool_library_test logging_tool forwarding_tool)
target_compile_definitions(tool_library_test PRIVATE LOGGING_TOOL="$<TARGET_FILE:logging_tool>"
                                                     FORWARDING_TOOL="$<TARGET_FILE:forwarding_tool>")

sporos_unit_test(tuning SOURCES tools/tuning.cpp OPTIONS -DKOKKOS_ENABLE_TUNING)
