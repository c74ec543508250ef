# Compiles every block of C++ in README.md and docs/. The compiler's errors name the page and the line.
#
#   cmake -DROOT=. -DWORK=/tmp/snippets -DCOMPILER=g++ -P tests/docs/snippets.cmake
#
# A block that defines a function, or has nothing but directives, is a file of its own. Any other is the body of a
# function, and given.hpp declares the variables that it takes for granted. A block that includes <mpi.h> needs
# -DMPI_INCLUDES=FOLDERS.
cmake_minimum_required(VERSION 3.25)
cmake_path(ABSOLUTE_PATH ROOT NORMALIZE)

list(TRANSFORM MPI_INCLUDES PREPEND -I)
set(function_head "\n([A-Za-z_][A-Za-z0-9_:<>*&]* )+[A-Za-z0-9_]+\\([^\n]*\\) {")

function(compile name text)
  file(WRITE ${WORK}/${name}.cpp "${text}")
  execute_process(COMMAND ${COMPILER} -std=c++17 -fsyntax-only -I${ROOT}/include -I${CMAKE_CURRENT_LIST_DIR}
                          ${MPI_INCLUDES} ${WORK}/${name}.cpp RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(SEND_ERROR "A snippet does not compile. Mend the page, or declare what it needs in tests/docs/given.hpp.")
  endif()
endfunction()

set(includes "")
set(functions "")
file(GLOB pages ${ROOT}/README.md ${ROOT}/docs/*/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  set(rest "${text}")
  while(rest MATCHES "\n *```(cpp|c\\+\\+)\n(.*)")
    set(rest "${CMAKE_MATCH_2}")
    string(FIND "${rest}" "```" end)
    string(SUBSTRING "${rest}" 0 ${end} snippet)

    string(REPLACE "${rest}" "" before "${text}")
    string(REGEX REPLACE "[^\n]" "" line_ends "${before}")
    string(LENGTH "${line_ends}." line)
    set(place "#line ${line} \"${page}\"\n")

    if(snippet MATCHES "<mpi.h>" AND NOT MPI_INCLUDES)
      message(STATUS "No MPI, so line ${line} of ${name}.md is left out")
    elseif("\n${snippet}" MATCHES "${function_head}" OR NOT "\n${snippet}" MATCHES "\n[^#/\n]")
      compile(${name}_${line} "${place}${snippet}")
    else()
      string(REGEX MATCHALL "#include[^\n]*\n" own_includes "${snippet}")
      string(REGEX REPLACE "#include[^\n]*" "" body "${snippet}")
      string(APPEND includes ${own_includes})
      string(APPEND functions "namespace ${name}_page { void line_${line}() {\n${place}${body}}}\n")
    endif()
  endwhile()
endforeach()

if(functions STREQUAL "")
  message(FATAL_ERROR "Found no snippets. Pass the root of Sporos as -DROOT=... before -P.")
endif()
compile(fragments "${includes}#include \"given.hpp\"\n${functions}")
