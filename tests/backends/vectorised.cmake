# Compiles vectorised.cpp for x86-64 with AVX2, and fails unless each kernel has a packed instruction. Nothing is run.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_LIST_DIR}/../support/assembly.cmake)

# Packing neighbouring statements is off, so that only a vectorised loop can pass.
set(assembly ${WORK}/vectorised.s)
compile_to_assembly(${CMAKE_CURRENT_LIST_DIR}/vectorised.cpp ${assembly} -O3 -mavx2 -fno-tree-slp-vectorize)
foreach(kernel Line Rows Columns SixDimensions Tagged Stencil Restricted Lanes)
  expect_instruction(${assembly} "run_subrange.*[0-9]${kernel}" "vmulpd.*ymm")
endforeach()
foreach(kernel Integers Total)
  expect_instruction(${assembly} "run_subrange.*[0-9]${kernel}" "vpaddq.*ymm")
endforeach()
