# Checks who includes whom, which names and lambdas the headers use, and that shared GPU code knows no vendor.
#
#   cmake -DROOT=. -P tests/structure/includes.cmake
cmake_minimum_required(VERSION 3.25)
cmake_path(ABSOLUTE_PATH ROOT NORMALIZE)

# A header may include those of its own line and of the lines before it. A name is a folder or a header directly under
# include/sporos; `backends` is also all of backends/.
set(layers
    "base checks numeric runtime space profile"
    "view policy reduce"
    "dispatch"
    "backends"
    "copy"
    "concurrent"
    "containers algorithms philox reproducible_sum best_space graph old_spellings"
    "linalg io")

# The only headers that may reach into backends/. They belong to its layer.
set(gateways include/sporos/backends.hpp include/sporos/backend_sorts.hpp)

function(level_of result header)
  string(REGEX MATCH "^(include/sporos/)?([^/.]+)" unused ${header})
  set(name ${CMAKE_MATCH_2})
  if(header IN_LIST gateways)
    set(name backends)
  endif()
  set(level 0)
  foreach(layer IN LISTS layers)
    if(" ${layer} " MATCHES " ${name} ")
      set(${result} ${level} PARENT_SCOPE)
      return()
    endif()
    math(EXPR level "${level} + 1")
  endforeach()
  message(FATAL_ERROR "${header} is in no layer. Add ${name} to the list in ${CMAKE_CURRENT_LIST_FILE}.")
endfunction()

# The library's headers that `header` names, as paths from ROOT.
function(direct_includes result header)
  cmake_path(GET header PARENT_PATH folder)
  file(STRINGS ${ROOT}/${header} lines REGEX "^[ \t]*#[ \t]*include")
  set(found "")
  foreach(line IN LISTS lines)
    if(line MATCHES "include *<((sporos/|Kokkos_|\\.\\./)[^>]*)")
      cmake_path(SET path NORMALIZE include/${CMAKE_MATCH_1})
    elseif(line MATCHES "include *\"([^\"]*)")
      cmake_path(SET path NORMALIZE ${folder}/${CMAKE_MATCH_1})
    else()
      continue()
    endif()
    if(NOT path IN_LIST headers)
      message(FATAL_ERROR "${header} includes ${path}, which is not a header of the library.")
    endif()
    list(APPEND found ${path})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# What `header` includes, looking through those that match `transparent`.
function(includes_through result header transparent)
  set(found "")
  set(pending ${includes_of_${header}})
  while(pending)
    list(POP_FRONT pending next)
    if(NOT next IN_LIST found)
      list(APPEND found ${next})
      if(next MATCHES "${transparent}")
        list(APPEND pending ${includes_of_${next}})
      endif()
    endif()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/include/*.hpp ${ROOT}/backends/*.hpp)
if(NOT include/Kokkos_Core.hpp IN_LIST headers)
  message(FATAL_ERROR "Pass the root of Sporos as -DROOT=... before -P.")
endif()
foreach(header IN LISTS headers)
  direct_includes(includes_of_${header} ${header})
endforeach()

set(include_list "^include/([a-z_]+/)?Kokkos(Exp)?_")
foreach(header IN LISTS headers)
  if(NOT header MATCHES "^backends/" AND NOT header IN_LIST gateways AND includes_of_${header} MATCHES "(^|;)backends/")
    message(SEND_ERROR "${header} reaches into backends/, which only ${gateways} may.")
  endif()
  if(header MATCHES "${include_list}")
    continue()
  endif()

  level_of(own_level ${header})
  includes_through(included ${header} "${include_list}")
  list(FILTER included EXCLUDE REGEX "${include_list}")
  foreach(other IN LISTS included)
    level_of(other_level ${other})
    if(other_level GREATER own_level)
      message(SEND_ERROR "${header} includes ${other}, which is in a later layer.")
    endif()
  endforeach()
endforeach()

includes_through(core include/Kokkos_Core.hpp ".")
list(FILTER core INCLUDE REGEX "^include/sporos/(containers|algorithms|graph|linalg|io)/")
if(core)
  message(SEND_ERROR "Kokkos_Core.hpp must stay quick to compile, but pulls in ${core}.")
endif()

foreach(header IN LISTS headers)
  file(READ ${ROOT}/${header} text)
  string(REGEX REPLACE "//[^\n]*|\"[^\"\n]*\"" "" code "${text}")
  if(code MATCHES "[^A-Za-z0-9_](Function|Inline|Lambda)[^A-Za-z0-9_]")
    message(SEND_ERROR "${header} uses the name ${CMAKE_MATCH_1}, which programs define as short for an annotation.")
  endif()
  string(REGEX REPLACE "\n(static|#define)[^\n]*(\n [^\n]*)*" "" shared_code "${code}")
  if(shared_code MATCHES "KOKKOS_(CLASS_)?LAMBDA")
    message(SEND_ERROR "${header} has a ${CMAKE_MATCH_0} outside a static function. Under nvcc that can crash a program "
                       "which uses it in two files: write a functor.")
  endif()
endforeach()

list(FILTER headers INCLUDE REGEX "^backends/gpu/")
list(REMOVE_ITEM headers backends/gpu/native.hpp)
foreach(header IN LISTS headers)
  file(READ ${ROOT}/${header} text)
  string(REPLACE "\\\n" "" text "${text}")
  if(text MATCHES "\n[ \t]*(#[ \t]*(el)?if[^\n]*(CUDA|NVCC|NVIDIA|HIP|AMD|gfx|EMULATED)[^\n]*)")
    message(SEND_ERROR "${header} asks for the vendor, which is the vendor struct's to know: ${CMAKE_MATCH_1}")
  endif()
endforeach()
