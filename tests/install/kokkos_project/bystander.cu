#if !defined(NDEBUG) || !defined(__OPTIMIZE__) || defined(__OPTIMIZE_SIZE__)
#error "CMake's Release flags for CUDA were lost."
#endif
