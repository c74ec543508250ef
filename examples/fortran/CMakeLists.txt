# A Fortran program that calls a kernel. Its run-time library must suit the C++ compiler, so the Fortran compiler is the
# gfortran of the same GCC, unless CMAKE_Fortran_COMPILER or the variable FC names one.

if(NOT CMAKE_Fortran_COMPILER AND NOT DEFINED ENV{FC})
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH folder)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CROSSCOMPILING)
    string(REGEX MATCH "^[0-9]+" major ${CMAKE_CXX_COMPILER_VERSION})
    find_program(gfortran NAMES gfortran-${major} gfortran PATHS ${folder} NO_DEFAULT_PATH NO_CACHE)
  endif()
  if(gfortran)
    execute_process(COMMAND ${gfortran} -dumpfullversion OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  if(NOT gfortran OR NOT version VERSION_EQUAL CMAKE_CXX_COMPILER_VERSION)
    message(STATUS "The Fortran example is left out: no gfortran comes with this C++ compiler, and FC names no other")
    return()
  endif()
  set(CMAKE_Fortran_COMPILER ${gfortran} CACHE FILEPATH "Fortran compiler" FORCE)
endif()
enable_language(Fortran)

# Each Fortran compiler has its own descriptors. The other headers of its folder could confuse the C++ compiler.
find_file(SPOROS_FORTRAN_BINDING_HEADER ISO_Fortran_binding.h NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          PATHS ${CMAKE_Fortran_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_Fortran_IMPLICIT_LINK_DIRECTORIES}
          PATH_SUFFIXES include ../include ../include/flang)
if(NOT SPOROS_FORTRAN_BINDING_HEADER)
  message(STATUS "The Fortran example is left out: its compiler has no ISO_Fortran_binding.h")
  return()
endif()
configure_file(${SPOROS_FORTRAN_BINDING_HEADER} include/ISO_Fortran_binding.h COPYONLY)

# A library of its own keeps the options of C++ from the Fortran compiler.
add_library(sections_kernels STATIC kernels.cpp)
sporos_own_target(sections_kernels)
target_include_directories(sections_kernels SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)

add_executable(sections sections.f90)
target_link_libraries(sections PRIVATE sections_kernels)

if(SPOROS_BUILD_TESTS)
  sporos_output_test(sections.result fortran 0 "wrong elements: 0 of 6000" $<TARGET_FILE:sections>)
endif()
