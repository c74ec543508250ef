# Other systems, processors and host compilers. docs/reference/platforms.md says what each stage shows.
#
# A stage runs a few test files, chosen for what differs there. The one of the same name with _all runs them all.

# Configures build/$1 with the test files that match $2, and further options. Nothing is optimised, as compiling takes
# most of the time. Debian's GoogleTest library suits only Debian's g++, so the build makes its own.
configure_platform() {
  install_debian googletest
  cmake -S . -B "build/$1" -DSPOROS_TEST_FILTER="$2" -DSPOROS_WARNINGS_AS_ERRORS=ON \
    -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DSPOROS_TEST_FLAGS=-O0 -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON -DFETCHCONTENT_SOURCE_DIR_GOOGLETEST=/usr/src/googletest "${@:3}"
}

# Builds the targets $2... in build/$1.
build_platform() { cmake --build "build/$1" --parallel "$jobs" --target "${@:2}" -- -k 0; }

# Runs the tests of build/$1 that the remaining options choose.
test_platform() {
  OMP_NUM_THREADS=3 ctest --test-dir "build/$1" --parallel "$jobs" --timeout 900 \
    --no-tests=error --output-on-failure "${@:2}"
}

# Runs a command with Wine's services up. Otherwise each test would start them, and wait for their end.
with_wine() (
  local -r compiler=x86_64-w64-mingw32-g++-posix
  export WINEPREFIX="$toolchains/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  WINEPATH="$(dirname "$($compiler -print-file-name=libstdc++-6.dll)");/usr/x86_64-w64-mingw32/lib"
  export WINEPATH
  mkdir -p "$WINEPREFIX"
  /usr/lib/wine/wineserver --persistent
  trap '/usr/lib/wine/wineserver --kill' EXIT
  /usr/lib/wine/wine64 wineboot > /dev/null 2>&1
  "$@"
)

# Serial, OpenMP and Threads on the test files that match $1, the solver, and a program of several DLLs.
check_windows() {
  install_debian g++-mingw-w64-x86-64-posix wine64
  configure_platform windows "$1" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix \
    -DCMAKE_CROSSCOMPILING_EMULATOR=/usr/lib/wine/wine64 -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_THREADS=ON
  build_platform windows unit_tests all_headers cg linked interpreter
  with_wine test_platform windows --label-regex unit
  with_wine test_platform windows --tests-regex '^cg\.|shared_libraries$|interpreter'
}
stage_windows() {
  check_windows '^(base/windows|backends/(openmp|threads)|dispatch/reduce|io/npy|policy/range|profile/profiler|runtime/initialize)_test'
}
stage_windows_all() { check_windows ''; }

# Builds and runs, in build/$1, the test files that match $2 with further options. Of the emulated GPU's several runs
# of each, one is enough here.
check_platform() {
  configure_platform "$@"
  build_platform "$1" unit_tests all_headers
  test_platform "$1" --label-regex unit --exclude-regex 'wave(16|64)|batched'
}

# qemu 7.2 itself crashes when the child of a fork starts a thread.
check_aarch64() {
  install_debian g++-aarch64-linux-gnu qemu-user
  local -rx GTEST_FILTER=-ThreadsPool.WorksInTheChildOfAFork
  check_platform "$@" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$PWD/.ci/qemu" -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_THREADS=ON
}
stage_aarch64() {
  check_aarch64 aarch64 '^(backends/(barrier|emulated|threads)|numeric/(atomic|half|simd))_test' \
    -DSPOROS_ENABLE_EMULATED_GPU=ON -DSPOROS_TEST_DEFAULT_SPACE_ONLY=ON
}
stage_aarch64_all() { check_aarch64 aarch64_all ''; }

# The same for another compiler. The emulated GPU has it read the GPU's kernels, and the tests of the host's back ends
# have it read theirs.
check_compiler() {
  check_platform "$@" -DSPOROS_ENABLE_EMULATED_GPU=ON -DSPOROS_TEST_DEFAULT_SPACE_ONLY=ON -DKokkos_ENABLE_THREADS=ON
}
declare -r compiler_tests='^(algorithms/sort_permutation|backends/host|dispatch/(reduce|scan)|io/matrix_market|policy/team|view/view)_test'

# g++ $1 from conda-forge, on the test files that match $2.
check_gcc() {
  install_conda "gcc$1" "gxx_impl_linux-64=$1"
  local -r prefix="$toolchains/gcc$1"
  check_compiler "gcc$1" "$2" -DCMAKE_CXX_COMPILER="$prefix/bin/x86_64-conda-linux-gnu-g++" \
    -DCMAKE_BUILD_RPATH="$prefix/lib" -DKokkos_ENABLE_OPENMP=ON
}
stage_gcc9() { check_gcc 9 "$compiler_tests"; }
stage_gcc9_all() { check_gcc 9 ''; }
stage_gcc16() { check_gcc 16 "$compiler_tests"; }
stage_gcc16_all() { check_gcc 16 ''; }

check_libcxx() {
  install_debian clang-22 libomp-22-dev
  unpack_debian libcxx22 libc++-22-dev libc++abi-22-dev
  local -r llvm="$toolchains/libcxx22/usr/lib/llvm-22"
  local -r include="-stdlib++-isystem $llvm/include/c++/v1"
  local -r link="-stdlib=libc++ -static-libstdc++ -L$llvm/lib"
  check_compiler libcxx "$1" -DCMAKE_CXX_COMPILER=clang++-22 -DKokkos_ENABLE_OPENMP=ON \
    -DCMAKE_CXX_FLAGS="$include $link -Wno-unused-command-line-argument"
}
stage_libcxx() { check_libcxx "$compiler_tests"; }
stage_libcxx_all() { check_libcxx ''; }

# conda-forge's icpx has no omp.h.
check_icpx() {
  install_dpcpp
  local -r prefix="$toolchains/dpcpp"
  check_compiler icpx "$1" -DCMAKE_CXX_COMPILER="$prefix/bin/icpx" -DCMAKE_BUILD_RPATH="$prefix/lib" \
    -DCMAKE_CXX_FLAGS="--gcc-install-dir=$(gcc_folder)" \
    -DCMAKE_{EXE,MODULE}_LINKER_FLAGS="-L$prefix/lib" -DKokkos_ENABLE_OPENMP=OFF
}
stage_icpx() { check_icpx "$compiler_tests"; }
stage_icpx_all() { check_icpx ''; }
