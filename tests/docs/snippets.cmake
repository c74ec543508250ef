# Finds the blocks of C++ in a page, and what the page says that they print. docs/contributing/testing.md has the rules.

# Calls the function `callback` for each block of `page`. It sees these variables:
#   name      such as guide.memory.2, for the second block of docs/guide/memory.md
#   line      where the code starts
#   code      its text
#   shows     `output`, `error` or `profile` if a block of that kind comes next, and otherwise nothing
#   expected  the text of that block
function(sporos_for_each_snippet page callback)
  file(RELATIVE_PATH stem ${PROJECT_SOURCE_DIR} ${page})
  string(REGEX REPLACE "^docs/|\\.md$" "" stem ${stem})
  string(REPLACE / . stem ${stem})
  file(READ ${page} text)

  set(rest "${text}")
  set(count 0)
  while(rest MATCHES "\n *```(cpp|c\\+\\+)\n(.*)")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR count "${count} + 1")
    set(name ${stem}.${count})
    _sporos_line_of(line "${text}" "${rest}")
    _sporos_take_block(code)

    set(shows "")
    set(expected "")
    if(rest MATCHES "^\n+```(output|error|profile)\n(.*)")
      set(shows ${CMAKE_MATCH_1})
      set(rest "${CMAKE_MATCH_2}")
      _sporos_take_block(expected)
    endif()
    cmake_language(CALL ${callback})
  endwhile()
endfunction()

# Moves the text before the next fence from the caller's `rest` to `result`, and drops the fence.
function(_sporos_take_block result)
  string(FIND "${rest}" "```" end)
  string(SUBSTRING "${rest}" 0 ${end} ${result})
  math(EXPR end "${end} + 3")
  string(SUBSTRING "${rest}" ${end} -1 rest)
  return(PROPAGATE ${result} rest)
endfunction()

# The number of the line of `text` on which its end, `tail`, starts.
function(_sporos_line_of result text tail)
  string(REGEX REPLACE "[^\n]" "" all_lines "${text}")
  string(REGEX REPLACE "[^\n]" "" tail_lines "${tail}")
  string(LENGTH "${all_lines}" all_count)
  string(LENGTH "${tail_lines}" tail_count)
  math(EXPR ${result} "${all_count} - ${tail_count} + 1")
  return(PROPAGATE ${result})
endfunction()

# Sets `result` to `program` if `code` has a main, to `definitions` if nothing in it could run, and otherwise to
# `statements`.
function(sporos_form_of result code)
  set(function_head "\n([A-Za-z_][A-Za-z0-9_:<>*&,]* )+[A-Za-z0-9_]+\\([^;{]*\\) {")
  if("\n${code}" MATCHES "\nint main\\(")
    set(${result} program)
  elseif(code MATCHES "// In main:")
    set(${result} statements)
  elseif("\n${code}" MATCHES "${function_head}" OR NOT "\n${code}" MATCHES "\n[^#/\n]")
    set(${result} definitions)
  else()
    set(${result} statements)
  endif()
  return(PROPAGATE ${result})
endfunction()
