# Compiles each mistake of mistakes.cpp, and checks the text of the first error.
#
#   cmake -DCOMPILER=g++ -DFLAGS=-fopenmp -DWORK=build/mistakes -P tests/mistakes/first_errors.cmake
#
# For nvcc, which has no precompiled headers and so takes minutes, add -DNVCC=ON. -DONLY=regex chooses mistakes.
cmake_minimum_required(VERSION 3.25)

set(source ${CMAKE_CURRENT_LIST_DIR}/mistakes.cpp)
set(compile ${COMPILER} -std=c++17 ${FLAGS} -I${CMAKE_CURRENT_LIST_DIR}/../../include)
set(ENV{LC_ALL} C)
file(MAKE_DIRECTORY ${WORK})
if(NVCC)
  list(APPEND compile -x cu --extended-lambda --ptx -o ${WORK}/mistakes.ptx)
else()
  file(WRITE ${WORK}/core.hpp "#include <Kokkos_Core.hpp>\n")
  execute_process(COMMAND ${compile} -x c++-header ${WORK}/core.hpp -o ${WORK}/core.hpp.gch COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND compile -include ${WORK}/core.hpp -fsyntax-only)
endif()
execute_process(COMMAND ${compile} ${source} COMMAND_ERROR_IS_FATAL ANY)

file(STRINGS ${source} lines REGEX "^#(el)?if .*// ")
foreach(line IN LISTS lines)
  string(REGEX MATCH "defined\\(([A-Z_]+)\\).*// (.*)" unused "${line}")
  set(name ${CMAKE_MATCH_1})
  set(expected "${CMAKE_MATCH_2}")
  if(ONLY AND NOT name MATCHES "${ONLY}")
    continue()
  endif()
  execute_process(COMMAND ${compile} -DMISTAKE -D${name} ${source} OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX MATCH " error: [^\n]*" first "${output}")
  if(first MATCHES "no such mistake")
    message(STATUS "${name}: not in this build")
  elseif(first MATCHES "${expected}")
    message(STATUS "${name}:${first}")
  else()
    message(SEND_ERROR "The first error of ${name} should say \"${expected}\", but the compiler says:\n${output}")
  endif()
endforeach()
file(REMOVE ${WORK}/core.hpp.gch)
