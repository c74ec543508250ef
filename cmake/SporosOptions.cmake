# The Kokkos_ENABLE_* options: which of them Sporos refuses, and which become macros.

# Each defines the KOKKOS_ENABLE_* macro of its name. The back ends add their own. Kokkos's other options have nothing
# to switch here.
set_property(GLOBAL PROPERTY SPOROS_MACRO_OPTIONS
             AGGRESSIVE_VECTORIZATION DEBUG DEBUG_BOUNDS_CHECK DEBUG_DUALVIEW_MODIFY_CHECK DEPRECATED_CODE_4
             DEPRECATED_CODE_5 TUNING)

# These are always true of Sporos. Cabana reads the last as saying that a layout may be given through Impl::ViewOffset.
set_property(GLOBAL PROPERTY SPOROS_FIXED_OPTIONS COMPLEX_ALIGN IMPL_MDSPAN IMPL_VIEW_LEGACY)

# Those of the remaining arguments for which the variable `prefix`<argument> is on.
function(_sporos_those_on result prefix)
  set(found "")
  foreach(name IN LISTS ARGN)
    if(${prefix}${name})
      list(APPEND found ${name})
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(_sporos_check_options)
  _sporos_backends(backends)
  _sporos_call_backends(check ${backends})
  if(DEFINED Kokkos_ENABLE_COMPLEX_ALIGN AND NOT Kokkos_ENABLE_COMPLEX_ALIGN)
    message(WARNING "Kokkos_ENABLE_COMPLEX_ALIGN is off, but Sporos always aligns Kokkos::complex to its size. An array "
                    "of std::complex that is read as Kokkos::complex must be aligned so too.")
  endif()

  _sporos_enabled_backends(devices DEVICE)
  _sporos_backend_field(gpus OPTION ${devices})
  if(gpus MATCHES ";")
    list(JOIN gpus " and " gpus)
    message(FATAL_ERROR "Sporos drives one kind of GPU at a time, but ${gpus} are on. Leave one on.")
  endif()
endfunction()

# The macro options that are on, less those of a back end that is off.
function(_sporos_macro_options result)
  get_property(options GLOBAL PROPERTY SPOROS_MACRO_OPTIONS)
  _sporos_enabled_backends(backends)
  _sporos_backend_field(backend_options MACRO_OPTIONS ${backends})
  _sporos_those_on(options Kokkos_ENABLE_ ${options} ${backend_options})
  set(${result} "${options}" PARENT_SCOPE)
endfunction()
