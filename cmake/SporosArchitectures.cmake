# What the Kokkos_ARCH_* options mean: flags for a CPU, an architecture for a GPU, and KOKKOS_ARCH_* macros.

# The names after Kokkos_ARCH_ that are on.
function(_sporos_named_architectures result)
  get_directory_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^Kokkos_ARCH_[A-Z0-9_]+$")
  list(TRANSFORM names REPLACE "^Kokkos_ARCH_" "")
  list(REMOVE_DUPLICATES names)
  _sporos_those_on(names Kokkos_ARCH_ ${names})
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Turns on, in the caller's scope, each of the given architectures unless the user named one of its kind.
function(_sporos_default_architectures)
  foreach(name IN LISTS ARGN)
    _sporos_describe_architecture(${name})
    _sporos_architecture_values(named ${kind})
    if(NOT named AND NOT DEFINED Kokkos_ARCH_${name})
      set(Kokkos_ARCH_${name} ON PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets `kind` (CPU, CUDA, HIP or SYCL), `values` (a CPU's flags or a GPU's architecture) and `macros` (besides its own
# name).
function(_sporos_describe_architecture name)
  set(cpus
      "NATIVE -march=native"
      "WSM -march=westmere"
      "SNB -march=sandybridge AVX"
      "HSW -march=haswell AVX2"
      "BDW -march=broadwell AVX2"
      "SKL -march=skylake AVX2"
      "KNC -mmic"
      "KNL -march=knl AVX512MIC"
      "SKX -march=skylake-avx512 AVX512XEON"
      "ICL -march=icelake-client AVX512XEON"
      "ICX -march=icelake-server AVX512XEON"
      "SPR -march=sapphirerapids AVX512XEON"
      "AMDAVX -march=bdver1 AVX"
      "ZEN -march=znver1 AMD_ZEN AVX2"
      "ZEN2 -march=znver2 AMD_ZEN2 AVX2"
      "ZEN3 -march=znver3 AMD_ZEN3 AVX2"
      "ZEN4 -march=znver4 AMD_ZEN4 AVX512XEON"
      "ZEN5 -march=znver5 AMD_ZEN5 AVX512XEON"
      "ARMV80 -march=armv8-a ARM_NEON"
      "ARMV81 -march=armv8.1-a ARM_NEON"
      "ARMV84 -march=armv8.4-a ARM_NEON"
      "ARMV84_SVE -march=armv8.4-a+sve ARM_NEON"
      "ARMV8_THUNDERX -mcpu=thunderx ARM_NEON"
      "ARMV8_THUNDERX2 -mcpu=thunderx2t99 ARM_NEON"
      "A64FX -mcpu=a64fx ARM_NEON"
      "ARMV9_GRACE -mcpu=neoverse-v2 ARM_NEON"
      "POWER7 -mcpu=power7"
      "POWER8 -mcpu=power8"
      "POWER9 -mcpu=power9"
      "RISCV_SG2042 -march=rv64gc"
      "RISCV_U74MC -march=rv64gc"
      "RISCV_RVA22V -march=rv64gcv_zba_zbb_zbs")
  set(macros "")
  if(cpus MATCHES "(^|;)${name} ([^ ;]+) ?([^;]*)")
    set(kind CPU)
    set(values ${CMAKE_MATCH_2})
    string(REPLACE " " ";" macros "${CMAKE_MATCH_3}")
    if(name STREQUAL "NATIVE" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ppc)")
      set(values -mcpu=native)
    endif()
  elseif(name MATCHES "^(KEPLER|MAXWELL|PASCAL|VOLTA|TURING|AMPERE|ADA|HOPPER|BLACKWELL|RUBIN)([0-9]+)$")
    set(kind CUDA)
    set(values ${CMAKE_MATCH_2})
    set(macros ${CMAKE_MATCH_1})
  elseif(name MATCHES "^(AMD_GFX|VEGA|NAVI)([0-9A-F]+)(_APU)?$")
    set(kind HIP)
    string(TOLOWER "gfx${CMAKE_MATCH_2}" values)
    set(macros AMD_GFX${CMAKE_MATCH_2})
    if(NOT CMAKE_MATCH_1 STREQUAL "AMD_GFX")
      list(APPEND macros ${CMAKE_MATCH_1})
    endif()
  elseif(name MATCHES "^INTEL_(GEN|GEN9|GEN11|GEN12LP|DG1|DG2|XEHP|PVC)$")
    set(kind SYCL)
    string(TOLOWER "${CMAKE_MATCH_1}" values)
    set(macros INTEL_GPU)
  else()
    message(FATAL_ERROR "Kokkos_ARCH_${name} is on, but Sporos builds for no such processor. Turn it off; "
                        "Kokkos_ARCH_NATIVE or CMAKE_CXX_FLAGS can describe any CPU.")
  endif()
  return(PROPAGATE kind values macros)
endfunction()

# What the options of one kind come to: the CPU's flags, or the architectures of CUDA, HIP or SYCL.
function(_sporos_architecture_values result wanted_kind)
  _sporos_named_architectures(names)
  set(found "")
  foreach(name IN LISTS names)
    _sporos_describe_architecture(${name})
    if(kind STREQUAL wanted_kind)
      list(APPEND found ${values})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# Kokkos's names for the GPUs of this build, however they were chosen.
function(_sporos_gpu_names result)
  set(nvidia VOLTA70 VOLTA72 TURING75 AMPERE80 AMPERE86 AMPERE87 ADA89 HOPPER90 BLACKWELL100 BLACKWELL103 RUBIN107
             BLACKWELL120)
  get_property(cuda GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES)
  get_property(hip GLOBAL PROPERTY SPOROS_HIP_ARCHITECTURES)
  string(REGEX MATCHALL "[0-9]+" cuda "${cuda}")
  string(REGEX MATCHALL "gfx[0-9a-f]+" hip "${hip}")
  string(TOUPPER "${hip}" hip)
  list(TRANSFORM hip PREPEND AMD_)
  list(JOIN cuda "|" cuda)
  list(FILTER nvidia INCLUDE REGEX "^[A-Z]+(${cuda}|none)$")
  set(${result} ${nvidia} ${hip} PARENT_SCOPE)
endfunction()

# Gives Sporos::sporos the CPU's flags and all the macros. The GPUs must have been chosen.
function(_sporos_add_architectures)
  _sporos_architecture_values(flags CPU)
  if(flags MATCHES ";")
    list(JOIN flags " and " flags)
    message(FATAL_ERROR "The Kokkos_ARCH_* options ask for ${flags}, but a build is for one CPU. Leave one on.")
  elseif(flags)
    set_property(GLOBAL PROPERTY SPOROS_CPU_FLAGS ${flags})
    target_compile_options(Sporos::sporos INTERFACE "$<$<COMPILE_LANGUAGE:CXX,CUDA,HIP>:${flags}>")
  endif()

  _sporos_named_architectures(names)
  _sporos_gpu_names(gpus)
  list(APPEND names ${gpus})
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    _sporos_describe_architecture(${name})
    # HIP on an NVIDIA GPU has that GPU's name among `gpus`, with CUDA off.
    if(NOT kind STREQUAL "CPU" AND NOT name IN_LIST gpus AND NOT Kokkos_ENABLE_${kind})
      message(STATUS "Sporos ignores Kokkos_ARCH_${name}, as Kokkos_ENABLE_${kind} is off")
      continue()
    endif()
    set_property(GLOBAL APPEND PROPERTY SPOROS_ARCHITECTURE_NAMES ${name})
    list(APPEND macros ${name})
    list(TRANSFORM macros PREPEND KOKKOS_ARCH_)
    target_compile_definitions(Sporos::sporos INTERFACE ${macros})
  endforeach()

  get_property(nvidia_gpus GLOBAL PROPERTY SPOROS_CUDA_ARCHITECTURES)
  if(nvidia_gpus MATCHES "[0-9]+")
    target_compile_definitions(Sporos::sporos INTERFACE KOKKOS_IMPL_ARCH_NVIDIA_GPU=${CMAKE_MATCH_0})
  endif()
  get_property(amd_gpus GLOBAL PROPERTY SPOROS_HIP_ARCHITECTURES)
  if(amd_gpus MATCHES "gfx[0-9a-f]+")
    target_compile_definitions(Sporos::sporos INTERFACE "KOKKOS_ARCH_AMD_GPU=\"${CMAKE_MATCH_0}\"")
  endif()
endfunction()
