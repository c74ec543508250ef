# Finds the optional libraries whose options are on, and gives them to Sporos::sporos and to the flags for make.

# Links the library `name`, and defines the macro of its `option`. The cache variables SPOROS_<name>_INCLUDE_DIR and
# _LIBRARY hold what was found. The search looks under <name>_ROOT before the folders that an installation remembers.
#
#   HEADER, NAMES   the header, and the names that the library may have
#   FOLDERS         those below include/ or lib/ that they may be in
#   DEBIAN          the package that has them
function(_sporos_add_library name option)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;DEBIAN" "NAMES;FOLDERS")
  set(hints HINTS ${${name}_ROOT} ENV ${name}_ROOT)
  list(TRANSFORM arg_FOLDERS PREPEND include/ OUTPUT_VARIABLE include_folders)
  find_path(SPOROS_${name}_INCLUDE_DIR ${arg_HEADER} ${hints} ${Sporos_DEFAULT_${name}_FOLDERS}
            PATH_SUFFIXES include ${arg_FOLDERS} ${include_folders})
  find_library(SPOROS_${name}_LIBRARY NAMES ${arg_NAMES} NAMES_PER_DIR ${hints} ${Sporos_DEFAULT_${name}_FOLDERS}
               PATH_SUFFIXES lib ${arg_FOLDERS})
  set(include_dir "${SPOROS_${name}_INCLUDE_DIR}")
  set(library "${SPOROS_${name}_LIBRARY}")
  if(NOT include_dir OR NOT library)
    list(JOIN arg_NAMES " or lib" missing)
    set(missing "lib${missing}")
    if(NOT include_dir)
      set(missing ${arg_HEADER})
    endif()
    message(FATAL_ERROR "${option} is on, but Sporos found no ${missing}. Install the library (on Debian, ${arg_DEBIAN}), "
                        "name its prefix with -D${name}_ROOT=..., or pass -D${option}=OFF.")
  endif()

  string(TOUPPER ${option} macro)
  target_compile_definitions(Sporos::sporos INTERFACE ${macro})
  target_include_directories(Sporos::sporos INTERFACE "${include_dir}")
  target_link_libraries(Sporos::sporos INTERFACE "${library}")

  cmake_path(GET library PARENT_PATH folder)
  cmake_path(GET library FILENAME file)
  string(REGEX REPLACE "^:lib(.+)\\.(a|so|dylib)$" "\\1" link_name ":${file}") # any other name is given whole
  _sporos_flags_for_make(COMPILE -I${include_dir} LINK -L${folder} -l${link_name})
  set_property(GLOBAL APPEND_STRING PROPERTY SPOROS_SET_LIBRARY_FOLDERS
               "set(Sporos_DEFAULT_${name}_FOLDERS [[${include_dir}]] [[${folder}]])\n")
endfunction()

# It comes with GCC, whose own folders the compiler searches.
function(_sporos_add_quadmath)
  target_compile_definitions(Sporos::sporos INTERFACE KOKKOS_ENABLE_LIBQUADMATH)
  target_link_libraries(Sporos::sporos INTERFACE quadmath)
  set_property(GLOBAL PROPERTY SPOROS_TPL_LIBQUADMATH quadmath)
  _sporos_flags_for_make(LINK -lquadmath)
endfunction()

function(_sporos_add_optional_libraries)
  if(Kokkos_ENABLE_HWLOC)
    _sporos_add_library(HWLOC Kokkos_ENABLE_HWLOC HEADER hwloc.h NAMES hwloc DEBIAN libhwloc-dev)
    set_property(GLOBAL PROPERTY SPOROS_TPL_HWLOC "${SPOROS_HWLOC_LIBRARY}")
  endif()
  if(Kokkos_ENABLE_LIBQUADMATH)
    _sporos_add_quadmath()
  endif()
  if(SPOROS_ENABLE_CBLAS) # Some systems keep the C interface in a library of its own, and others in the BLAS.
    _sporos_add_library(CBLAS SPOROS_ENABLE_CBLAS HEADER cblas.h NAMES openblas cblas blas FOLDERS openblas
                        DEBIAN libopenblas-dev)
  endif()
  if(SPOROS_ENABLE_HDF5) # CMake's FindHDF5 needs the language C, which a project may not have enabled.
    _sporos_add_library(HDF5 SPOROS_ENABLE_HDF5 HEADER hdf5.h NAMES hdf5 FOLDERS hdf5/serial DEBIAN libhdf5-dev)
  endif()
  if(SPOROS_ENABLE_ARCHIVES)
    _sporos_add_library(ARCHIVE SPOROS_ENABLE_ARCHIVES HEADER archive.h NAMES archive DEBIAN libarchive-dev)
  endif()
endfunction()
