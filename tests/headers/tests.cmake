# All public headers in one file, in alphabetical order and in reverse, so that no two may declare the same name.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${Sporos_INCLUDE_DIR} ${Sporos_INCLUDE_DIR}/*.hpp)
set(internal ${headers})
list(FILTER internal INCLUDE REGEX "^sporos/(.*/|backend_list)")
list(FILTER internal EXCLUDE REGEX "^sporos/(io|linalg)/")
list(REMOVE_ITEM headers ${internal})
list(FILTER headers EXCLUDE REGEX "^sporos/io/(hdf5_mpi|pybind11|nanobind|python/)")  # each needs flags of its own

include(CheckIncludeFileCXX)
check_include_file_cxx(dlpack/dlpack.h SPOROS_HAS_DLPACK)
if(NOT SPOROS_HAS_DLPACK)
  list(FILTER headers EXCLUDE REGEX dlpack)
endif()

if(NOT SPOROS_ENABLE_HDF5)
  list(FILTER headers EXCLUDE REGEX hdf5)
endif()

list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
add_library(all_headers OBJECT)
foreach(order forward reverse)
  string(JOIN "" text ${headers})
  file(CONFIGURE OUTPUT headers/${order}.cpp CONTENT "${text}")
  target_sources(all_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers/${order}.cpp)
  list(REVERSE headers)
endforeach()
sporos_own_target(all_headers)
