# Reads backends/<name>/backend.cmake of every back end. The options, the target, the installed package, the Kokkos_*
# variables and the flags for make all follow from those fragments.
#
# A fragment calls _sporos_declare_backend, and may define these functions:
#   _sporos_<name>_options   declares further options, or a default other than OFF. Only the source tree calls it.
#   _sporos_<name>_check     refuses options that do not go together, whether the back end is on or off.
#   _sporos_<name>_add       gives Sporos::sporos its flags and libraries, and _sporos_flags_for_make the same.
cmake_policy(VERSION 3.25)

#   OPTION, HELP     the option that turns it on, and also the name of its macro, in capitals
#   ALWAYS_ON        the option is not read
#   OLD_OPTION       an earlier name of the option
#   KIND             HOST or DEVICE. A build has at most one DEVICE.
#   KOKKOS_DEVICE    its name in Kokkos_DEVICES, if Kokkos has such a back end
#   KOKKOS_OPTIONS, KOKKOS_TPLS   what it adds to Kokkos_OPTIONS and Kokkos_TPLS. Each TPL gets a target
#                    Kokkos::<name>, which links what the global property SPOROS_TPL_<name> lists.
#   MACRO_OPTIONS    the names after Kokkos_ENABLE_ of its options that define the macro KOKKOS_ENABLE_<name>
#   OWN_OPTIONS      its other options that an installed package remembers
function(_sporos_declare_backend name)
  set(single OPTION HELP OLD_OPTION KIND KOKKOS_DEVICE)
  set(lists KOKKOS_OPTIONS KOKKOS_TPLS MACRO_OPTIONS OWN_OPTIONS)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALWAYS_ON "${single}" "${lists}")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT arg_OPTION OR NOT arg_KIND MATCHES "^(HOST|DEVICE)$")
    message(FATAL_ERROR "The back end ${name} must give an OPTION, a KIND of HOST or DEVICE, and only the keywords "
                        "that ${CMAKE_CURRENT_FUNCTION_LIST_FILE} lists.")
  endif()
  foreach(field IN LISTS single lists ITEMS ALWAYS_ON)
    set_property(GLOBAL PROPERTY SPOROS_BACKEND_${name}_${field} "${arg_${field}}")
  endforeach()
  if(arg_ALWAYS_ON)
    set(arg_KIND ALWAYS_ON)
  endif()
  set_property(GLOBAL APPEND PROPERTY SPOROS_${arg_KIND}_BACKENDS ${name})
endfunction()

# The back ends of the given kinds, or else all, in the order of Kokkos_DEVICES.
function(_sporos_backends result)
  set(kinds ${ARGN})
  if(NOT kinds)
    set(kinds DEVICE HOST ALWAYS_ON)
  endif()
  set(found "")
  foreach(kind IN LISTS kinds)
    get_property(names GLOBAL PROPERTY SPOROS_${kind}_BACKENDS)
    list(APPEND found ${names})
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# One field of _sporos_declare_backend, over the back ends that the remaining arguments name.
function(_sporos_backend_field result field)
  set(all_values "")
  foreach(name IN LISTS ARGN)
    get_property(value GLOBAL PROPERTY SPOROS_BACKEND_${name}_${field})
    list(APPEND all_values ${value})
  endforeach()
  set(${result} "${all_values}" PARENT_SCOPE)
endfunction()

# As _sporos_backends, but only those that are on.
function(_sporos_enabled_backends result)
  _sporos_backends(candidates ${ARGN})
  set(found "")
  foreach(name IN LISTS candidates)
    _sporos_backend_field(option OPTION ${name})
    _sporos_backend_field(always_on ALWAYS_ON ${name})
    if(always_on OR ${option})
      list(APPEND found ${name})
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# Calls _sporos_<name>_<step> of each of the named back ends that has one.
function(_sporos_call_backends step)
  foreach(name IN LISTS ARGN)
    if(COMMAND _sporos_${name}_${step})
      cmake_language(CALL _sporos_${name}_${step})
    endif()
  endforeach()
endfunction()

# Turns on, in the caller's scope, each back end that is asked for by its old name.
function(_sporos_take_old_options)
  _sporos_backends(names)
  foreach(name IN LISTS names)
    _sporos_backend_field(option OPTION ${name})
    _sporos_backend_field(old_option OLD_OPTION ${name})
    if(${old_option})
      set(${option} ON PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# For the source tree.
function(_sporos_declare_backend_options)
  _sporos_backends(names DEVICE HOST)
  _sporos_call_backends(options ${names})
  foreach(name IN LISTS names)
    _sporos_backend_field(option OPTION ${name})
    _sporos_backend_field(help HELP ${name})
    option(${option} "${help}" OFF)
  endforeach()
endfunction()

# For an installed package, whose back ends are the remaining arguments. They are turned on in the caller's scope,
# unless the project turns them off or asks for another of their kind.
function(_sporos_default_backends)
  foreach(kind DEVICE HOST)
    _sporos_backends(candidates ${kind})
    _sporos_enabled_backends(asked_for ${kind})
    foreach(name IN LISTS candidates)
      _sporos_backend_field(option OPTION ${name})
      if(asked_for OR DEFINED ${option})
        continue()
      elseif(name IN_LIST ARGN)
        set(${option} ON PARENT_SCOPE)
      elseif(kind STREQUAL "DEVICE")
        set(${option} OFF PARENT_SCOPE) # a project may write if(${Kokkos_ENABLE_CUDA} AND ...)
      endif()
    endforeach()
  endforeach()
endfunction()

# For an installed package, in which the remaining arguments were on. They are turned on in the caller's scope, unless
# the project has set them, or they belong to a back end that is now off.
function(_sporos_default_options)
  _sporos_backends(disabled)
  _sporos_enabled_backends(enabled)
  list(REMOVE_ITEM disabled ${enabled})
  _sporos_backend_field(idle_options OWN_OPTIONS ${disabled})
  foreach(option IN LISTS ARGN)
    if(NOT DEFINED ${option} AND NOT option IN_LIST idle_options)
      set(${option} ON PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# For an installed package whose headers hold its configuration. In the caller's scope, the given back ends and options
# are turned on, and the other back ends and the rest of `all_options` are turned off.
function(_sporos_fix_options backends options all_options)
  _sporos_backends(all_backends DEVICE HOST)
  _sporos_backend_field(backend_options OPTION ${all_backends})
  _sporos_backend_field(wanted OPTION ${backends})
  list(APPEND wanted ${options})
  foreach(option IN LISTS backend_options all_options)
    if(option IN_LIST wanted)
      set(${option} ON PARENT_SCOPE)
      if(DEFINED ${option} AND NOT ${option})
        message(STATUS "Sporos turns ${option} on, as in its installed libraries")
      endif()
    elseif(${option})
      set(${option} OFF PARENT_SCOPE)
      message(WARNING "${option} is on, but this Sporos was installed without it, and with SPOROS_INSTALL_LIBRARIES, "
                      "which fixes its options. It is turned off.")
    endif()
  endforeach()
endfunction()

# Notes what Makefile.kokkos and sporos.pc need beyond the macros of Sporos::sporos: the COMPILER that must build
# kernels, and flags to COMPILE, to LINK, or for BOTH.
function(_sporos_flags_for_make)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" COMPILER "COMPILE;LINK;BOTH")
  foreach(use COMPILER COMPILE LINK BOTH)
    set_property(GLOBAL APPEND PROPERTY SPOROS_MAKE_${use} ${arg_${use}})
  endforeach()
endfunction()

function(_sporos_read_backends)
  get_property(is_read GLOBAL PROPERTY SPOROS_ALWAYS_ON_BACKENDS SET)
  if(NOT is_read)
    # The path is made literal, since a folder's name may hold what a pattern takes for wildcards.
    string(REGEX REPLACE "[[*?]" "[\\0]" folder "${Sporos_BACKENDS_DIR}")
    file(GLOB fragments "${folder}/*/backend.cmake")
    foreach(fragment IN LISTS fragments)
      include("${fragment}")
    endforeach()
  endif()
endfunction()

_sporos_read_backends()
_sporos_take_old_options()
