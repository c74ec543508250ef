# Writes sporos.pc and Makefile.kokkos: the back ends and options of this build, as a compiler and its flags.

# Fills in the template `<name>.in` of this folder, and installs it to `destination`. `runtime` is the shared library
# that programs must link, if there is one.
function(sporos_install_flags name destination include_dir runtime)
  install(FILES ${PROJECT_BINARY_DIR}/${name} DESTINATION ${destination})
  set(pc_to_prefix "${CMAKE_INSTALL_PREFIX}")
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH pc_to_prefix BASE_DIRECTORY "${destination}")
  cmake_path(ABSOLUTE_PATH include_dir BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH include_dir BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE pc_headers)
  set(pc_runtime "")
  if(runtime)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE folder)
    set(pc_runtime "-L\${sporos_prefix}/${folder} -Wl,-rpath,\${sporos_prefix}/${folder} -lkokkoscore")
  endif()

  get_target_property(cflags Sporos::sporos INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER cflags EXCLUDE REGEX "^\\$<|\"")
  list(TRANSFORM cflags PREPEND -D)
  _sporos_architecture_values(cpu CPU)
  foreach(use COMPILER COMPILE LINK BOTH)
    get_property(${use} GLOBAL PROPERTY SPOROS_MAKE_${use})
  endforeach()

  set(pc_gpu_compiler "${COMPILER}")
  set(pc_compiler "${COMPILER}")
  if(NOT pc_compiler)
    set(pc_compiler ${CMAKE_CXX_COMPILER})
  endif()
  string(JOIN " " pc_cflags ${BOTH} ${cflags} ${COMPILE} ${cpu})
  string(JOIN " " pc_libs ${BOTH} ${pc_runtime} ${LINK})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.in ${PROJECT_BINARY_DIR}/${name} @ONLY)
endfunction()
