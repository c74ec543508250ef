# SPOROS_INSTALL_LIBRARIES: an installation in the shape of Kokkos's, for builds that name its files. The headers are in
# include/, KokkosCore_config.h holds the options, and lib/ has libkokkoscore and its like.

function(sporos_add_libraries)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET default)
  add_library(sporos_kokkoscore core.cpp)
  target_link_libraries(sporos_kokkoscore PRIVATE Sporos::sporos)
  set_target_properties(sporos_kokkoscore PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(sporos_kokkoscore PRIVATE SPOROS_DEFINE_RUNTIME)
  endif()
  foreach(name kokkoscontainers kokkosalgorithms kokkossimd)
    add_library(sporos_${name} empty.cpp)
  endforeach()

  foreach(name kokkoscore kokkoscontainers kokkosalgorithms kokkossimd)
    # The loader must not take one of Kokkos's for it, nor one of another release of Sporos.
    set_target_properties(sporos_${name} PROPERTIES OUTPUT_NAME ${name} INSTALL_RPATH_USE_LINK_PATH ON
                                                    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    install(TARGETS sporos_${name})
  endforeach()
endfunction()

function(sporos_write_config_header)
  get_target_property(macros Sporos::sporos INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER macros EXCLUDE REGEX "^\\$<")
  list(APPEND macros KOKKOS_ENABLE_COMPLEX_ALIGN KOKKOS_ENABLE_IMPL_MDSPAN KOKKOS_ENABLE_LIBDL)
  # With no value: pykokkos takes the last two characters of this definition for the standard.
  list(APPEND macros KOKKOS_ENABLE_CXX${Kokkos_CXX_STANDARD}=)
  if(BUILD_SHARED_LIBS)
    list(APPEND macros SPOROS_EXTERN_RUNTIME)
  endif()

  # The command line may give the same macros.
  set(definitions "")
  foreach(macro IN LISTS macros)
    string(REGEX MATCH "^([^=]+)=([^=]*)" ignored "${macro}=1")
    string(STRIP "${CMAKE_MATCH_1} ${CMAKE_MATCH_2}" definition)
    string(APPEND definitions "#ifndef ${CMAKE_MATCH_1}\n#define ${definition}\n#endif\n")
  endforeach()
  configure_file(KokkosCore_config.h.in include/KokkosCore_config.h @ONLY)
endfunction()

# Writes the copy of a header that is installed in its place.
function(sporos_rewrite_header path old new)
  set(source "${Sporos_INCLUDE_DIR}/${path}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)
  string(REPLACE "${old}" "${new}" text "${text}")
  file(CONFIGURE OUTPUT include/${path} CONTENT "@text@" @ONLY)
endfunction()

file(CONFIGURE OUTPUT refuse_kokkos.cmake @ONLY CONTENT [[
  include("@PROJECT_SOURCE_DIR@/cmake/SporosPrefix.cmake")
  _sporos_holds_kokkos(taken "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  if(taken)
    message(FATAL_ERROR "SPOROS_INSTALL_LIBRARIES would overwrite the Kokkos of ${taken}. Choose another prefix.")
  endif()
]])
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/refuse_kokkos.cmake)

get_property(Kokkos_CXX_STANDARD GLOBAL PROPERTY SPOROS_KOKKOS_CXX_STANDARD)
if(NOT Kokkos_CXX_STANDARD)
  message(FATAL_ERROR "SPOROS_INSTALL_LIBRARIES installs Sporos as Kokkos, but this project has found a real Kokkos.")
endif()
sporos_add_libraries()
sporos_write_config_header()
# The standard in KokkosCore_config.h is for scripts to read. The headers go by the compiler's.
sporos_rewrite_header(sporos/base/config.hpp "#pragma once\n"
                      "#pragma once\n\n#include <KokkosCore_config.h>\n#undef KOKKOS_ENABLE_CXX${Kokkos_CXX_STANDARD}\n")
sporos_rewrite_header(sporos/backend_list.hpp "../../backends/" "backends/")

install(DIRECTORY "${Sporos_INCLUDE_DIR}/" TYPE INCLUDE
        REGEX "/(KokkosCore_config.h|sporos/base/config.hpp|sporos/backend_list.hpp)$" EXCLUDE)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/backends DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sporos)
