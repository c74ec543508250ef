# CUDA with other compilers than the machine's nvcc.

# nvcc 12.9, as $toolchains/cu129.
install_nvcc_12_9() {
  install_conda cu129 cuda-version=12.9 cuda-{nvcc-tools,nvcc-impl,cudart-dev,cudart-static,cccl}=12.9 libcurand-dev
}

# The same toolkit as $toolchains/cuda, in the folders where NVIDIA puts it and clang looks for it.
install_cuda_for_clang() {
  install_nvcc_12_9
  mkdir -p "$toolchains/cuda/bin"
  ln -sfn ../cu129/targets/x86_64-linux/include "$toolchains/cuda/include"
  ln -sfn ../cu129/targets/x86_64-linux/lib "$toolchains/cuda/lib64"
  ln -sfn ../cu129/nvvm "$toolchains/cuda/nvvm"
  ln -sf ../../cu129/bin/{nvcc,ptxas,fatbinary,nvlink} "$toolchains/cuda/bin"
}

# Compiles and links, in build/$1, the test files that match $2, with further options. Runs what needs no GPU.
check_cuda_compiler() {
  configure_platform "$@" -DKokkos_ENABLE_CUDA=ON -DSPOROS_TEST_DEFAULT_SPACE_ONLY=ON
  build_platform "$1" unit_tests all_headers no_gpu
  test_platform "$1" --tests-regex '^program\.no_gpu'
}
declare -r cuda_compiler_tests='^dispatch/(nested|scan)_test'

# nvcc 12.0 with g++ 11, on the test files that match $1, with the flags $2.
check_nvcc_12_0() {
  install_conda cu120 cuda-version=12.0 cuda-{nvcc,cudart-dev,cudart-static,cccl}=12.0 gxx_linux-64=11
  local -r prefix="$toolchains/cu120"
  check_cuda_compiler nvcc_12_0 "$1" -DCMAKE_CUDA_COMPILER="$prefix/bin/nvcc" -DCMAKE_CUDA_ARCHITECTURES=70-real \
    -DCMAKE_CXX_COMPILER="$prefix/bin/x86_64-conda-linux-gnu-g++" -DCMAKE_BUILD_RPATH="$prefix/lib" -DCMAKE_CUDA_FLAGS="$2"
}
stage_nvcc_12_0() { check_nvcc_12_0 "$cuda_compiler_tests" ''; }
# This nvcc warns of `const Space space;`, which the library avoids, but many tests do not.
stage_nvcc_12_0_all() { check_nvcc_12_0 '' --diag-suppress=811; }

check_nvcc_12_9() {
  install_nvcc_12_9
  check_cuda_compiler nvcc_12_9 "$1" -DCMAKE_CUDA_COMPILER="$toolchains/cu129/bin/nvcc" -DCMAKE_CUDA_ARCHITECTURES=90-real
}
stage_nvcc_12_9() { check_nvcc_12_9 "$cuda_compiler_tests"; }
stage_nvcc_12_9_all() { check_nvcc_12_9 ''; }

check_clang_cuda() {
  install_debian clang-22 libomp-22-dev
  install_cuda_for_clang
  check_cuda_compiler clang_cuda "$1" -DCMAKE_{CXX,CUDA}_COMPILER=clang++-22 -DCUDAToolkit_ROOT="$toolchains/cuda" \
    -DCMAKE_CUDA_FLAGS=-Wno-unknown-cuda-version -DCMAKE_CUDA_ARCHITECTURES=80-real
}
stage_clang_cuda() { check_clang_cuda "$cuda_compiler_tests"; }
stage_clang_cuda_all() { check_clang_cuda ''; }
