# The targets, variables and functions that a project expects of Kokkos's build, made from Sporos::sporos.
cmake_policy(VERSION 3.25)

# The first time that Sporos is added settles these for the whole build.
function(_sporos_describe_as_kokkos)
  _sporos_enabled_backends(backends)
  _sporos_backend_field(DEVICES KOKKOS_DEVICE ${backends})
  _sporos_macro_options(OPTIONS)
  _sporos_backend_field(implied_options KOKKOS_OPTIONS ${backends})
  get_property(fixed_options GLOBAL PROPERTY SPOROS_FIXED_OPTIONS)
  list(APPEND OPTIONS ${implied_options} ${fixed_options})
  _sporos_backend_field(TPLS KOKKOS_TPLS ${backends})
  _sporos_those_on(optional_libraries Kokkos_ENABLE_ HWLOC LIBQUADMATH)
  list(APPEND TPLS ${optional_libraries} LIBDL)
  get_property(ARCH GLOBAL PROPERTY SPOROS_ARCHITECTURE_NAMES)
  get_property(CUDA_ARCHITECTURES GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES)
  get_property(HIP_ARCHITECTURES GLOBAL PROPERTY SPOROS_HIP_ARCHITECTURES)

  # A project writes C++ and may hand this compiler to the projects that it builds. The ID is that of what reads kernels.
  set(COMPILE_LANGUAGE CXX)
  set(CXX_COMPILER "${CMAKE_CXX_COMPILER}")
  get_property(language GLOBAL PROPERTY SPOROS_DEVICE_LANGUAGE)
  if(NOT language)
    set(language CXX)
  endif()
  set(CXX_COMPILER_ID "${CMAKE_${language}_COMPILER_ID}")
  set(CXX_COMPILER_VERSION "${CMAKE_${language}_COMPILER_VERSION}")
  _sporos_kokkos_release()
  if(CMAKE_CXX_STANDARD MATCHES "^2")
    set(CXX_STANDARD ${CMAKE_CXX_STANDARD})
  endif()

  set(INCLUDE_DIRS "${Sporos_INCLUDE_DIR}")
  set(INCLUDE_DIRS_RET "${Sporos_INCLUDE_DIR}")
  set(LIBRARIES Kokkos::kokkos)

  set(names DEVICES OPTIONS TPLS ARCH CUDA_ARCHITECTURES HIP_ARCHITECTURES COMPILE_LANGUAGE CXX_COMPILER CXX_COMPILER_ID
            CXX_COMPILER_VERSION CXX_STANDARD VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH INCLUDE_DIRS
            INCLUDE_DIRS_RET LIBRARIES)
  foreach(name IN LISTS DEVICES OPTIONS TPLS)
    set(ENABLE_${name} ON)
    list(APPEND names ENABLE_${name})
  endforeach()
  foreach(name IN LISTS names)
    set_property(GLOBAL PROPERTY SPOROS_KOKKOS_${name} "${${name}}")
  endforeach()
  set_property(GLOBAL PROPERTY SPOROS_KOKKOS_VARIABLES ${names})
endfunction()

# VPIC copies these properties into a command line of its own. It evaluates them once for each language of its build,
# and needs the same answer each time.
function(_sporos_describe_core target)
  get_target_property(macros Sporos::sporos INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER macros INCLUDE REGEX "^(KOKKOS|SPOROS)_ENABLE_")
  list(TRANSFORM macros PREPEND -D)
  get_property(cpu GLOBAL PROPERTY SPOROS_CPU_FLAGS)
  _sporos_kokkos_release()
  set_target_properties(${target} PROPERTIES
                        INTERFACE_COMPILE_OPTIONS "${macros};$<$<COMPILE_LANGUAGE:CXX,CUDA,HIP>:${cpu}>"
                        INTERFACE_COMPILE_DEFINITIONS KOKKOS_DEPENDENCE
                        INTERFACE_COMPILE_FEATURES cxx_std_${CXX_STANDARD}
                        INTERFACE_LINK_OPTIONS "")
endfunction()

# Projects link these, and learn of a GPU from `TARGET Kokkos::CUDA`.
function(_sporos_add_tpl_targets)
  get_property(names GLOBAL PROPERTY SPOROS_KOKKOS_TPLS)
  foreach(name IN LISTS names)
    if(NOT TARGET Kokkos::${name})
      get_property(libraries GLOBAL PROPERTY SPOROS_TPL_${name})
      add_library(Kokkos::${name} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(Kokkos::${name} INTERFACE ${libraries})
    endif()
  endforeach()
endfunction()

# The remaining arguments name targets beyond the usual five.
function(_sporos_add_kokkos_targets prefix)
  foreach(name kokkoscore kokkos kokkoscontainers kokkosalgorithms kokkossimd ${ARGN})
    if(NOT TARGET ${prefix}${name})
      add_library(${prefix}${name} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(${prefix}${name} INTERFACE Sporos::sporos)
      # Projects read this property, and the headers of a dependency should not warn.
      target_include_directories(${prefix}${name} SYSTEM INTERFACE "${Sporos_INCLUDE_DIR}")
      if(name STREQUAL "kokkoscore")
        _sporos_describe_core(${prefix}${name})
      else()
        target_link_libraries(${prefix}${name} INTERFACE ${prefix}kokkoscore)
      endif()
    endif()
  endforeach()
endfunction()

# For find_package(Kokkos): the variables belong to the caller's scope.
function(_sporos_stand_in_for_package)
  _sporos_add_kokkos_targets(Kokkos:: all_libs)
  _sporos_add_tpl_targets()
  get_property(names GLOBAL PROPERTY SPOROS_KOKKOS_VARIABLES)
  foreach(name IN LISTS names)
    get_property(value GLOBAL PROPERTY SPOROS_KOKKOS_${name})
    set(Kokkos_${name} "${value}" PARENT_SCOPE)
  endforeach()
  get_property(architectures GLOBAL PROPERTY SPOROS_KOKKOS_ARCH)
  foreach(name IN LISTS architectures)
    set(Kokkos_ARCH_${name} ON PARENT_SCOPE)
  endforeach()
endfunction()

# For add_subdirectory and FetchContent: only the cache reaches every directory. Options that are on stay the user's.
function(_sporos_stand_in_for_tree)
  _sporos_add_kokkos_targets(Kokkos:: all_libs)
  _sporos_add_kokkos_targets("")
  _sporos_add_tpl_targets()
  get_property(names GLOBAL PROPERTY SPOROS_KOKKOS_VARIABLES)
  foreach(name IN LISTS names)
    get_property(value GLOBAL PROPERTY SPOROS_KOKKOS_${name})
    if(NOT name MATCHES "^ENABLE_" OR NOT Kokkos_${name})
      set(Kokkos_${name} "${value}" CACHE INTERNAL "")
    endif()
  endforeach()
  set(Kokkos_SOURCE_DIR "${PROJECT_SOURCE_DIR}" CACHE INTERNAL "")
  set(Kokkos_BINARY_DIR "${PROJECT_BINARY_DIR}" CACHE INTERNAL "")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/KokkosConfigCommon.cmake" "${PROJECT_BINARY_DIR}" COPYONLY)
endfunction()

# kokkos_check([DEVICES ...] [OPTIONS ...] [TPLS ...] [ARCH ...] [RETURN_VALUE variable]) asks whether all are on, in any
# letter case. With no variable to take the answer, one that is off is an error.
function(kokkos_check)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "RETURN_VALUE" "DEVICES;OPTIONS;TPLS;ARCH")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "kokkos_check takes DEVICES, OPTIONS, TPLS, ARCH and RETURN_VALUE, but got "
                        "${arg_UNPARSED_ARGUMENTS}.")
  endif()
  set(missing "")
  foreach(group DEVICES OPTIONS TPLS ARCH)
    get_property(present GLOBAL PROPERTY SPOROS_KOKKOS_${group})
    string(TOUPPER "${arg_${group}}" wanted)
    list(REMOVE_ITEM wanted ${present} "")
    if(group STREQUAL "ARCH")
      list(TRANSFORM wanted PREPEND Kokkos_ARCH_)
    else()
      list(TRANSFORM wanted PREPEND Kokkos_ENABLE_)
    endif()
    list(APPEND missing ${wanted})
  endforeach()

  if(arg_RETURN_VALUE AND missing)
    set(${arg_RETURN_VALUE} FALSE PARENT_SCOPE)
  elseif(arg_RETURN_VALUE)
    set(${arg_RETURN_VALUE} TRUE PARENT_SCOPE)
  elseif(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "This project needs what is off in Sporos: ${missing}. Turn that on for this build.")
  endif()
endfunction()

# With Kokkos, this marks what the device compiler must build. Sporos reads that from what each target links.
function(kokkos_compilation)
endfunction()

get_property(_sporos_described GLOBAL PROPERTY SPOROS_KOKKOS_VARIABLES SET)
if(NOT _sporos_described)
  _sporos_describe_as_kokkos()
endif()
