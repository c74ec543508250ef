# Defines Sporos::sporos, for the source tree and for an installed package alike, from Sporos_INCLUDE_DIR and the
# back ends, which SporosBackends.cmake has read. The target is imported even in the source tree, so a project may export
# libraries that link it.
cmake_policy(VERSION 3.25)

include(${CMAKE_CURRENT_LIST_DIR}/SporosOptions.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosKokkosVersion.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosArchitectures.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosOptionalLibraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosLanguage.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosNvcc.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosDirectories.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosDeviceFlags.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SporosDeviceSources.cmake)

# Adds the remaining arguments as link flags for `language`. They are given as libraries, since under old policies link
# options do not reach a program through a static library's private links.
function(_sporos_link_with language)
  foreach(flag IN LISTS ARGN)
    target_link_libraries(Sporos::sporos INTERFACE "$<$<LINK_LANGUAGE:${language}>:${flag}>")
  endforeach()
endfunction()

# Adds flags of the C++ compiler, to COMPILE, to LINK or for BOTH, to Sporos::sporos and to the flags for make.
function(_sporos_compiler_flags)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "COMPILE;LINK;BOTH")
  foreach(flag IN LISTS arg_BOTH arg_COMPILE)
    target_compile_options(Sporos::sporos INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${flag}>")
  endforeach()
  _sporos_link_with(CXX ${arg_BOTH} ${arg_LINK})
  _sporos_flags_for_make(${ARGN})
endfunction()

function(_sporos_define_target)
  _sporos_check_options()
  _sporos_default_architectures(${Sporos_DEFAULT_ARCHITECTURES})
  _sporos_forget_shared_language()
  find_package(Threads REQUIRED)
  add_library(Sporos::sporos INTERFACE IMPORTED GLOBAL)
  target_include_directories(Sporos::sporos INTERFACE "${Sporos_INCLUDE_DIR}")
  target_compile_features(Sporos::sporos INTERFACE cxx_std_17)
  target_link_libraries(Sporos::sporos INTERFACE ${Sporos_RUNTIME_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
  set_property(GLOBAL PROPERTY SPOROS_TPL_LIBDL ${CMAKE_DL_LIBS})
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
  _sporos_flags_for_make(BOTH -pthread LINK ${dl_flags})

  # The host back ends look for their libraries before a device back end enables its language.
  _sporos_enabled_backends(backends ALWAYS_ON HOST DEVICE)
  _sporos_backend_field(macros OPTION ${backends})
  string(TOUPPER "${macros}" macros)
  target_compile_definitions(Sporos::sporos INTERFACE ${macros})
  _sporos_call_backends(add ${backends})

  _sporos_add_optional_libraries()
  if(SPOROS_CHECKED)
    target_compile_definitions(Sporos::sporos INTERFACE SPOROS_CHECKED)
  endif()
  # The files of a GPU build go to nvcc or hipcc, for which CMake precompiles nothing.
  get_property(device_language GLOBAL PROPERTY SPOROS_DEVICE_LANGUAGE)
  if(SPOROS_PRECOMPILE_HEADERS AND NOT device_language)
    target_precompile_headers(Sporos::sporos INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:<Kokkos_Core.hpp$<ANGLE-R>>")
  endif()
  _sporos_add_kokkos_version()

  _sporos_add_architectures()
  _sporos_macro_options(options)
  list(TRANSFORM options PREPEND KOKKOS_ENABLE_)
  target_compile_definitions(Sporos::sporos INTERFACE ${options})
endfunction()

if(NOT TARGET Sporos::sporos)
  _sporos_define_target()
endif()
_sporos_watch_imported_targets()
