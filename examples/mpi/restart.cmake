# Runs `plume` unbroken on 2 ranks, and again with a stop and a restart on 3. Both must print and draw the same.
# Then checks that the distance from the exact solution is that of a method of second order.

# Sets `output`, after a run that must exit with `status` and print something that matches `pattern`.
function(run ranks status pattern)
  execute_process(COMMAND ${mpirun} ${ranks} ${plume} ${ARGN}
                  RESULT_VARIABLE found OUTPUT_VARIABLE output ERROR_VARIABLE output TIMEOUT 400)
  if(NOT found EQUAL status OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "On ${ranks} ranks, plume ${ARGN} gave status ${found} and:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Seventeen digits tell any two doubles apart.
function(result_of result picture)
  string(REGEX MATCH "mean square[^\n]*\ndistance[^\n]*\n" numbers "${output}")
  file(SHA256 ${picture} hash)
  set(${result} "${numbers}picture: ${hash}" PARENT_SCOPE)
endfunction()

file(REMOVE unbroken.hdf broken.hdf unbroken.ppm restarted.ppm)
set(ending "after step 6: .*distance from the exact solution")

# 3 does not divide the size, so the ranks' shares are uneven.
run(2 0 "ranks: 2.*${ending}" --size 20 --steps 6 --checkpoint unbroken.hdf --picture unbroken.ppm)
result_of(expected unbroken.ppm)
run(2 0 "saved step 2 .*saved step 3 " --size 20 --steps 3 --save-every 2 --checkpoint broken.hdf --picture restarted.ppm)
run(3 0 "restarted at step 3\nranks: 3.*${ending}" --restart broken.hdf --steps 6 --checkpoint broken.hdf
    --picture restarted.ppm)
result_of(restarted restarted.ppm)
if(NOT restarted STREQUAL expected)
  message(FATAL_ERROR "The unbroken run gave:\n${expected}\nbut the restarted one gave:\n${restarted}")
endif()
message(STATUS "Both runs gave:\n${expected}")

# Half the spacing must give a quarter of the error. The diagnosis would take minutes over so many points.
if(NOT DEFINED ENV{SPOROS_DIAGNOSE})
  run(2 0 "after step 12: " --size 40 --steps 12 --checkpoint unbroken.hdf --picture unbroken.ppm)
  string(REGEX MATCHALL "solution: 0\\.0[0-9][0-9][0-9]" errors "${expected}${output}")
  list(TRANSFORM errors REPLACE ".*\\.0+" "")
  list(JOIN errors " / " ratio)
  math(EXPR percent "100 * ${ratio}")
  if(percent LESS 360 OR percent GREATER 440)
    message(FATAL_ERROR "The error on the coarse grid is ${percent}% of that on the fine one, and not about 400%.")
  endif()
  message(STATUS "The error on the coarse grid is ${percent}% of that on the fine one")
endif()

run(1 2 "--steps is .6., but must be more than the checkpoint's 6" --restart broken.hdf --steps 6)
run(2 2 "absent.hdf" --restart absent.hdf)
