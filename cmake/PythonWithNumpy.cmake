# Sets SPOROS_PYTHON to the first Python on the PATH that has NumPy. Only Sporos's own examples and tests use it.

function(sporos_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(SPOROS_PYTHON NAMES python3 python NAMES_PER_DIR VALIDATOR sporos_has_numpy DOC "A Python that has NumPy")
