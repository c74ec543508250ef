# What the CMake fragments of the directive back ends share.
include_guard(GLOBAL)

# The NVIDIA architectures that the Kokkos_ARCH_* options name, such as 90. With none, kernels run on the host.
function(_sporos_directive_architectures result option)
  _sporos_architecture_values(nvidia CUDA)
  _sporos_architecture_values(amd HIP)
  _sporos_architecture_values(intel SYCL)
  if(amd OR intel)
    message(FATAL_ERROR "With ${option}, Sporos offloads only to NVIDIA GPUs. Use Kokkos_ENABLE_HIP for AMD's, and "
                        "Kokkos_ENABLE_SYCL for Intel's.")
  endif()
  foreach(architecture IN LISTS nvidia)
    if(architecture LESS 70)
      message(FATAL_ERROR "With ${option}, Sporos needs a GPU whose lanes can wait for each other: Volta or later.")
    endif()
  endforeach()
  if(NOT nvidia)
    message(STATUS "No Kokkos_ARCH_* option names a GPU, so with ${option} kernels run on the host")
  endif()
  set_property(GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES ${nvidia})
  set(${result} "${nvidia}" PARENT_SCOPE)
endfunction()
