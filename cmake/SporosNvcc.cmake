# Sets up nvcc, or clang in its place, for the CUDA back end and for HIP on NVIDIA GPUs.

# Matches an architecture before sm_70, the first in which the threads of a warp are scheduled independently.
set(_sporos_before_sm_70 "^[1-6][0-9](-|$)")

# Stops if one of the remaining arguments is too old. `source` says where they came from.
function(_sporos_require_sm_70 source)
  set(old ${ARGN})
  list(FILTER old INCLUDE REGEX "${_sporos_before_sm_70}")
  list(TRANSFORM old REPLACE "-.*" "")
  if(old)
    list(JOIN old ", sm_" old)
    message(FATAL_ERROR "Sporos needs an NVIDIA GPU of sm_70 (Volta) or newer, but ${source} sm_${old}. Choose newer "
                        "ones only, as with -DKokkos_ARCH_VOLTA70=ON or -DCMAKE_CUDA_ARCHITECTURES=70.")
  endif()
endfunction()

# For an nvcc that CMake's CUDA language does not drive.
function(_sporos_nvcc_target_flags result)
  get_property(architectures GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES)
  get_property(separable GLOBAL PROPERTY SPOROS_CUDA_SEPARABLE)
  set(flags "")
  foreach(architecture IN LISTS architectures)
    if(architecture MATCHES "^[0-9]+[a-z]?")
      list(APPEND flags "-gencode=arch=compute_${CMAKE_MATCH_0},code=sm_${CMAKE_MATCH_0}"
                        "-gencode=arch=compute_${CMAKE_MATCH_0},code=compute_${CMAKE_MATCH_0}")
    else()
      list(APPEND flags -arch=${architecture})
    endif()
  endforeach()
  if(separable)
    list(APPEND flags -rdc=true)
  endif()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# This machine's GPUs, less any that are too old beside newer ones. With none, the oldest that will do: its code comes
# with PTX, which the driver compiles for any newer GPU.
function(_sporos_default_cuda_architectures result)
  if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
    set(found ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
    list(FILTER found EXCLUDE REGEX "${_sporos_before_sm_70}")
    if(NOT found)
      unset(CMAKE_CUDA_ARCHITECTURES CACHE) # nvcc's default, which a second run would take for the user's choice
      _sporos_require_sm_70("this machine has only" ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
    endif()
  elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
    set(found 70)
  else()
    set(found 75)
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(_sporos_enable_cuda)
  if(CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
    file(STRINGS "${CMAKE_CXX_COMPILER}" ours REGEX "With Sporos")
    if(NOT ours)
      message(FATAL_ERROR "CMAKE_CXX_COMPILER is ${CMAKE_CXX_COMPILER}, but Sporos hands files to nvcc by itself. "
                          "Name the host compiler instead, in a new build folder.")
    endif()
  endif()
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(CMAKE_CUDA_COMPILER nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH
                 PATHS /usr/local/cuda PATH_SUFFIXES bin DOC "CUDA compiler")
    if(NOT CMAKE_CUDA_COMPILER)
      message(FATAL_ERROR "Sporos found no nvcc. Put it on the PATH, or pass -DCMAKE_CUDA_COMPILER=/path/to/nvcc.")
    endif()
  endif()
  if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX})
    set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}" CACHE FILEPATH "The compiler that nvcc runs on host code")
  endif()

  # These are checked before nvcc runs, which from CUDA 13 on would refuse them less clearly.
  _sporos_architecture_values(named CUDA)
  _sporos_require_sm_70("a Kokkos_ARCH_* option asks for" ${named})
  _sporos_take_named_gpus(CUDA)
  set(chosen "${CMAKE_CUDA_ARCHITECTURES}")
  if(chosen STREQUAL "")
    set(chosen "$ENV{CUDAARCHS}")
  endif()
  _sporos_require_sm_70("CMAKE_CUDA_ARCHITECTURES (or CUDAARCHS) holds" ${chosen})

  _sporos_enable_everywhere(CUDA)
  if(chosen MATCHES "^(native|all|all-major)$")
    string(MAKE_C_IDENTIFIER "CMAKE_CUDA_ARCHITECTURES_${chosen}" expansion)
    string(TOUPPER ${expansion} expansion)
    # For `all`, CMake's list is that of the toolkits it knows, while nvcc goes by its own.
    if(chosen STREQUAL "native" OR CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
      _sporos_require_sm_70("CMAKE_CUDA_ARCHITECTURES=${chosen} includes" ${${expansion}})
    endif()
  elseif(chosen STREQUAL "")
    _sporos_default_cuda_architectures(chosen)
    set(CMAKE_CUDA_ARCHITECTURES "${chosen}" CACHE STRING "CUDA architectures" FORCE)
    message(STATUS "Sporos builds for CUDA architecture ${chosen}; CMAKE_CUDA_ARCHITECTURES chooses others")
  endif()
  set_property(GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
endfunction()

function(_sporos_add_nvcc_flags)
  set_property(GLOBAL PROPERTY SPOROS_USES_NVCC TRUE)
  set(relaxed "$<NOT:$<BOOL:$<TARGET_PROPERTY:SPOROS_STRICT_CONSTEXPR>>>")
  # Warning 20012 is of KOKKOS_INLINE_FUNCTION on a defaulted function, which is harmless.
  target_compile_options(Sporos::sporos INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:--diag-suppress=20012>")
  target_compile_options(Sporos::sporos INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>"
                         "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,${relaxed}>:--expt-relaxed-constexpr>")
  _sporos_nvcc_target_flags(targets)
  _sporos_flags_for_make(COMPILER ${CMAKE_CUDA_COMPILER} BOTH -forward-unknown-to-host-compiler ${targets}
                         COMPILE --x=cu --extended-lambda --expt-relaxed-constexpr)
endfunction()

# clang needs no flag for lambdas or constexpr functions, and CMake gives it the rest. A Makefile must be told.
function(_sporos_add_cuda_clang_flags)
  get_property(architectures GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES)
  string(REGEX MATCHALL "[0-9]+[a-z]?" targets "${architectures}")
  list(TRANSFORM targets PREPEND --offload-arch=sm_)
  _sporos_flags_for_make(COMPILER ${CMAKE_CUDA_COMPILER}
                         COMPILE -xcuda --cuda-path=${CMAKE_CUDA_COMPILER_LIBRARY_ROOT} ${targets}
                         LINK -L${CUDAToolkit_LIBRARY_DIR} -lcudart)
endfunction()

# `relocatable` says whether kernels may call functions of other files.
function(_sporos_add_nvcc relocatable)
  set_property(GLOBAL PROPERTY SPOROS_CUDA_SEPARABLE "${relocatable}")
  _sporos_enable_cuda()
  _sporos_compile_users_as(CUDA)
  find_package(CUDAToolkit REQUIRED)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    _sporos_add_cuda_clang_flags()
  else()
    _sporos_add_nvcc_flags()
  endif()

  # Files that the host compiler builds need the runtime too. A shared one serves all libraries of a program.
  string(TOUPPER "${CMAKE_CUDA_RUNTIME_LIBRARY}" runtime)
  set(library CUDA::cudart)
  if(runtime STREQUAL "STATIC")
    set(library CUDA::cudart_static)
  endif()
  target_link_libraries(Sporos::sporos INTERFACE ${library})
  set_property(GLOBAL PROPERTY SPOROS_TPL_CUDA ${library} $<TARGET_NAME_IF_EXISTS:CUDA::cuda_driver>)
endfunction()
