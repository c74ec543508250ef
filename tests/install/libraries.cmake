# The cases of as_kokkos.cmake for SPOROS_INSTALL_LIBRARIES.

# Compiles with no more than the one -I, and the flags that the host compiler needs for threads.
function(compile_by_hand)
  run(${COMPILE} -std=c++17 -I${prefix}/include ${ARGN} -L${prefix}/lib -Wl,-rpath,${prefix}/lib -lkokkoscontainers
      -lkokkosalgorithms -lkokkossimd -lkokkoscore -pthread -ldl)
endfunction()

function(test_static_libraries)
  install_sporos(-DSPOROS_INSTALL_LIBRARIES=ON -DKokkos_ENABLE_DEBUG=ON -DCMAKE_CXX_STANDARD=20 ${OPTIONS})
  compile_by_hand(${here}/libraries/declared.cpp -o declared)
  expect("^started stopped $" ${WORK}/declared)

  # A script reads the configuration, with no -I, and takes the standard from the end of a line.
  expect("define KOKKOS_ENABLE_CXX20 (#|$)" ${COMPILE} -dM -E ${prefix}/include/KokkosCore_config.h)
  run(${COMPILE} -std=c++17 -I${prefix}/include -fsyntax-only -Werror ${here}/libraries/options.cpp)

  # The package cannot disagree with that header.
  expect_search("Kokkos_ENABLE_CUDA is on, but .* turned off.*Got Sporos.*KOKKOS_ENABLE_DEBUG" -DKokkos_ROOT=${prefix}
                -DKokkos_ENABLE_CUDA=ON -DKokkos_ENABLE_DEBUG=OFF)

  # It may replace itself, but not Kokkos.
  run(${CMAKE_COMMAND} --install sporos --prefix ${prefix})
  install_other(${WORK}/usr)
  expect("would overwrite the Kokkos of" ${CMAKE_COMMAND} --install sporos --prefix ${WORK}/usr)
  if(EXISTS ${WORK}/usr/include/sporos OR EXISTS ${WORK}/usr/share)
    message(FATAL_ERROR "The refusal came after files were written.")
  endif()
endfunction()

function(test_shared_libraries)
  install_sporos(-DSPOROS_INSTALL_LIBRARIES=ON -DBUILD_SHARED_LIBS=ON ${OPTIONS})

  # The library starts the runtime, and a plug-in that hides all its symbols still finds it running.
  file(WRITE ${WORK}/exports "{ global: plugin_space; local: *; };")
  compile_by_hand(-shared -fPIC -Wl,--version-script=exports ${here}/libraries/plugin.cpp -o plugin.so)
  compile_by_hand(${here}/libraries/declared.cpp -o declared)
  expect("^started ${SPACE} stopped $" ${WORK}/declared ${WORK}/plugin.so)

  expect_search("Got Sporos.*libkokkoscore" -DKokkos_ROOT=${prefix})
  expect("-lkokkoscore" ${CMAKE_COMMAND} -E cat ${prefix}/share/pkgconfig/sporos.pc)
endfunction()
