# Checks who includes whom.
#
#   cmake -DROOT=. -P tests/structure/layers.cmake
cmake_minimum_required(VERSION 3.25)
cmake_path(ABSOLUTE_PATH ROOT NORMALIZE)

# A header may include those of its own level and of the levels before it. A level is a folder or a header directly
# under include/sporos, or both if they share a name. The exception is `backends/`, which is all of that folder.
set(levels
    base checks numeric runtime space profile
    view policy reduce
    dispatch
    backends/ backends backend_sorts
    copy concurrent tasks containers algorithms philox reproducible_sum best_space graph linalg io
    compat)

set(backend_list include/sporos/backend_list.hpp)
set(include_list "^include/(([a-z_]+/)?Kokkos(Exp)?_|impl/)")  # the names that programs include

function(level_of result header)
  string(REGEX MATCH "^(include/sporos/([^/.]+)|backends/)" name ${header})
  string(REPLACE "include/sporos/" "" name "${name}")
  list(FIND levels "${name}" level)
  if(level EQUAL -1)
    message(FATAL_ERROR "${header} has no level. Add ${name} to the list in ${CMAKE_CURRENT_LIST_FILE}.")
  endif()
  set(${result} ${level} PARENT_SCOPE)
endfunction()

# The header of the library that `line` of `header` includes, as a path from ROOT, or nothing.
function(included_by_line result header line)
  cmake_path(GET header PARENT_PATH folder)
  set(path "")
  if(line MATCHES "include *<((sporos/|impl/|std_algorithms/|Kokkos(Exp)?_|\\.\\./)[^>]*)")
    cmake_path(SET path NORMALIZE include/${CMAKE_MATCH_1})
  elseif(line MATCHES "include *\"([^\"]*)")
    cmake_path(SET path NORMALIZE ${folder}/${CMAKE_MATCH_1})
  elseif(NOT line MATCHES "include *<" AND NOT line STREQUAL "#include SPOROS_EXTRA_BACKEND")
    message(SEND_ERROR "${header} has a computed include, which this test cannot follow: ${line}")
  endif()
  if(path AND NOT path IN_LIST headers)
    message(FATAL_ERROR "${header} includes ${path}, which is not a header of the library.")
  endif()
  set(${result} ${path} PARENT_SCOPE)
endfunction()

# Sets `includes_of_<header>`, and `parts_read_by_<header>` to the SPOROS_READ_* macros that it defines. What a
# names.hpp includes under such a macro is also added to `includes_in_<macro>`.
macro(read_header header)
  file(STRINGS ${ROOT}/${header} lines REGEX "^[ \t]*#[ \t]*(include|.*SPOROS_READ_)")
  set(part "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^#define (SPOROS_READ_[A-Z]+)")
      list(APPEND parts_read_by_${header} ${CMAKE_MATCH_1})
    elseif(line MATCHES "^#(el)?if.*(SPOROS_READ_[A-Z]+)")
      set(part ${CMAKE_MATCH_2})
    elseif(line MATCHES "^[ \t]*#[ \t]*include")
      included_by_line(included ${header} "${line}")
      list(APPEND includes_of_${header} ${included})
      if(part)
        list(APPEND includes_in_${part} ${included})
      elseif(${header} MATCHES "^backends/[^/]+/names.hpp$")
        message(SEND_ERROR "${header} has an include outside its parts, which every layer would get: ${line}")
      endif()
    endif()
  endforeach()
endmacro()

# `starts`, and whatever those of them include that match `transparent`, and so on.
function(reachable result starts transparent)
  set(found "")
  set(pending ${starts})
  while(pending)
    list(POP_FRONT pending next)
    if(NOT DEFINED seen_${next})
      set(seen_${next} TRUE)
      list(APPEND found ${next})
      if(next MATCHES "${transparent}")
        list(APPEND pending ${includes_of_${next}})
      endif()
    endif()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# A header gets what it includes, what the include lists among those do, and what the parts that it reads do.
function(check_level header)
  reachable(included "${includes_of_${header}}" "${include_list}")
  list(FILTER included EXCLUDE REGEX "${include_list}|^${backend_list}$|^include/sporos/compat/")
  foreach(part IN LISTS parts_read_by_${header})
    reachable(through_part "${includes_in_${part}}" "^backends/")
    list(FILTER through_part EXCLUDE REGEX "^backends/")
    list(APPEND included ${through_part})
  endforeach()

  level_of(own_level ${header})
  foreach(other IN LISTS included)
    level_of(other_level ${other})
    if(other_level GREATER own_level)
      message(SEND_ERROR "${header} includes ${other}, which is in a later layer.")
    endif()
  endforeach()
endfunction()

# A folder with a names.hpp is a back end. One without is a family, whose code several back ends share.
function(check_backend_include header other)
  string(REGEX MATCH "^backends/[^/]+" own_folder ${header})
  string(REGEX MATCH "^backends/[^/]+" other_folder ${other})
  if(header STREQUAL backend_list OR own_folder STREQUAL other_folder)
    return()
  elseif(NOT own_folder)
    message(SEND_ERROR "${header} reaches into backends/, which only ${backend_list} may.")
  elseif(NOT ${own_folder}/names.hpp IN_LIST headers)
    message(SEND_ERROR "${header} includes ${other}, but a family includes no other folder of backends/.")
  elseif(${other_folder}/names.hpp IN_LIST headers)
    message(SEND_ERROR "${header} includes ${other}, but back ends share code only through a family.")
  endif()
endfunction()

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/include/*.hpp ${ROOT}/backends/*.hpp)
if(NOT include/Kokkos_Core.hpp IN_LIST headers)
  message(FATAL_ERROR "Pass the root of Sporos as -DROOT=... before -P.")
endif()
foreach(header IN LISTS headers)
  read_header(${header})
endforeach()

foreach(header IN LISTS headers)
  foreach(other IN LISTS includes_of_${header})
    if(other MATCHES "^backends/")
      check_backend_include(${header} ${other})
    elseif(other MATCHES "^include/sporos/compat/" AND NOT header MATCHES "${include_list}|^include/sporos/compat/")
      message(SEND_ERROR "${header} includes ${other}, but compat/ is only for Kokkos_*.hpp and impl/.")
    endif()
  endforeach()
  if(header MATCHES "^backends/[^/]+/names.hpp$" AND NOT header IN_LIST includes_of_${backend_list})
    message(SEND_ERROR "${header} is missing from ${backend_list}.")
  endif()
  if(NOT header MATCHES "${include_list}|^${backend_list}$")
    check_level(${header})
  endif()
endforeach()

reachable(core include/Kokkos_Core.hpp ".")
list(FILTER core INCLUDE REGEX "^include/sporos/(containers|algorithms|graph|linalg|io)/")
if(core)
  message(SEND_ERROR "Kokkos_Core.hpp must stay quick to compile, but pulls in ${core}.")
endif()
