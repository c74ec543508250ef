if(WAY STREQUAL "tree")
  add_subdirectory(${SPOROS} kokkos)
else()
  # The test passes FETCHCONTENT_SOURCE_DIR_KOKKOS, as a user who leaves the project unedited would.
  include(FetchContent)
  FetchContent_Declare(Kokkos SOURCE_DIR ${CMAKE_CURRENT_BINARY_DIR}/kokkos)
  FetchContent_MakeAvailable(Kokkos)
endif()
