# Tries the type casters and the Python example on real array libraries, with each binding library that is found.

set(SPOROS_TEST_ARRAY_LIBRARIES "" CACHE STRING "Those of torch and cupy whose tests must run, and not be skipped")
include(${PROJECT_SOURCE_DIR}/examples/python/modules.cmake)

set(gpu "")
foreach(backend Kokkos_ENABLE_CUDA Kokkos_ENABLE_HIP)
  if(${backend})
    set(gpu --gpu)
  endif()
endforeach()

foreach(library IN LISTS binding_libraries)
  sporos_python_module(casters ${library} python/casters.cpp)
  target_compile_definitions(casters_${library} PRIVATE $<$<STREQUAL:${library},nanobind>:WITH_NANOBIND>)
  foreach(module casters fields)
    if(TARGET ${module}_${library})
      add_test(NAME python.${module}.${library} COMMAND ${SPOROS_PYTHON} -B ${CMAKE_CURRENT_LIST_DIR}/${module}_test.py
                                                        ${gpu} --require ${SPOROS_TEST_ARRAY_LIBRARIES})
      set_tests_properties(python.${module}.${library} PROPERTIES LABELS python ENVIRONMENT_MODIFICATION
                           PYTHONPATH=path_list_prepend:$<TARGET_FILE_DIR:${module}_${library}>)
    endif()
  endforeach()
endforeach()
