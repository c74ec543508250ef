# The install rules and the CPack archive. The result is relocatable and holds nothing compiled.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A folder of their own keeps include/ and backends/ side by side, and our Kokkos_*.hpp off the default include path.
set(sporos_header_root ${CMAKE_INSTALL_INCLUDEDIR}/sporos-${PROJECT_VERSION_MAJOR})
set(sporos_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/Sporos)

configure_package_config_file(cmake/SporosConfig.cmake.in package/SporosConfig.cmake
                              INSTALL_DESTINATION ${sporos_package_dir} PATH_VARS sporos_header_root)
write_basic_package_version_file(package/SporosConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include backends DESTINATION ${sporos_header_root})
install(FILES ${PROJECT_BINARY_DIR}/package/SporosConfig.cmake ${PROJECT_BINARY_DIR}/package/SporosConfigVersion.cmake
              cmake/SporosTarget.cmake cmake/SporosLanguage.cmake cmake/SporosDeviceSources.cmake
        DESTINATION ${sporos_package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sporos)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME sporos-${PROJECT_VERSION})
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")
  include(CPack)
endif()
