# Checks that every relative link of README.md and docs/ leads to a file, and to a heading if it names one, and that the
# index lists every page.
#
#   cmake -DROOT=. -P tests/docs/links.cmake
cmake_minimum_required(VERSION 3.25)
file(REAL_PATH ${ROOT} ROOT)

# The text of `page` without its blocks of code, and without the characters that would confuse a CMake list.
function(read_prose result page)
  file(READ ${page} text)
  string(ASCII 1 fence)
  string(REPLACE "```" "${fence}" text "${text}")
  string(REGEX REPLACE "${fence}[^${fence}]*${fence}" "" text "${text}")
  string(REPLACE "](" "<link>(" text "${text}")
  string(REGEX REPLACE "[][;]" "" ${result} "\n${text}")
  return(PROPAGATE ${result})
endfunction()

# The anchors that GitHub makes of the headings of `page`.
function(anchors_of result page)
  read_prose(text ${page})
  string(REGEX MATCHALL "\n#+ [^\n]*" ${result} "${text}")
  list(TRANSFORM ${result} REPLACE "\n#+ " "")
  list(TRANSFORM ${result} TOLOWER)
  list(TRANSFORM ${result} REPLACE "[^a-z0-9_ -]" "")
  list(TRANSFORM ${result} REPLACE " " "-")
  return(PROPAGATE ${result})
endfunction()

# Checks the links of `page`, and sets `result` to the files that they lead to.
function(check_links result page)
  read_prose(text ${page})
  string(REGEX REPLACE "`[^`\n]*`" "" text "${text}")
  string(REGEX MATCHALL "<link>\\([^)]*\\)" links "${text}")
  list(TRANSFORM links REPLACE "<link>\\((.*)\\)" "\\1")
  list(FILTER links EXCLUDE REGEX "^https?://")

  cmake_path(GET page PARENT_PATH folder)
  set(${result} "")
  foreach(link IN LISTS links)
    string(REGEX REPLACE "#.*" "" target "${link}")
    if(target STREQUAL "")
      set(target ${page})
    endif()
    cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${folder} NORMALIZE)
    list(APPEND ${result} ${target})

    if(NOT EXISTS ${target})
      message(SEND_ERROR "${page}: there is no file for ${link}")
    elseif(link MATCHES "#(.*)")
      set(anchor "${CMAKE_MATCH_1}")
      anchors_of(anchors ${target})
      if(NOT anchor IN_LIST anchors)
        message(SEND_ERROR "${page}: there is no heading for ${link}")
      endif()
    endif()
  endforeach()
  return(PROPAGATE ${result})
endfunction()

check_links(linked ${ROOT}/README.md)
check_links(indexed ${ROOT}/docs/README.md)
file(GLOB pages ${ROOT}/docs/*/*.md)
foreach(page IN LISTS pages)
  check_links(linked ${page})
  if(NOT page IN_LIST indexed)
    message(SEND_ERROR "docs/README.md does not list ${page}")
  endif()
endforeach()
