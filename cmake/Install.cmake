# The install rules and the CPack archive. The result is relocatable and, by default, holds nothing compiled.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(sporos_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/Sporos)
set(sporos_library_dir ${CMAKE_INSTALL_LIBDIR})
set(sporos_runtime "")
set(sporos_is_fixed OFF)
if(SPOROS_INSTALL_LIBRARIES)
  set(sporos_is_fixed ON)
  add_subdirectory(cmake/libraries) # first, so that it can refuse a prefix before any file is written
  set(sporos_include_dir ${CMAKE_INSTALL_INCLUDEDIR})
  set(sporos_backends_dir ${sporos_include_dir}/sporos/backends)
  if(BUILD_SHARED_LIBS)
    set(sporos_runtime ${CMAKE_SHARED_LIBRARY_PREFIX}kokkoscore${CMAKE_SHARED_LIBRARY_SUFFIX})
  endif()
else()
  # A folder of their own keeps include/ and backends/ side by side, and our Kokkos_*.hpp off the default include path.
  set(sporos_header_root ${CMAKE_INSTALL_INCLUDEDIR}/sporos-${PROJECT_VERSION_MAJOR})
  install(DIRECTORY include backends DESTINATION ${sporos_header_root})
  set(sporos_include_dir ${sporos_header_root}/include)
  set(sporos_backends_dir ${sporos_header_root}/backends)
endif()

# The options that are on, and the folders of their libraries, become the defaults of the installed package.
_sporos_enabled_backends(sporos_backends DEVICE HOST)
_sporos_backend_field(sporos_own_options OWN_OPTIONS ${sporos_backends})
_sporos_backend_field(sporos_all_options MACRO_OPTIONS ${sporos_backends})
get_property(sporos_macro_options GLOBAL PROPERTY SPOROS_MACRO_OPTIONS)
list(PREPEND sporos_all_options ${sporos_macro_options})
list(TRANSFORM sporos_all_options PREPEND Kokkos_ENABLE_)
list(APPEND sporos_all_options ${sporos_own_options} Kokkos_ENABLE_HWLOC Kokkos_ENABLE_LIBQUADMATH SPOROS_CHECKED
     SPOROS_ENABLE_CBLAS SPOROS_ENABLE_HDF5 SPOROS_ENABLE_ARCHIVES)
_sporos_those_on(sporos_options "" ${sporos_all_options})
_sporos_named_architectures(sporos_architectures)
get_property(sporos_set_library_folders GLOBAL PROPERTY SPOROS_SET_LIBRARY_FOLDERS)
get_property(sporos_kokkos_version GLOBAL PROPERTY SPOROS_CHOSEN_KOKKOS_VERSION)
configure_package_config_file(cmake/SporosConfig.cmake.in package/SporosConfig.cmake
                              INSTALL_DESTINATION ${sporos_package_dir}
                              PATH_VARS sporos_include_dir sporos_backends_dir sporos_library_dir)
write_basic_package_version_file(package/SporosConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
configure_file(cmake/KokkosConfigVersion.cmake.in package/KokkosConfigVersion.cmake @ONLY)
file(GLOB sporos_modules cmake/Sporos*.cmake)

install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${sporos_package_dir})
install(FILES ${sporos_modules} cmake/KokkosConfig.cmake cmake/KokkosConfigCommon.cmake DESTINATION ${sporos_package_dir})

# find_package(Kokkos) does not search that folder. So small forwarding files, the "signposts", stand where it does.
cmake_path(ABSOLUTE_PATH sporos_package_dir BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE signpost_to_package)
cmake_path(RELATIVE_PATH signpost_to_package BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/lib/cmake/Kokkos")
foreach(name KokkosConfig KokkosConfigVersion install)
  configure_file(cmake/signpost/${name}.cmake.in signpost/${name}.cmake @ONLY)
endforeach()
install(SCRIPT ${PROJECT_BINARY_DIR}/signpost/install.cmake)

include(cmake/FlagsForMake.cmake)
sporos_install_flags(sporos.pc ${CMAKE_INSTALL_DATADIR}/pkgconfig ${sporos_include_dir} "${sporos_runtime}")
sporos_install_flags(Makefile.kokkos ${CMAKE_INSTALL_DATADIR}/sporos ${sporos_include_dir} "${sporos_runtime}")
install(FILES include/sporos/sporos_gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/sporos)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sporos)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT SPOROS_INSTALL_LIBRARIES)
    set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
  endif()
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME sporos-${PROJECT_VERSION})
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")
  include(CPack)
endif()
