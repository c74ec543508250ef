# The CUDA back end in CMake. cmake/SporosBackends.cmake explains the parts, and cmake/SporosNvcc.cmake sets up nvcc.
_sporos_declare_backend(cuda OPTION Kokkos_ENABLE_CUDA HELP "Run on NVIDIA GPUs" KIND DEVICE
                        KOKKOS_DEVICE CUDA KOKKOS_OPTIONS CUDA_LAMBDA CUDA_CONSTEXPR KOKKOS_TPLS CUDA
                        MACRO_OPTIONS CUDA_RELOCATABLE_DEVICE_CODE OWN_OPTIONS SPOROS_ENABLE_CUBLAS)

function(_sporos_cuda_options)
  option(Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE "Let CUDA kernels call functions of other files" OFF)
  option(SPOROS_ENABLE_CUBLAS "Hand large dense products on Cuda to cuBLAS" OFF)
endfunction()

function(_sporos_cuda_check)
  if(Kokkos_ENABLE_CUDA AND Kokkos_ENABLE_CUDA_UVM)
    message(FATAL_ERROR "Kokkos_ENABLE_CUDA_UVM is on, but in Sporos the host cannot reach Cuda's default memory. "
                        "Turn it off, and put the Views that both sides touch in Kokkos::SharedSpace.")
  endif()
  if(SPOROS_ENABLE_CUBLAS AND NOT Kokkos_ENABLE_CUDA)
    message(FATAL_ERROR "SPOROS_ENABLE_CUBLAS is on, but Kokkos_ENABLE_CUDA is off. Turn on both, or neither.")
  endif()
endfunction()

function(_sporos_cuda_add)
  _sporos_add_nvcc("${Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE}")
  set(is_relaxed "$<NOT:$<BOOL:$<TARGET_PROPERTY:SPOROS_STRICT_CONSTEXPR>>>")
  target_compile_definitions(Sporos::sporos INTERFACE "$<${is_relaxed}:KOKKOS_ENABLE_CUDA_CONSTEXPR>")
  if(SPOROS_ENABLE_CUBLAS)
    target_compile_definitions(Sporos::sporos INTERFACE SPOROS_ENABLE_CUBLAS)
    target_link_libraries(Sporos::sporos INTERFACE CUDA::cublas)
    _sporos_flags_for_make(LINK -lcublas)
  endif()
endfunction()
