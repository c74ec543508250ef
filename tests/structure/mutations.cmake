# Shows that layers.cmake and spellings.cmake fail when a rule is broken, on a copy of the headers.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE ${WORK})
file(COPY ${ROOT}/include ${ROOT}/backends DESTINATION ${WORK})

# Sets `status` and `output`, the latter without the line breaks that CMake puts into messages.
function(run_check script)
  execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${WORK} -P ${CMAKE_CURRENT_LIST_DIR}/${script}.cmake
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX REPLACE "[ \n]+" " " output "${output}")
  return(PROPAGATE status output)
endfunction()

# Appends `line` to each further argument, expects `script` to fail and say `complaint`, and puts the files back.
function(expect_failure script complaint line)
  foreach(header IN LISTS ARGN)
    file(APPEND ${WORK}/${header} "${line}\n")
  endforeach()
  run_check(${script})
  if(status EQUAL 0 OR NOT output MATCHES "${complaint}")
    message(SEND_ERROR "With `${line}` in ${ARGN}, ${script}.cmake did not fail with `${complaint}`: ${output}")
  endif()
  foreach(header IN LISTS ARGN)
    if(EXISTS ${ROOT}/${header})
      file(COPY_FILE ${ROOT}/${header} ${WORK}/${header})
    else()
      file(REMOVE ${WORK}/${header})
    endif()
  endforeach()
endfunction()

set(core include/sporos)
expect_failure(layers "later layer" "#include <sporos/space/concepts.hpp>" ${core}/base/traits.hpp)
expect_failure(layers "later layer" "#include <sporos/runtime/state.hpp>" ${core}/checks/report.hpp)
expect_failure(layers "later layer" "#include <Kokkos_Atomic.hpp>" ${core}/base/traits.hpp)
expect_failure(layers "later layer" "#include <sporos/backends.hpp>" backends/gpu/vendor.hpp)
expect_failure(layers "base/primitives.hpp includes ${core}/view/view.hpp" "#include <sporos/view/view.hpp>"
               backends/gpu/abort.hpp)
expect_failure(layers "a family includes no other" "#include \"../emulated/vendor.hpp\"" backends/gpu/launch.hpp)
expect_failure(layers "a family includes no other" "#include \"../serial/serial.hpp\"" backends/host/patterns.hpp)
expect_failure(layers "only through a family" "#include \"../cuda/cuda.hpp\"" backends/hip/hip.hpp)
expect_failure(layers "reaches into backends/" "#include \"../../../backends/gpu/vendor.hpp\"" ${core}/copy/mirror.hpp)
expect_failure(layers "computed include" "#include SOME_HEADER" ${core}/view/view.hpp)
expect_failure(layers "is missing from" "// unlisted" backends/new/names.hpp)
expect_failure(layers "has no level" "// unplaced" ${core}/new/header.hpp)
expect_failure(layers "quick to compile" "#include <Kokkos_Sort.hpp>" include/Kokkos_Core.hpp)

file(WRITE ${WORK}/${core}/compat/shim.hpp "")
expect_failure(layers "compat/ is only for" "#include <sporos/compat/shim.hpp>" ${core}/io/npy.hpp)

set(vendor_test "#if defined(__CUDA_ARCH__)\n#endif")
expect_failure(spellings "asks for the vendor" "${vendor_test}" backends/gpu/launch.hpp)
expect_failure(spellings "Too many core files" "${vendor_test}" ${core}/base/traits.hpp ${core}/view/view.hpp
               ${core}/copy/mirror.hpp ${core}/io/npy.hpp include/Kokkos_Core.hpp)

# A new family and a new back end need their line in the list, and no edit to the checks.
file(WRITE ${WORK}/backends/shared/loops.hpp "#include <sporos/dispatch/backend.hpp>\n")
file(WRITE ${WORK}/backends/new/new.hpp "#include \"../shared/loops.hpp\"\n")
file(WRITE ${WORK}/backends/new/names.hpp "#if defined(SPOROS_READ_DEFINITIONS)\n#include \"new.hpp\"\n#endif\n")
file(APPEND ${WORK}/${core}/backend_list.hpp "#include \"../../backends/new/names.hpp\"\n")
foreach(script layers spellings)
  run_check(${script})
  if(NOT status EQUAL 0)
    message(SEND_ERROR "${script}.cmake refuses a new back end that keeps the rules: ${output}")
  endif()
endforeach()
