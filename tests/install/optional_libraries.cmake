# The case of as_kokkos.cmake for the options that link a library. Nothing is compiled, so empty files stand for those.

function(test_optional_libraries)
  unset(ENV{HDF5_ROOT})
  unset(ENV{ARCHIVE_ROOT})
  foreach(root first second)
    foreach(file include/hdf5.h include/archive.h lib/libhdf5.a lib/libarchive.a)
      file(WRITE ${WORK}/${root}/${file} "")
    endforeach()
  endforeach()
  install_sporos(-DSPOROS_ENABLE_HDF5=ON -DHDF5_ROOT=${WORK}/first -DSPOROS_ENABLE_ARCHIVES=ON -DARCHIVE_ROOT=${WORK}/first)
  foreach(file pkgconfig/sporos.pc sporos/Makefile.kokkos)
    expect("-DSPOROS_ENABLE_HDF5 -DSPOROS_ENABLE_ARCHIVES .*/first/include .*/first/lib -lhdf5 .*/first/lib -larchive"
           ${CMAKE_COMMAND} -E cat ${prefix}/share/${file})
  endforeach()

  # A project gets the libraries that Sporos was installed with, unless it names others or turns them off.
  set(fresh -USPOROS_* -UHDF5_ROOT -UCMAKE_FIND_ROOT_PATH* -DKokkos_ROOT=${prefix})
  expect_search("SPOROS_ENABLE_HDF5;SPOROS_ENABLE_ARCHIVES .*/first/lib/libhdf5.a;.*/first/lib/libarchive.a" ${fresh})
  expect_search("/second/lib/libhdf5.a;.*/first/lib/libarchive.a" ${fresh} -DHDF5_ROOT=${WORK}/second)
  expect_search("SERIAL;SPOROS_ENABLE_ARCHIVES " ${fresh} -DSPOROS_ENABLE_HDF5=OFF)

  # These keep the search from every library of the system.
  set(nowhere ${fresh} -DCMAKE_FIND_ROOT_PATH=${WORK}/nowhere)
  expect_search("Error.*SPOROS_ENABLE_HDF5 is on, but Sporos found no hdf5.h.*libhdf5-dev.*HDF5_ROOT" ${nowhere}
                -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY)
  expect_search("Error.*SPOROS_ENABLE_ARCHIVES is on, but Sporos found no libarchive.*libarchive-dev.*ARCHIVE_ROOT"
                ${nowhere} -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DSPOROS_ENABLE_HDF5=OFF)
endfunction()
