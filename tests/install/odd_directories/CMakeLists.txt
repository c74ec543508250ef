# A project whose source folders do not each name one directory. Sporos is added before them or after, as WHEN says.
cmake_minimum_required(VERSION 3.25)
project(OddDirectories LANGUAGES CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(add_program name)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/../project/main.cpp)
  target_link_libraries(${name} Kokkos::kokkos)
endfunction()

add_program(top)
if(WHEN STREQUAL "early")
  add_subdirectory(${SPOROS} sporos)
endif()

# The build folder as a subdirectory.
file(WRITE ${PROJECT_BINARY_DIR}/CMakeLists.txt [[
  if(WHEN STREQUAL "early")
    add_program(generated)
  endif()
]])
add_subdirectory(${PROJECT_BINARY_DIR} generated)

# One folder twice. Late, Sporos comes from below the second.
foreach(copy first second)
  add_subdirectory(twice ${copy})
endforeach()
