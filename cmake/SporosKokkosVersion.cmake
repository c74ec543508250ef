# SPOROS_KOKKOS_VERSION: whether Sporos answers as Kokkos 4.7 or as 5.2. See sporos/base/kokkos_version.hpp.

# The one of the two that the running find_package(Kokkos) needs, or nothing if either will do.
function(_sporos_requested_kokkos_version result)
  set(needed "")
  if(Kokkos_FIND_VERSION VERSION_GREATER_EQUAL 5)
    set(needed 50200)
  elseif(Kokkos_FIND_VERSION_EXACT OR (Kokkos_FIND_VERSION_RANGE AND Kokkos_FIND_VERSION_MAX VERSION_LESS 5.2))
    set(needed 40702)
  endif()
  set(${result} "${needed}" PARENT_SCOPE)
endfunction()

# The option comes first, then what the project asks for, then the installation's default.
function(_sporos_add_kokkos_version)
  _sporos_requested_kokkos_version(requested)
  set(choices ${SPOROS_KOKKOS_VERSION} ${requested} ${Sporos_DEFAULT_KOKKOS_VERSION} 40702)
  list(GET choices 0 chosen)
  if(NOT chosen MATCHES "^(40702|50200)$")
    message(FATAL_ERROR "SPOROS_KOKKOS_VERSION is ${chosen}, but must be 40702, for Kokkos 4.7, or 50200, for Kokkos 5.2.")
  endif()
  set_property(GLOBAL PROPERTY SPOROS_CHOSEN_KOKKOS_VERSION ${chosen})
  if(NOT chosen EQUAL 40702 OR Sporos_DEFAULT_KOKKOS_VERSION EQUAL 50200)
    target_compile_definitions(Sporos::sporos INTERFACE SPOROS_KOKKOS_VERSION=${chosen})
  endif()
endfunction()

# Sets VERSION and its three parts, and the CXX_STANDARD that a project may expect of that release.
function(_sporos_kokkos_release)
  get_property(number GLOBAL PROPERTY SPOROS_CHOSEN_KOKKOS_VERSION)
  math(EXPR VERSION_MAJOR "${number} / 10000")
  math(EXPR VERSION_MINOR "${number} / 100 % 100")
  math(EXPR VERSION_PATCH "${number} % 100")
  set(VERSION ${VERSION_MAJOR}.${VERSION_MINOR}.${VERSION_PATCH})
  set(CXX_STANDARD 17)
  if(VERSION_MAJOR EQUAL 5)
    set(CXX_STANDARD 20)
  endif()
  return(PROPAGATE VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH CXX_STANDARD)
endfunction()

# The first find_package settles the version for the whole build, and a later one may ask for the other.
function(_sporos_report_unmet_version)
  _sporos_requested_kokkos_version(requested)
  get_property(chosen GLOBAL PROPERTY SPOROS_CHOSEN_KOKKOS_VERSION)
  if(requested AND NOT requested EQUAL chosen AND NOT SPOROS_KOKKOS_VERSION)
    message(WARNING "This asks for Kokkos ${Kokkos_FIND_VERSION_COMPLETE}, but an earlier search had Sporos answer as "
                    "${Kokkos_VERSION}. Pass -DSPOROS_KOKKOS_VERSION=${requested} to choose for the whole build.")
  endif()
endfunction()
