# A user's project, laid out as awkwardly as real ones are. It knows only C++, and its kernels are in a library that is
# defined before Sporos is found, in another directory, and that links Sporos at two removes.
cmake_minimum_required(VERSION 3.25)
project(User LANGUAGES CXX)

string(APPEND CMAKE_CXX_FLAGS [[ -D GREETING="\"good day\"" -funsigned-char -Wp,-DFROM_A_LIST -Wpedantic]])
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(host_only ${PROJECT_SOURCE_DIR}/host_only.cpp)
if(CMAKE_CXX_COMPILER MATCHES "hipcc[^/]*$")
  set(host_only "") # hipcc makes a device pass over every file
endif()

add_subdirectory(solver)
add_subdirectory(external)

# The solver links Sporos privately, so the program's own file stays with the C++ compiler.
add_executable(program main.cpp ${host_only})
target_link_libraries(program PRIVATE solver)
install(TARGETS program DESTINATION bin)
