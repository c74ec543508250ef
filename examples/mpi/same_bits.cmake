# Runs `fisher` on 1, 2 and 4 ranks. Each run must pass its own check, and all must print and draw the same.

foreach(ranks 1 2 4)
  # 4 does not divide the size, so the bands are uneven.
  execute_process(COMMAND ${mpirun} ${ranks} ${fisher} --size 70 --steps 100 --picture fisher_${ranks}.ppm
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output TIMEOUT 120)
  if(NOT status EQUAL 0 OR NOT output MATCHES "ranks: ${ranks}\n.*speed of the front.*after step 100 ")
    message(FATAL_ERROR "On ${ranks} ranks, fisher gave status ${status} and:\n${output}")
  endif()

  # Seventeen digits tell any two doubles apart.
  string(REGEX MATCHALL "population[^\n]*\n" result "${output}")
  file(SHA256 fisher_${ranks}.ppm picture)
  string(JOIN "" result ${result} "picture: ${picture}")
  if(ranks EQUAL 1)
    set(expected "${result}")
  elseif(NOT result STREQUAL expected)
    message(FATAL_ERROR "One rank gave:\n${expected}\nbut ${ranks} ranks gave:\n${result}")
  endif()
endforeach()
