# One CASE of Sporos standing in for Kokkos, in the folder WORK. OPTIONS choose back ends, which give the space SPACE.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
foreach(name Kokkos_ROOT KOKKOS_ROOT Kokkos_DIR CMAKE_PREFIX_PATH)
  unset(ENV{${name}})
endforeach()
set(here ${CMAKE_CURRENT_LIST_DIR})
set(prefix ${WORK}/prefix)
set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -C ${TOOLS} --no-warn-unused-cli)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Runs the remaining arguments, which must print something that matches `pattern`.
function(expect pattern)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ECHO STDOUT OUTPUT_VARIABLE text ERROR_VARIABLE text)
  string(REGEX REPLACE "[ \n]+" " " line "${text}")
  if(NOT line MATCHES "${pattern}")
    message(FATAL_ERROR "Expected \"${pattern}\", but got:\n${text}")
  endif()
endfunction()

function(expect_program output)
  if(NOT "$ENV{SPOROS_TEST_BUILD_ONLY}")
    expect("^${SPACE} ${output} $" ${ARGN})
  endif()
endfunction()

# Installs Sporos with the given options, and then moves it to `prefix`.
function(install_sporos)
  run(${configure} -S ${SOURCE} -B sporos -DSPOROS_BUILD_TESTS=OFF -DSPOROS_BUILD_EXAMPLES=OFF -DKokkos_ENABLE_OPENMP=OFF
      -DCMAKE_CXX_FLAGS_RELEASE= ${ARGN})
  run(${CMAKE_COMMAND} --build sporos)
  run(${CMAKE_COMMAND} --install sporos --prefix ${WORK}/installed)
  file(RENAME ${WORK}/installed ${prefix})
endfunction()

function(build_project)
  foreach(pass 1 2)
    run(${configure} -S ${here}/kokkos_project -B build ${ARGN})
  endforeach()
  run(${CMAKE_COMMAND} --build build)
  expect_program(285 ${WORK}/build/program)
endfunction()

# Each search starts from a cache that holds only what CMake learned of the compiler.
function(expect_search pattern)
  expect("${pattern}" ${configure} -S ${here}/finder -B finder -UKokkos_* -UREQUEST -UCHECK -USYSTEM_PREFIX
         -ULATER_PREFIX -UCMAKE_PREFIX_PATH -USPOROS_KOKKOS_VERSION ${ARGN})
endfunction()

# What matters of an installed Kokkos.
function(install_other root)
  file(WRITE ${root}/include/Kokkos_Core.hpp "")
  file(WRITE ${root}/lib/cmake/Kokkos/KokkosConfig.cmake "set(Kokkos_WHO other)")
  file(WRITE ${root}/lib/cmake/Kokkos/KokkosConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()

function(test_tree)
  # A launcher such as ccache must see every file, whichever compiler gets it.
  file(WRITE ${WORK}/launcher "#!/bin/sh\necho \"$@\" >> '${WORK}/launched'\nexec \"$@\"\n")
  file(CHMOD ${WORK}/launcher PERMISSIONS OWNER_READ OWNER_EXECUTE)
  if(SPACE STREQUAL "Cuda")
    list(APPEND OPTIONS -DKokkos_ARCH_AMPERE80=ON)
  endif()
  build_project(-DWAY=tree -DSPOROS=${SOURCE} -DCMAKE_CXX_COMPILER_LAUNCHER=${WORK}/launcher -DKokkos_ARCH_NATIVE=ON
                ${OPTIONS})
  expect("=native[^\n]*square.cpp" ${CMAKE_COMMAND} -E cat launched)
endfunction()

function(test_fetched)
  build_project(-DWAY=fetched -DFETCHCONTENT_SOURCE_DIR_KOKKOS=${SOURCE} -DKokkos_ARCH_NATIVE=ON ${OPTIONS})
endfunction()

function(test_package)
  install_sporos(-DKokkos_ARCH_NATIVE=ON ${OPTIONS})
  build_project(-DWAY=package -DKokkos_ROOT=${prefix})
  foreach(way Kokkos_DIR=${prefix}/lib/cmake/Kokkos Kokkos_DIR=${prefix}/lib64/cmake/Kokkos CMAKE_PREFIX_PATH=${prefix})
    expect_search("Got Sporos: [^ ]+ [A-Z;]*SERIAL .NATIVE." -D${way})
  endforeach()
  expect_search("Got Sporos.* .ZEN3. .*-march=znver3.*KOKKOS_ARCH_AMD_ZEN3" -DKokkos_ROOT=${prefix} -DKokkos_ARCH_ZEN3=ON)
  run(${configure} -S ${here}/questions -B questions -DKokkos_ROOT=${prefix} -DKokkos_ENABLE_LIBQUADMATH=ON)
  expect("-DKOKKOS_ENABLE_SERIAL.*LIBQUADMATH.*=native" ${CMAKE_COMMAND} -E cat questions/options)

  run(${prefix}/bin/nvcc_wrapper -fsyntax-only ${here}/kokkos_project/main.cpp)
  set(wrapper ${CMAKE_COMMAND} -E env CUDACXX=echo ${prefix}/bin/nvcc_wrapper -arch=sm_80)
  expect("^-ccbin .* --x=cu -arch=sm_80 a.cpp -Xlinker b.o -o c.so $" ${wrapper} a.cpp b.o -o c.so)
  expect("^-ccbin .*lambda -arch=sm_80 b.o -Xlinker d.so.1 $" ${wrapper} b.o d.so.1)
endfunction()

function(test_versions)
  install_sporos()
  set(root -DKokkos_ROOT=${prefix})
  foreach(request 3.0 "4.7.02 EXACT" 3.4...<4 4.2...<5.0 "4.1 REQUIRED COMPONENTS separable_compilation")
    expect_search("Got Sporos: 4.7.2 " ${root} "-DREQUEST=${request}")
  endforeach()
  foreach(request "5.1.1 CONFIG REQUIRED" 5.0...5.9)
    expect_search("Got Sporos: 5.2.0 .*SPOROS_KOKKOS_VERSION=50200" ${root} "-DREQUEST=${request}")
  endforeach()
  foreach(request 6.0 2.0...<3)
    expect_search("Got no Sporos" ${root} "-DREQUEST=${request}")
  endforeach()
  expect_search("Got Sporos: 4.7.2 " ${root} -DREQUEST=5.0 -DSPOROS_KOKKOS_VERSION=40702)
  expect_search("Error.*SPOROS_KOKKOS_VERSION is 5.2, but must be" ${root} -DSPOROS_KOKKOS_VERSION=5.2)

  # An installation remembers its version, for a project that takes either.
  file(REMOVE_RECURSE ${prefix})
  install_sporos(-DSPOROS_KOKKOS_VERSION=50200)
  expect_search("Got Sporos: 5.2.0 " ${root} -DREQUEST=4.2)
  expect_search("Got Sporos: 4.7.2 .*SPOROS_KOKKOS_VERSION=40702" ${root} -DREQUEST=4.2...<5)
endfunction()

function(test_refusals)
  install_sporos()
  set(root -DKokkos_ROOT=${prefix})
  expect_search("answer=TRUE" ${root} -DKokkos_ARCH_SKX=ON "-DCHECK=DEVICES sErIaL ARCH skx RETURN_VALUE answer")
  expect_search("answer=FALSE" ${root} "-DCHECK=DEVICES Serial Cuda RETURN_VALUE answer")
  expect_search("Error.*Kokkos_ENABLE_CUDA, Kokkos_ENABLE_HWLOC" ${root} "-DCHECK=DEVICES Cuda TPLS hwloc")
  expect_search("Error.*Kokkos_ENABLE_SYCL is on, but .* does not compile SYCL" ${root} -DKokkos_ENABLE_SYCL=ON)
  expect_search("Error.*Kokkos::SharedSpace" ${root} -DKokkos_ENABLE_CUDA=ON -DKokkos_ENABLE_CUDA_UVM=ON)
  expect_search("Error.*Kokkos_ARCH_Z80 is on" ${root} -DKokkos_ARCH_Z80=ON)
  foreach(old Kokkos_ARCH_PASCAL60=ON "CMAKE_CUDA_ARCHITECTURES=60-real")
    expect_search("Error.*sm_70 .Volta. or newer, but .* sm_60" ${root} -DKokkos_ENABLE_CUDA=ON -D${old}
                  -DCMAKE_CUDA_COMPILER=/never/run/nvcc)
  endforeach()
  expect_search("Error.*a build is for one CPU" ${root} -DKokkos_ARCH_SKX=ON -DKokkos_ARCH_ZEN=ON)
endfunction()

function(test_architectures)
  install_sporos()
  set(root -DKokkos_ROOT=${prefix})
  expect_search("-march=skylake.*KOKKOS_ARCH_AVX2.*KOKKOS_ARCH_SKL" ${root} -DKokkos_ARCH_SKL=ON)
  expect_search("-march=armv8.4-a>.*KOKKOS_ARCH_ARMV84" ${root} -DKokkos_ARCH_ARMV84=ON)
  expect_search("-march=armv8.4-a.sve.*KOKKOS_ARCH_ARMV84_SVE" ${root} -DKokkos_ARCH_ARMV84_SVE=ON)
  expect_search("ignores Kokkos_ARCH_INTEL_PVC.*Got Sporos" ${root} -DKokkos_ARCH_INTEL_PVC=ON)

  # A stand-in for hipcc will do, since nothing is compiled for the GPU.
  file(WRITE ${WORK}/hipcc "#!/bin/sh\nexec c++ \"$@\"\n")
  file(CHMOD ${WORK}/hipcc PERMISSIONS OWNER_READ OWNER_EXECUTE)
  expect("--offload-arch=gfx942.*KOKKOS_ARCH_AMD_GFX942;KOKKOS_ARCH_AMD_GFX942_APU" ${configure} -S ${here}/finder -B apu
         ${root} -DCMAKE_CXX_COMPILER=${WORK}/hipcc -DKokkos_ENABLE_HIP=ON -DKokkos_ARCH_AMD_GFX942_APU=ON)
endfunction()

function(test_backends)
  # All that CMake knows of a back end is its backend.cmake. In a copy of the source tree, a mock replaces that of HPX.
  file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/LICENSE ${SOURCE}/backends ${SOURCE}/cmake ${SOURCE}/include
       DESTINATION ${WORK}/source)
  set(SOURCE ${WORK}/source)
  file(WRITE ${SOURCE}/backends/hpx/backend.cmake [[
    _sporos_declare_backend(hpx OPTION Kokkos_ENABLE_HPX HELP "A mock" KIND HOST KOKKOS_DEVICE HPX)
    function(_sporos_hpx_add)
      target_compile_options(Sporos::sporos INTERFACE -fmock)
      _sporos_flags_for_make(COMPILE -fmock LINK -lmock)
    endfunction()
  ]])
  install_sporos(-DKokkos_ENABLE_HPX=ON)
  expect("-DKOKKOS_ENABLE_HPX -fmock .*-lmock" ${CMAKE_COMMAND} -E cat ${prefix}/share/pkgconfig/sporos.pc)
  expect("-DKOKKOS_ENABLE_HPX -fmock .*-lmock" ${CMAKE_COMMAND} -E cat ${prefix}/share/sporos/Makefile.kokkos)

  # It is the installation's default, until a project asks for another host back end.
  set(root -DKokkos_ROOT=${prefix})
  expect_search("Got Sporos: [^ ]+ HPX;SERIAL .*-fmock.*KOKKOS_ENABLE_HPX" ${root})
  expect_search("Got Sporos: [^ ]+ SERIAL " ${root} -DKokkos_ENABLE_HPX=OFF)
  expect_search("Got Sporos: [^ ]+ THREADS;SERIAL .*KOKKOS_ENABLE_THREADS" ${root} -DKokkos_ENABLE_THREADS=ON)
  expect_search("Got Sporos: [^ ]+ HPX;THREADS;SERIAL " ${root} -DKokkos_ENABLE_PTHREAD=ON -DKokkos_ENABLE_HPX=ON)

  # In the source tree too, asking for Threads keeps OpenMP off.
  run(${configure} -S ${SOURCE} -B threads -DSPOROS_BUILD_TESTS=OFF -DSPOROS_BUILD_EXAMPLES=OFF -DKokkos_ENABLE_THREADS=ON)
  expect("Kokkos_DEVICES:INTERNAL=THREADS;SERIAL " ${CMAKE_COMMAND} -E cat threads/CMakeCache.txt)
endfunction()

# Only configures, and reads which compiler each file would get.
function(test_directories)
  set(project -S ${here}/odd_directories -DSPOROS=${SOURCE} ${OPTIONS})
  run(${configure} ${project} -B early -DWHEN=early)
  expect("cannot see all targets of [^ ]*late,.*Generating done" ${configure} ${project} -B late -DWHEN=late)
  set(early_targets top generated first first_inner second second_inner)
  set(late_targets top first first_inner second second_inner)
  foreach(when early late)
    foreach(target IN LISTS ${when}_targets)
      file(STRINGS ${WORK}/${when}/compile_commands.json command REGEX "\"command\":.*/${target}.dir/")
      if(NOT command MATCHES " -x (cu|hip) ")
        message(FATAL_ERROR "With Sporos added ${when}, ${target} did not go to the device compiler: ${command}")
      endif()
    endforeach()
  endforeach()
endfunction()

function(test_shared_prefix)
  # Alone in a prefix like /usr/local, Sporos waits to be asked for, and so does not hide a Kokkos in one like /usr.
  install_sporos()
  install_other(${WORK}/usr)
  expect_search("Got no Sporos: other" -DSYSTEM_PREFIX=${prefix} -DLATER_PREFIX=${WORK}/usr)
  expect_search("Got Sporos" -DSYSTEM_PREFIX=${prefix} -DKokkos_ROOT=${prefix})

  # Kokkos comes second, and leaves the signpost in lib64/ behind.
  install_other(${prefix})
  expect_search("Got no Sporos: other" -DKokkos_ROOT=${prefix} -DKokkos_DIR=${prefix}/lib64/cmake/Kokkos)
  expect_search("Got Sporos" -DKokkos_ROOT=${prefix}/share/cmake/Sporos)

  # Kokkos comes first.
  run(${CMAKE_COMMAND} --install sporos --prefix ${WORK}/usr)
  expect_search("Got no Sporos: other" -DKokkos_ROOT=${WORK}/usr)
  expect_search("Got Sporos" -DKokkos_ROOT=${WORK}/usr/share/cmake/Sporos)
endfunction()

function(test_pkg_config)
  install_sporos(${OPTIONS})
  set(ENV{PKG_CONFIG_PATH} ${prefix}/share/pkgconfig)
  foreach(query cflags libs variable=cxx)
    execute_process(COMMAND ${PKG_CONFIG} --${query} sporos OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ".*=" "" name ${query})
    separate_arguments(${name} UNIX_COMMAND "${answer}")
  endforeach()
  run(${cxx} -std=c++17 ${cflags} -c ${here}/project/main.cpp ${here}/project/solver/saxpy.cpp)
  run(${cxx} main.o saxpy.o ${libs} -o program)
  expect_program(1200000 ${WORK}/program)
endfunction()

function(test_makefile)
  install_sporos(${OPTIONS})
  run(${MAKE} -f ${here}/project/Makefile KOKKOS_PATH=${prefix}/share/sporos)
  expect_program(1200000 ${WORK}/program)

  # Only a GPU is a reason to overrule the Makefile's own compiler, or that of its MPI wrapper.
  unset(ENV{OMPI_CXX})
  foreach(compiler own mpicxx)
    file(WRITE ${WORK}/own.mk "CXX = ${compiler}\ninclude ${prefix}/share/sporos/Makefile.kokkos\n"
                              "all: ; @echo 'Got <$(CXX)$(OMPI_CXX)>'\n")
    if(SPACE MATCHES "^(Cuda|HIP)$")
      expect("Got <[^>]*(nvcc|hipcc|clang[^>]*)>" ${MAKE} -f own.mk)
    else()
      expect("Got <${compiler}>" ${MAKE} -f own.mk)
    endif()
  endforeach()
endfunction()

include(${here}/libraries.cmake)
include(${here}/optional_libraries.cmake)
cmake_language(CALL test_${CASE})
file(REMOVE_RECURSE ${WORK})
