// Versions, the choice of back ends, and which compiler pass is running.
#pragma once

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "Sporos needs C++17 or later: compile with -std=c++17."
#endif

#if defined(_WIN32) && !defined(__MINGW64__)
#error "Sporos uses GCC's built-in functions and POSIX threads, so on Windows compile it with 64-bit MinGW-w64."
#endif

#define SPOROS_VERSION_MAJOR 0
#define SPOROS_VERSION_MINOR 1
#define SPOROS_VERSION_PATCH 0

#include <sporos/base/kokkos_version.hpp>

#if defined(SPOROS_CHECKED) && !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
#define KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
#endif

// The list is read twice, because a back end follows the compiler only if the program has asked for none by its macro.
#define SPOROS_READ_REQUESTS
#include <sporos/backend_list.hpp>
#undef SPOROS_READ_REQUESTS
#define SPOROS_READ_MACROS
#include <sporos/backend_list.hpp>  // NOLINT(readability-duplicate-include)
#undef SPOROS_READ_MACROS

// A device back end sets these to 1.
#if !defined(SPOROS_HAS_GPU)
#define SPOROS_HAS_GPU 0  // a device back end is on
#endif
#if !defined(SPOROS_GPU_COMPILER)
#define SPOROS_GPU_COMPILER 0  // this file gets a device pass
#endif
#if !defined(SPOROS_DEVICE_PASS)
#define SPOROS_DEVICE_PASS 0  // that pass is running
#endif

// A device back end with no memory that both sides reach says so.
#if !defined(SPOROS_LACKS_SHARED_SPACES)
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
#endif
#define KOKKOS_ENABLE_CXX11_DISPATCH_LAMBDA

#if __cplusplus > 202302L
#define KOKKOS_ENABLE_CXX26
#elif __cplusplus > 202002L
#define KOKKOS_ENABLE_CXX23
#elif __cplusplus > 201703L
#define KOKKOS_ENABLE_CXX20
#else
#define KOKKOS_ENABLE_CXX17
#endif

#if defined(__INTEL_LLVM_COMPILER)
#define KOKKOS_COMPILER_INTEL_LLVM __INTEL_LLVM_COMPILER
#elif defined(__NVCOMPILER)
#define KOKKOS_COMPILER_NVHPC (__NVCOMPILER_MAJOR__ * 10000 + __NVCOMPILER_MINOR__ * 100 + __NVCOMPILER_PATCHLEVEL__)
#elif defined(__clang__)
#define KOKKOS_COMPILER_CLANG (__clang_major__ * 100 + __clang_minor__ * 10 + __clang_patchlevel__)
#elif defined(__GNUC__)
#define KOKKOS_COMPILER_GNU (__GNUC__ * 100 + __GNUC_MINOR__ * 10 + __GNUC_PATCHLEVEL__)
#endif
