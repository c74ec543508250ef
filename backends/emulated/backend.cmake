# The emulated GPU in CMake. cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(emulated OPTION SPOROS_ENABLE_EMULATED_GPU HELP "Run on a GPU that the CPU emulates" KIND DEVICE)

function(_sporos_emulated_check)
  if(SPOROS_ENABLE_EMULATED_GPU AND WIN32)
    message(FATAL_ERROR "The emulated GPU needs fork, signals and mmap, which Windows lacks: build it for Linux.")
  endif()
endfunction()
