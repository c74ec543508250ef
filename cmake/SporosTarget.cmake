# Defines Sporos::sporos, for the source tree and for an installed package alike, from Sporos_INCLUDE_DIR and the
# back ends, which SporosBackends.cmake has read. The target is imported even in the source tree, so a project may export
# libraries that link it.
cmake_policy(VERSION 3.25)

include(${CMAKE_CURRENT_LIST_DIR}/SporosOptions.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosArchitectures.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosLanguage.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosNvcc.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosDirectories.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosDeviceFlags.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosDeviceSources.cmake)

# Given as libraries, these reach a program through a static library's private links, which under old policies link
# options do not.
function(_sporos_link_with language)
  foreach(flag IN LISTS ARGN)
    target_link_libraries(Sporos::sporos INTERFACE "$<$<LINK_LANGUAGE:${language}>:${flag}>")
  endforeach()
endfunction()

function(_sporos_add_hwloc)
  find_path(SPOROS_HWLOC_INCLUDE_DIR hwloc.h REQUIRED HINTS ${HWLOC_ROOT} ENV HWLOC_ROOT PATH_SUFFIXES include)
  find_library(SPOROS_HWLOC_LIBRARY hwloc REQUIRED HINTS ${HWLOC_ROOT} ENV HWLOC_ROOT PATH_SUFFIXES lib)
  target_compile_definitions(Sporos::sporos INTERFACE KOKKOS_ENABLE_HWLOC)
  target_include_directories(Sporos::sporos INTERFACE "${SPOROS_HWLOC_INCLUDE_DIR}")
  target_link_libraries(Sporos::sporos INTERFACE "${SPOROS_HWLOC_LIBRARY}")
  cmake_path(GET SPOROS_HWLOC_LIBRARY PARENT_PATH folder)
  _sporos_flags_for_make(COMPILE -I${SPOROS_HWLOC_INCLUDE_DIR} LINK -L${folder} -lhwloc)
endfunction()

# Some systems keep the C interface in a library of its own, and others in the BLAS.
function(_sporos_add_cblas)
  set(hints HINTS ${CBLAS_ROOT} ENV CBLAS_ROOT)
  find_path(SPOROS_CBLAS_INCLUDE_DIR cblas.h REQUIRED ${hints} PATH_SUFFIXES include openblas include/openblas)
  find_library(SPOROS_CBLAS_LIBRARY NAMES openblas cblas blas NAMES_PER_DIR REQUIRED ${hints} PATH_SUFFIXES lib)
  target_compile_definitions(Sporos::sporos INTERFACE SPOROS_ENABLE_CBLAS)
  target_include_directories(Sporos::sporos INTERFACE "${SPOROS_CBLAS_INCLUDE_DIR}")
  target_link_libraries(Sporos::sporos INTERFACE "${SPOROS_CBLAS_LIBRARY}")
  cmake_path(GET SPOROS_CBLAS_LIBRARY PARENT_PATH folder)
  cmake_path(GET SPOROS_CBLAS_LIBRARY FILENAME library)
  _sporos_flags_for_make(COMPILE -I${SPOROS_CBLAS_INCLUDE_DIR} LINK -L${folder} -l:${library})
endfunction()

function(_sporos_define_target)
  _sporos_check_options()
  _sporos_default_architectures(${Sporos_DEFAULT_ARCHITECTURES})
  _sporos_forget_shared_language()
  find_package(Threads REQUIRED)
  add_library(Sporos::sporos INTERFACE IMPORTED GLOBAL)
  target_include_directories(Sporos::sporos INTERFACE "${Sporos_INCLUDE_DIR}")
  target_compile_features(Sporos::sporos INTERFACE cxx_std_17)
  target_link_libraries(Sporos::sporos INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
  _sporos_flags_for_make(BOTH -pthread LINK ${dl_flags})

  # The host back ends look for their libraries before a device back end enables its language.
  _sporos_enabled_backends(backends ALWAYS_ON HOST DEVICE)
  _sporos_backend_field(macros OPTION ${backends})
  string(TOUPPER "${macros}" macros)
  target_compile_definitions(Sporos::sporos INTERFACE ${macros})
  _sporos_call_backends(add ${backends})

  if(Kokkos_ENABLE_HWLOC)
    _sporos_add_hwloc()
  endif()
  if(SPOROS_ENABLE_CBLAS)
    _sporos_add_cblas()
  endif()
  if(SPOROS_CHECKED)
    target_compile_definitions(Sporos::sporos INTERFACE SPOROS_CHECKED)
  endif()

  _sporos_add_architectures()
  _sporos_macro_options(options)
  list(TRANSFORM options PREPEND KOKKOS_ENABLE_)
  target_compile_definitions(Sporos::sporos INTERFACE ${options})
endfunction()

if(NOT TARGET Sporos::sporos)
  _sporos_define_target()
endif()
_sporos_watch_imported_targets()
