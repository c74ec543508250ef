# The HPX back end. Each unit test runs twice: with Sporos starting the runtime, and inside the program's hpx_main.

# HPX 1.9 uses a class that Asio 1.33 removed.
install_hpx() { install_conda hpx hpx=1.9.0 'asio<1.33'; }

# Builds and runs the test files that match $1, and the solver.
test_hpx() {
  install_hpx
  cmake -S . -B build/hpx -DCMAKE_BUILD_TYPE=Release -DSPOROS_WARNINGS_AS_ERRORS=ON -DKokkos_ENABLE_HPX=ON \
    -DHPX_ROOT="$toolchains/hpx" -DSPOROS_TEST_DEFAULT_SPACE_ONLY=ON -DSPOROS_TEST_FLAGS=-O1 -DSPOROS_TEST_FILTER="$1"
  cmake --build build/hpx --parallel "$jobs" --target unit_tests cg
  KOKKOS_NUM_THREADS=4 ctest --test-dir build/hpx --label-regex unit --timeout 300 --no-tests=error --output-on-failure
  ctest --test-dir build/hpx --tests-regex '^cg\.' --timeout 300 --no-tests=error --output-on-failure
}

# The other stages have no HPX, so they read nothing of its headers.
stage_hpx() {
  test_hpx '^(backends|dispatch|tasks)/|team_test|unique_token|initialize_test|events_test'
  local -ra flags=(-std=c++17 -Iinclude -Itests -DKOKKOS_ENABLE_HPX -isystem "$toolchains/hpx/include" "${warnings[@]}")
  sources 'backends/hpx/*.hpp' | xargs -P "$jobs" -n 1 g++ -fsyntax-only "${flags[@]}" -x c++ /dev/null -include

  # This HPX is configured for g++, and one builtin must be taken out for clang to read it.
  mkdir -p build/hpx/for_clang/hpx/config
  grep -v BUILTIN_INTEGER_PACK "$toolchains/hpx/include/hpx/config/defines.hpp" > build/hpx/for_clang/hpx/config/defines.hpp
  clang-tidy-22 --quiet examples/saxpy.cpp -- -isystem build/hpx/for_clang "${flags[@]}"
}

# Run by hand.
stage_hpx_all() { test_hpx ''; }
