# Two shared libraries with hidden symbols share one runtime: when linked, and as plug-ins. The runtime is either
# `merged` by the loader, or `extern`, in a library of its own.

function(sporos_hidden_target target runtime)
  sporos_own_target(${target})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Inlining would hide what the linker and the loader do with the functions. It is also quicker to go without.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE ${runtime}_runtime)
endfunction()

add_library(merged_runtime INTERFACE)
add_library(extern_runtime SHARED programs/libraries/runtime.cpp)
sporos_hidden_target(extern_runtime merged)
target_compile_definitions(extern_runtime PUBLIC SPOROS_EXTERN_RUNTIME)
# g++ marks inline variables so that glibc merges them even among plug-ins, which would pass these tests for us.
target_compile_options(extern_runtime INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)

set(runtimes extern)
if(NOT WIN32)  # whose loader merges nothing
  list(APPEND runtimes merged)
endif()

set(consumed "one runtime, field sums to 499500 with 1 owner")
foreach(runtime IN LISTS runtimes)
  foreach(library producer consumer)
    add_library(${runtime}_${library} SHARED programs/libraries/${library}.cpp)
    sporos_hidden_target(${runtime}_${library} ${runtime})
  endforeach()
  set(${runtime}_plug_ins $<TARGET_FILE:${runtime}_producer> $<TARGET_FILE:${runtime}_consumer>)

  add_executable(${runtime}_loader programs/libraries/loader.cpp)
  sporos_hidden_target(${runtime}_loader ${runtime})
  sporos_output_test(program.plug_ins.${runtime} program 0 "${consumed}" $<TARGET_FILE:${runtime}_loader>
                     ${${runtime}_plug_ins})
endforeach()
if(TARGET merged_loader)
  set_target_properties(merged_loader PROPERTIES ENABLE_EXPORTS ON)
endif()

add_executable(interpreter programs/libraries/loader.cpp)
target_link_libraries(interpreter PRIVATE ${CMAKE_DL_LIBS})
sporos_output_test(program.plug_ins.interpreter program 0 "${consumed}" $<TARGET_FILE:interpreter> ${extern_plug_ins})

list(GET runtimes -1 runtime)
add_executable(linked programs/libraries/linked.cpp)
sporos_hidden_target(linked ${runtime})
target_link_libraries(linked PRIVATE ${runtime}_producer ${runtime}_consumer)
sporos_output_test(program.shared_libraries program 0 "caught\n${consumed}" $<TARGET_FILE:linked>)
