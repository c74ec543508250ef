add_library(solver STATIC saxpy.cpp settings.cpp ${host_only})
target_link_libraries(solver PRIVATE User::parallel)
target_compile_options(solver PRIVATE -Wall -Wextra -Werror)
set_source_files_properties(${host_only} PROPERTIES SPOROS_HOST_ONLY ON)
