# For scripts that look at what a compiler made of a file. They are run with -DCOMPILER, -DINCLUDE and -DWORK.
foreach(required COMPILER INCLUDE WORK)
  if(NOT DEFINED ${required})
    message(FATAL_ERROR "Pass -D${required}=... before -P.")
  endif()
endforeach()
file(MAKE_DIRECTORY ${WORK})

# Further arguments are the compiler's flags.
function(compile_to_assembly source assembly)
  execute_process(COMMAND ${COMPILER} -std=c++17 ${ARGN} -I${INCLUDE} -S ${source} -o ${assembly}
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${COMPILER} could not compile ${source} with ${ARGN}.")
  endif()
endfunction()

# Fails unless a function whose symbol matches `symbol` has an instruction that matches `instruction`.
function(expect_instruction assembly symbol instruction)
  set(label "^[_A-Za-z][^ \t]*:")
  file(STRINGS ${assembly} lines REGEX "${label}|${instruction}")
  set(current "")
  foreach(line IN LISTS lines)
    if(line MATCHES "${label}" AND NOT line MATCHES "^L") # on macOS, local labels start with L
      set(current "${line}")
    elseif(current MATCHES "${symbol}" AND line MATCHES "${instruction}")
      string(STRIP "${line}" found)
      message(STATUS "${symbol} ${found}")
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "No function like ${symbol} has an instruction like ${instruction}. See ${assembly}.")
endfunction()
