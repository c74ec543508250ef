# The emulated GPU in CMake. cmake/SporosBackends.cmake explains the parts.
_sporos_declare_backend(emulated OPTION SPOROS_ENABLE_EMULATED_GPU HELP "Run on a GPU that the CPU emulates" KIND DEVICE)
