# OpenACC with g++ 12, and OpenMP target with clang 19. Kernels are compiled for the GPU, and run on the host.

# The tests of the patterns, the copies and the primitives, which are all that these back ends have of their own.
# The random numbers show whether g++ has -fno-ipa-pta.
declare -r directive_tests='^(algorithms/random|backends/(barrier|directives)|copy/deep_copy|dispatch/(nested|reduce|scan)|numeric/atomic|policy/(md_range|team)|space/space)_test'

declare -r libomp19="$toolchains/libomp19/usr/lib/llvm-19/lib"

# Configures build/$1 with the test files that match $2, and further options for CMake.
configure_directives() {
  cmake -S . -B "build/$1" -DCMAKE_BUILD_TYPE=Release -DSPOROS_WARNINGS_AS_ERRORS=ON -DKokkos_ARCH_HOPPER90=ON \
    -DKokkos_ENABLE_OPENMP=OFF -DSPOROS_TEST_DEFAULT_SPACE_ONLY=ON -DSPOROS_TEST_FILTER="$2" "${@:3}"
}

# Builds the unit tests, the example cg and the targets after $1 in build/$1, and runs the tests and cg.
test_directives() {
  cmake --build "build/$1" --parallel "$jobs" --target unit_tests cg same_names "${@:2}"
  ctest --test-dir "build/$1" --label-regex unit --timeout 300 --no-tests=error --output-on-failure
  ctest --test-dir "build/$1" --tests-regex '^(cg\.|program\.same_names)' --timeout 300 --no-tests=error --output-on-failure
}

configure_openacc() {
  install_debian g++-12 gcc-12-offload-nvptx
  configure_directives "$@" -DCMAKE_CXX_COMPILER=g++-12 -DKokkos_ENABLE_OPENACC=ON
}

# Installing this OpenMP runtime would remove that of clang 22, so it is unpacked, and clang is told where.
configure_openmp_target() {
  install_debian clang-19 clang-tools-19 lld-19 llvm-19
  unpack_debian libomp19 libomp-19-dev libomp5-19
  install_cuda_for_clang
  local -r lib="$libomp19"
  local -ra flags=(--cuda-path="$toolchains/cuda" --libomptarget-nvptx-bc-path="$lib" -idirafter "$lib/clang/19/include"
    -Wno-unknown-cuda-version -Wno-unused-command-line-argument)
  configure_directives "$@" -DCMAKE_CXX_COMPILER=clang++-19 -DKokkos_ENABLE_OPENMPTARGET=ON \
    -DCMAKE_CXX_FLAGS="${flags[*]}" -DCMAKE_EXE_LINKER_FLAGS="-L$lib"
}

stage_openacc() {
  configure_openacc openacc "$directive_tests"
  test_directives openacc
  configure_openacc openacc_threads '^(backends/directives|policy/team)_test' -DSPOROS_OPENACC_TEAM_THREADS=ON
  cmake --build build/openacc_threads --parallel "$jobs" --target unit_tests
  ctest --test-dir build/openacc_threads --label-regex unit --timeout 300 --no-tests=error --output-on-failure
}

stage_openmp_target() {
  configure_openmp_target openmp_target "$directive_tests"
  LD_LIBRARY_PATH="$libomp19" test_directives openmp_target
}

# Run by hand: every unit test and every example.
stage_openacc_all() {
  configure_openacc openacc ''
  test_directives openacc examples
  ctest --test-dir build/openacc --label-regex example --timeout 300 --no-tests=error --output-on-failure
}
stage_openmp_target_all() {
  configure_openmp_target openmp_target ''
  LD_LIBRARY_PATH="$libomp19" test_directives openmp_target examples
  LD_LIBRARY_PATH="$libomp19" ctest --test-dir build/openmp_target --label-regex example --timeout 300 --no-tests=error --output-on-failure
}
