# The Kokkos_ENABLE_* options: which of them Sporos refuses, and which become macros.

# Each defines the KOKKOS_ENABLE_* macro of its name. Kokkos's other options have nothing to switch here.
set_property(GLOBAL PROPERTY SPOROS_MACRO_OPTIONS
             AGGRESSIVE_VECTORIZATION DEBUG DEBUG_BOUNDS_CHECK DEBUG_DUALVIEW_MODIFY_CHECK DEPRECATED_CODE_4
             DEPRECATED_CODE_5 CUDA_RELOCATABLE_DEVICE_CODE HIP_RELOCATABLE_DEVICE_CODE TUNING)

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
  _sporos_those_on(lacking Kokkos_ENABLE_ THREADS PTHREAD HPX SYCL OPENACC OPENMPTARGET)
  foreach(name IN LISTS lacking)
    message(FATAL_ERROR "Kokkos_ENABLE_${name} is on, but Sporos has no such back end. Turn it off, and choose among "
                        "Kokkos_ENABLE_OPENMP, Kokkos_ENABLE_CUDA and Kokkos_ENABLE_HIP.")
  endforeach()
  if(Kokkos_ENABLE_CUDA AND Kokkos_ENABLE_CUDA_UVM)
    message(FATAL_ERROR "Kokkos_ENABLE_CUDA_UVM is on, but in Sporos the host cannot reach Cuda's default memory. "
                        "Turn it off, and put the Views that both sides touch in Kokkos::SharedSpace.")
  endif()
  if(SPOROS_ENABLE_CUBLAS AND NOT Kokkos_ENABLE_CUDA)
    message(FATAL_ERROR "SPOROS_ENABLE_CUBLAS is on, but Kokkos_ENABLE_CUDA is off. Turn on both, or neither.")
  endif()

  _sporos_those_on(gpus "" Kokkos_ENABLE_CUDA Kokkos_ENABLE_HIP SPOROS_ENABLE_EMULATED_GPU)
  if(gpus MATCHES ";")
    list(JOIN gpus " and " gpus)
    message(FATAL_ERROR "Sporos drives one kind of GPU at a time, but ${gpus} are on. Leave one on.")
  endif()
endfunction()

# The macro options that are on, less those of a back end that is off.
function(_sporos_macro_options result)
  get_property(options GLOBAL PROPERTY SPOROS_MACRO_OPTIONS)
  foreach(gpu CUDA HIP)
    if(NOT Kokkos_ENABLE_${gpu})
      list(FILTER options EXCLUDE REGEX "^${gpu}_")
    endif()
  endforeach()
  _sporos_those_on(options Kokkos_ENABLE_ ${options})
  set(${result} "${options}" PARENT_SCOPE)
endfunction()
