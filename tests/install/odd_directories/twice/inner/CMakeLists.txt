if(WHEN STREQUAL "late" AND copy STREQUAL "second")
  add_subdirectory(${SPOROS} sporos)
endif()
add_program(${copy}_inner)
