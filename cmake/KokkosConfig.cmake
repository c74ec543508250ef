# What find_package(Kokkos) reads in a Sporos installation.
include("${CMAKE_CURRENT_LIST_DIR}/SporosConfig.cmake")
if(NOT TARGET Sporos::sporos)
  set(Kokkos_FOUND FALSE)
  set(Kokkos_NOT_FOUND_MESSAGE "${Sporos_NOT_FOUND_MESSAGE}")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/SporosAsKokkos.cmake")
_sporos_stand_in_for_package()
_sporos_report_unmet_version()

# Kokkos's components choose how its compiler is launched, which needs no choosing here.
foreach(_sporos_component IN LISTS Kokkos_FIND_COMPONENTS)
  set(Kokkos_${_sporos_component}_FOUND TRUE)
endforeach()
if(NOT Kokkos_FIND_QUIETLY)
  include(FindPackageMessage)
  find_package_message(Kokkos "Kokkos is Sporos, with ${Kokkos_DEVICES}: ${CMAKE_CURRENT_LIST_DIR}"
                       "${Kokkos_DEVICES}${CMAKE_CURRENT_LIST_DIR}")
endif()
