add_custom_target(examples)

# Each of these files is a program of the same name.
file(GLOB sources CONFIGURE_DEPENDS *.cpp tour/*.cpp)
if(Kokkos_ENABLE_SYCL OR Kokkos_ENABLE_OPENACC OR Kokkos_ENABLE_OPENMPTARGET) # which cannot run tasks
  list(FILTER sources EXCLUDE REGEX "/cholesky.cpp$")
endif()
if(Kokkos_ENABLE_OPENACC OR Kokkos_ENABLE_OPENMPTARGET) # which have no pinned memory
  list(FILTER sources EXCLUDE REGEX "/(05_streams|07_staging).cpp$")
endif()
if(Kokkos_ENABLE_SYCL OR Kokkos_ENABLE_OPENACC) # whose kernels cannot call virtual functions
  list(FILTER sources EXCLUDE REGEX "/06_virtual_functions.cpp$")
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  sporos_own_target(${name})
  add_dependencies(examples ${name})
endforeach()
add_subdirectory(mpi)
add_subdirectory(python)
add_subdirectory(fortran)

if(TARGET cg)
  add_custom_target(demo COMMAND cg USES_TERMINAL COMMENT "Running the solver")
endif()

if(SPOROS_BUILD_TESTS)
  include(tests.cmake OPTIONAL)
endif()
