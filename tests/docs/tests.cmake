# The snippets do not depend on the back end, so only a build without a GPU compiles them.
if(host_compiler_only AND NOT SPOROS_ENABLE_EMULATED_GPU)
  find_package(MPI QUIET COMPONENTS CXX)
  add_test(NAME docs.snippets
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/snippets
                   -DCOMPILER=${CMAKE_CXX_COMPILER} "-DMPI_INCLUDES=${MPI_CXX_INCLUDE_DIRS}"
                   -P ${CMAKE_CURRENT_LIST_DIR}/snippets.cmake)
endif()
