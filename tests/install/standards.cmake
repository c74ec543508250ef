# Which C++ standard the device compiler is given, for each way in which a project may ask for one.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/SporosDeviceSources.cmake)

function(expect expected requests)
  _sporos_newest_standard(found "${requests}")
  if(NOT found STREQUAL expected)
    message(SEND_ERROR "\"${requests}\" should give C++${expected}, but gives C++${found}.")
  endif()
endfunction()

expect(17 "cxx_std_ cxx_std_98;cxx_std_14 -std=c++1z")
expect(17 "c_std_23 -std=gnu23")
expect(20 "cxx_std_17;cuda_std_20")
expect(20 "-O2 -std=c++2a")
expect(23 "cxx_std_20 -std=gnu++2b")
expect(23 "-std=c++23 -std=c++20")
