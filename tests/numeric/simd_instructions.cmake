# Compiles simd_instructions.cpp to assembly, and fails unless each function has the packed instruction it should.
#
#   cmake -DCOMPILER=g++ -DINCLUDE=include -DWORK=build/simd [-DFLAGS="..."] [-DTARGET=...] -P simd_instructions.cmake
#
# TARGET is a list of sse2, avx2, avx512 and neon. By default it is all of those that COMPILER, given FLAGS, builds for.
# Nothing is run, so the processor need not have the instructions, and a cross compiler will do.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_LIST_DIR}/../support/assembly.cmake)

separate_arguments(FLAGS UNIX_COMMAND "${FLAGS}")

# Each expectation is function=pattern.
set(sse2_flags -march=x86-64)
set(sse2_expected multiply=mulpd divide_floats=divps add_integers=paddd sqrt=sqrtpd select=cmp.*pd)

set(avx2_flags -mavx2 -mfma)
set(avx2_expected
    multiply=vmulpd.*ymm divide_floats=vdivps.*ymm add_integers=vpaddd.*ymm sqrt=vsqrtpd.*ymm select=vcmp.*pd.*ymm
    floor=vroundpd.*ymm fma=vfmadd.*pd.*ymm masked_load=vmaskmovpd.*ymm gather=vgatherdpd.*ymm)

set(avx512_flags -mavx512f -mfma)
set(avx512_expected
    multiply=vmulpd.*zmm divide_floats=vdivps.*zmm add_integers=vpaddd.*zmm sqrt=vsqrtpd.*zmm select=vcmp.*pd.*zmm
    floor=vrndscalepd.*zmm fma=vfmadd.*pd.*zmm masked_load=vmovupd.*zmm.*%k gather=vgatherdpd.*zmm)

set(neon_expected
    multiply=fmul.*2d divide_floats=fdiv.*4s add_integers=add.*4s sqrt=fsqrt.*2d select=fcmgt.*2d floor=frintm.*2d
    fma=fmla.*2d)

set(targets ${TARGET})
if(NOT targets)
  execute_process(COMMAND ${COMPILER} ${FLAGS} -dumpmachine OUTPUT_VARIABLE machine OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(machine MATCHES "^x86_64")
    set(targets sse2 avx2 avx512)
  elseif(machine MATCHES "^(aarch64|arm64)")
    set(targets neon)
  else()
    message(FATAL_ERROR "${COMPILER} builds for \"${machine}\", but this test knows only x86-64 and AArch64.")
  endif()
endif()

foreach(target IN LISTS targets)
  if(NOT DEFINED ${target}_expected)
    message(FATAL_ERROR "TARGET names \"${target}\": choose from sse2, avx2, avx512 and neon.")
  endif()

  # With the compiler's own vectoriser off, packed instructions can come only from the simd types.
  set(assembly ${WORK}/${target}.s)
  compile_to_assembly(${CMAKE_CURRENT_LIST_DIR}/simd_instructions.cpp ${assembly}
                      -O2 -fno-tree-vectorize -fno-tree-slp-vectorize ${${target}_flags} ${FLAGS})
  foreach(expectation IN LISTS ${target}_expected)
    string(REGEX MATCH "^([a-z_]+)=(.*)" unused "${expectation}")
    expect_instruction(${assembly} "^_?sporos_${CMAKE_MATCH_1}:" "${CMAKE_MATCH_2}")
  endforeach()
endforeach()
