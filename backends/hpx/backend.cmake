# The HPX back end in CMake. HPX_DIR or HPX_ROOT says where HPX is. cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(hpx OPTION Kokkos_ENABLE_HPX HELP "Run on all CPU cores, with HPX's threads" KIND HOST
                        KOKKOS_DEVICE HPX KOKKOS_TPLS HPX)

function(_sporos_hpx_add)
  find_package(HPX 1.9 REQUIRED GLOBAL)
  foreach(gpu CUDA HIP)
    if(Kokkos_ENABLE_${gpu} AND NOT HPX_WITH_${gpu})
      message(FATAL_ERROR "Kokkos_ENABLE_HPX and Kokkos_ENABLE_${gpu} are on, but a GPU compiler cannot read the headers "
                          "of the HPX in ${HPX_PREFIX}. Build HPX with HPX_WITH_${gpu}, or choose another host back end.")
    endif()
  endforeach()
  target_link_libraries(Sporos::sporos INTERFACE HPX::hpx)
  set_property(GLOBAL PROPERTY SPOROS_TPL_HPX HPX::hpx)

  get_target_property(library HPXInternal::hpx_core LOCATION)
  cmake_path(GET library PARENT_PATH folder)
  _sporos_flags_for_make(COMPILE -isystem ${HPX_PREFIX}/include LINK -L${folder} -Wl,-rpath,${folder} -lhpx -lhpx_core)
endfunction()
