# The Python module `fields`, once for each binding library that is found. tests/python runs it.

include(modules.cmake)
foreach(library pybind11 nanobind)
  if(library IN_LIST binding_libraries)
    sporos_python_module(fields ${library} with_${library}.cpp)
  else()
    message(STATUS "The Python example for ${library} is left out: ${why_no_${library}}")
  endif()
endforeach()
