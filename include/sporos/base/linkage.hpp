// How a variable of the runtime comes to exist once in a process, however many libraries include these headers.
//
// By default each library has a copy, and the loader merges them. It cannot for Windows DLLs, nor for some dlopen
// plug-ins. Such a program compiles every file with SPOROS_EXTERN_RUNTIME, and links a shared library in which one file
// defines SPOROS_DEFINE_RUNTIME before it includes Kokkos_Core.hpp.
#pragma once

/// Seen by other shared libraries, even under -fvisibility=hidden.
#if defined(_WIN32)
#define SPOROS_VISIBLE
#else
#define SPOROS_VISIBLE __attribute__((visibility("default")))
#endif

/// Stands before a variable that has no initialiser, so that one line serves as declaration and as definition.
#if defined(SPOROS_DEFINE_RUNTIME) && defined(_WIN32)
#define SPOROS_PER_PROCESS __declspec(dllexport)
#elif defined(SPOROS_DEFINE_RUNTIME)
#define SPOROS_PER_PROCESS SPOROS_VISIBLE
#elif defined(SPOROS_EXTERN_RUNTIME) && defined(_WIN32)
#define SPOROS_PER_PROCESS __declspec(dllimport) extern
#elif defined(SPOROS_EXTERN_RUNTIME)
#define SPOROS_PER_PROCESS SPOROS_VISIBLE extern
#else
// `used`, because two plug-ins can share only what their program has a copy of, whether or not it needs one itself.
#define SPOROS_PER_PROCESS SPOROS_VISIBLE __attribute__((used)) inline
#endif

/// The same for a thread_local variable. A DLL cannot export one, so there a function finds it.
#if defined(SPOROS_DEFINE_RUNTIME) && defined(_WIN32)
#define SPOROS_PER_THREAD(Type, name)         \
  __declspec(dllexport) Type& find_##name() { \
    static thread_local Type value;           \
    return value;                             \
  }                                           \
  static thread_local Type& name = find_##name()
#elif defined(SPOROS_EXTERN_RUNTIME) && defined(_WIN32)
#define SPOROS_PER_THREAD(Type, name)        \
  __declspec(dllimport) Type& find_##name(); \
  static thread_local Type& name = find_##name()
#else
#define SPOROS_PER_THREAD(Type, name) SPOROS_PER_PROCESS thread_local Type name
#endif
