# One test for each way of using Sporos, with the compilers and back ends of this build. See use.cmake.

# The tools, as an initial cache for the projects that the tests configure.
set(tools "")
foreach(name CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER CMAKE_CUDA_ARCHITECTURES
             CMAKE_HIP_COMPILER CMAKE_HIP_ARCHITECTURES CMAKE_HIP_PLATFORM SPOROS_HIP_INCLUDE_DIR SPOROS_HIP_PREINCLUDE
             HPX_DIR)
  if(${name})
    string(APPEND tools "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT install/tools.cmake CONTENT "${tools}")

# The same back ends as CMake options and as one command line, and the default execution space that they give.
_sporos_enabled_backends(backends DEVICE HOST)
_sporos_backend_field(options OPTION ${backends})
list(TRANSFORM options REPLACE ".+" "-D\\0=ON")

set(space Serial)
set(command ${CMAKE_CXX_COMPILER})
set(nvcc ${CMAKE_CUDA_COMPILER} -x cu --extended-lambda)
if(Kokkos_ENABLE_CUDA)
  set(space Cuda)
  set(command ${nvcc})
elseif(Kokkos_ENABLE_HIP AND CMAKE_HIP_PLATFORM STREQUAL "nvidia")
  set(space HIP)
  set(command ${nvcc} -D__HIP_PLATFORM_NVIDIA__ -isystem ${SPOROS_HIP_INCLUDE_DIR})
  if(SPOROS_HIP_PREINCLUDE)
    list(APPEND command -include ${SPOROS_HIP_PREINCLUDE})
  endif()
elseif(Kokkos_ENABLE_HIP)
  set(space HIP)
  list(TRANSFORM CMAKE_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE command)
  list(PREPEND command hipcc)
elseif(SPOROS_ENABLE_EMULATED_GPU)
  set(space EmulatedGpu)
  list(APPEND command -DSPOROS_ENABLE_EMULATED_GPU)
elseif(Kokkos_ENABLE_OPENMP)
  set(space OpenMP)
  separate_arguments(flags NATIVE_COMMAND "${OpenMP_CXX_FLAGS}")
  list(APPEND command ${flags})
elseif(Kokkos_ENABLE_THREADS)
  set(space Threads)
  list(APPEND command -DKOKKOS_ENABLE_THREADS -pthread)
elseif(Kokkos_ENABLE_HPX)
  set(space HPX)
  get_property(compile GLOBAL PROPERTY SPOROS_MAKE_COMPILE)
  get_property(link GLOBAL PROPERTY SPOROS_MAKE_LINK)
  list(APPEND command -DKOKKOS_ENABLE_HPX -pthread ${compile} -Wl,--no-as-needed ${link})
endif()

function(sporos_install_test name way space options)
  add_test(NAME install.${name}
           COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSPACE=${space} "-DOPTIONS=${options}" "-DCOMPILE=${command}"
                   -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DGIT=${GIT_EXECUTABLE}
                   -DGENERATOR=${CMAKE_GENERATOR} -DTOOLS=${CMAKE_CURRENT_BINARY_DIR}/install/tools.cmake
                   -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/use.cmake)
  set_tests_properties(install.${name} PROPERTIES LABELS install)
endfunction()

find_package(Git QUIET)
sporos_install_test(copy copy ${space} "")
sporos_install_test(add_subdirectory add_subdirectory ${space} "${options}")
sporos_install_test(fetch_content fetch_content ${space} "${options}")
if(NOT GIT_FOUND)
  message(STATUS "No git, so the test install.fetch_content is disabled")
  set_tests_properties(install.fetch_content PROPERTIES DISABLED ON)
endif()
if(space STREQUAL "OpenMP")
  sporos_install_test(precompiled add_subdirectory OpenMP "${options};-DSPOROS_PRECOMPILE_HEADERS=ON")
  sporos_install_test(serial_unless_asked add_subdirectory Serial "")
endif()
# An installed package remembers its back ends.
if(SPOROS_INSTALL AND PROJECT_IS_TOP_LEVEL)
  sporos_install_test(find_package find_package ${space} "")
  sporos_install_test(archive archive ${space} "")
endif()

add_test(NAME install.standards COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_DIR}/standards.cmake)
set_tests_properties(install.standards PROPERTIES LABELS install)

# Projects written for Kokkos. See as_kokkos.cmake.
set(cases tree)
if(space MATCHES "^(Serial|OpenMP|Threads)$")
  list(APPEND cases fetched package versions refusals architectures backends shared_prefix static_libraries
       optional_libraries)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND cases shared_libraries)
  endif()
endif()
get_property(device_language GLOBAL PROPERTY SPOROS_DEVICE_LANGUAGE)
if(device_language)
  list(APPEND cases directories)
endif()
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  list(APPEND cases pkg_config)
else()
  message(STATUS "No pkg-config, so the test install.kokkos.pkg_config is left out")
endif()
find_program(SPOROS_MAKE NAMES gmake make)
if(SPOROS_MAKE)
  list(APPEND cases makefile)
else()
  message(STATUS "No make, so the test install.kokkos.makefile is left out")
endif()
foreach(case IN LISTS cases)
  add_test(NAME install.kokkos.${case}
           COMMAND ${CMAKE_COMMAND} -DCASE=${case} -DSPACE=${space} "-DOPTIONS=${options}" -DSOURCE=${PROJECT_SOURCE_DIR}
                   -DGENERATOR=${CMAKE_GENERATOR} -DTOOLS=${CMAKE_CURRENT_BINARY_DIR}/install/tools.cmake
                   -DPKG_CONFIG=${PKG_CONFIG_EXECUTABLE} -DMAKE=${SPOROS_MAKE} "-DCOMPILE=${command}"
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/install/${case}
                   -P ${CMAKE_CURRENT_LIST_DIR}/as_kokkos.cmake)
  set_tests_properties(install.kokkos.${case} PROPERTIES LABELS install)
endforeach()
