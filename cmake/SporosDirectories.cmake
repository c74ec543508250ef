# Lists the directories of a project.
#
# CMake names a subdirectory by its source folder, and looks a name up among source and binary folders alike. So a
# source folder that is added twice leads to the first of the two, and one that is also a binary folder leads to that
# directory. Only a binary folder names one directory. It is noted for each directory that CMake enters or leaves
# after Sporos is added.

# Notes the directories that are open, and from now on each new one.
function(_sporos_follow_directories)
  # Each directory adds itself to the list that it inherits from its parent.
  define_property(DIRECTORY PROPERTY SPOROS_ENCLOSING_DIRECTORIES INHERITED)
  set_property(GLOBAL PROPERTY SPOROS_NOTED_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")

  # A parent whose name leads elsewhere cannot be noted, and nor can those between.
  _sporos_list_directories(directories unreached)
  set(parents "")
  get_directory_property(parent PARENT_DIRECTORY)
  while(parent)
    list(PREPEND parents "${parent}")
    if(parent IN_LIST unreached)
      set(parents "")
    endif()
    get_directory_property(parent DIRECTORY "${parent}" PARENT_DIRECTORY)
  endwhile()
  foreach(parent IN LISTS parents)
    get_directory_property(binary_dir DIRECTORY "${parent}" BINARY_DIR)
    _sporos_note_directory("${binary_dir}")
  endforeach()
  _sporos_note_directory("${CMAKE_CURRENT_BINARY_DIR}")

  # CMake sets this variable whenever it starts or ends a file, a CMakeLists.txt too. CMake 4 does so before the
  # directory accepts deferred calls, so the watch only takes notes.
  variable_watch(CMAKE_CURRENT_LIST_DIR _sporos_on_new_file)
endfunction()

function(_sporos_on_new_file variable access)
  if(access STREQUAL "MODIFIED_ACCESS")
    _sporos_note_directory("${CMAKE_CURRENT_BINARY_DIR}")
  endif()
endfunction()

function(_sporos_note_directory binary_dir)
  get_property(is_noted GLOBAL PROPERTY "SPOROS_NOTED_${binary_dir}")
  if(NOT is_noted)
    set_property(GLOBAL PROPERTY "SPOROS_NOTED_${binary_dir}" TRUE)
    set_property(GLOBAL APPEND PROPERTY SPOROS_NOTED_DIRECTORIES "${binary_dir}")
    get_directory_property(enclosing DIRECTORY "${binary_dir}" SPOROS_ENCLOSING_DIRECTORIES)
    set_property(DIRECTORY "${binary_dir}" PROPERTY SPOROS_ENCLOSING_DIRECTORIES "${binary_dir}" ${enclosing})
  endif()
endfunction()

# Calls `command` at the end of this directory, and of each one around it.
function(_sporos_defer_in_open_directories command)
  get_directory_property(directories SPOROS_ENCLOSING_DIRECTORIES)
  foreach(directory IN LISTS directories)
    # A deferred call reads its variables only when it runs, so the name is put in now.
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${directory}]] CALL ${command})")
  endforeach()
endfunction()

# Sets `result` to the binary folder of each directory, once, and `unreached_result` to the source folders of those that
# it cannot find.
function(_sporos_list_directories result unreached_result)
  get_property(noted GLOBAL PROPERTY SPOROS_NOTED_DIRECTORIES)
  set(waiting "${CMAKE_BINARY_DIR}" ${noted})
  set(found "")
  set(unreached "")
  while(NOT waiting STREQUAL "")
    list(POP_FRONT waiting name)
    get_directory_property(binary_dir DIRECTORY "${name}" BINARY_DIR)
    if(NOT binary_dir IN_LIST found)
      list(APPEND found "${binary_dir}")
      get_directory_property(children DIRECTORY "${binary_dir}" SUBDIRECTORIES)
      list(APPEND waiting ${children})
      list(APPEND unreached ${children})
    endif()
  endwhile()

  # Each directory that was found accounts for one mention of its source folder.
  foreach(binary_dir IN LISTS found)
    get_directory_property(source_dir DIRECTORY "${binary_dir}" SOURCE_DIR)
    list(FIND unreached "${source_dir}" position)
    if(position GREATER_EQUAL 0 AND NOT binary_dir STREQUAL CMAKE_BINARY_DIR)
      list(REMOVE_AT unreached ${position})
    endif()
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
  set(${unreached_result} "${unreached}" PARENT_SCOPE)
endfunction()
