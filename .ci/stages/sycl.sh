# SYCL, with Intel's DPC++ and its OpenCL runtime for CPUs.

install_dpcpp() { install_conda dpcpp dpcpp_linux-64=2025.3.2 intel-opencl-rt=2025.3.2 gxx_linux-64=13; }

# icpx takes its standard library from there.
gcc_folder() { dirname "$(gcc -print-libgcc-file-name)"; }

# Builds and runs the test files that match $2, and the solver, with sub-groups of $1.
test_sycl() (
  install_dpcpp
  local -r dpcpp="$toolchains/dpcpp" build="build/sycl$1"
  export OCL_ICD_VENDORS="$dpcpp/etc/OpenCL/vendors" LD_LIBRARY_PATH="$dpcpp/lib"
  cmake --preset sycl -B "$build" -DCMAKE_CXX_COMPILER="$dpcpp/bin/icpx" -DCMAKE_EXE_LINKER_FLAGS="-L$dpcpp/lib" \
    -DCMAKE_CXX_FLAGS="--gcc-install-dir=$(gcc_folder) -isystem $dpcpp/include -fp-model=precise" \
    -DSPOROS_SYCL_SUB_GROUP_SIZE="$1" -DSPOROS_TEST_FILTER="$2"
  cmake --build "$build" --parallel "$jobs" --target unit_tests cg
  ctest --test-dir "$build" --label-regex unit --parallel "$jobs" --timeout 600 --no-tests=error --output-on-failure
  ctest --test-dir "$build" --tests-regex '^cg\.gpu$' --no-tests=error --output-on-failure
)

# The tests that between them use every kernel, and every call of the vendor struct.
stage_sycl() {
  local -r kernels='copy/deep_copy|dispatch/(nested|reduce|scan)|numeric/atomic|policy/team'
  test_sycl 16 "^(backends/(sycl|waiting)|graph/graph|runtime/kernel_macros|$kernels)_test"
  lint_sycl
}

lint_sycl() {
  local -r dpcpp="$toolchains/dpcpp"
  local -ra flags=(-std=c++17 -Iinclude -Itests -DKOKKOS_ENABLE_SYCL -idirafter "$dpcpp/include" "${warnings[@]}")
  sources 'backends/sycl/*.hpp' | xargs -P "$jobs" -n 1 "$dpcpp/bin/icpx" --gcc-install-dir="$(gcc_folder)" \
    -fsycl -fsycl-device-only -fsyntax-only "${flags[@]}" -x c++ /dev/null -include
  clang-tidy-22 --quiet tests/backends/sycl_test.cpp -- "${flags[@]}" -DSYCL_LANGUAGE_VERSION=202012 \
    -Wno-deprecated-declarations # DPC++'s headers call what they deprecate
}

# Run by hand.
stage_sycl_all() {
  test_sycl 32 ''
  test_sycl 8 '^(dispatch/(nested|reduce|scan)|policy/team)_test'
  test_sycl 64 '^(dispatch/(nested|reduce|scan)|policy/team)_test'
}
