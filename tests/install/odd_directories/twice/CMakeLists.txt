add_subdirectory(inner)
add_program(${copy})
