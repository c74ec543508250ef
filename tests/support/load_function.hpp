// Loads a plug-in, for the programs and tools that are built without Sporos.
#pragma once

#if defined(_WIN32)
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <cstdio>
#include <cstdlib>

namespace test {

/// The function `name` of the library at `path`, which stays out of other libraries' sight. Exits if there is none.
template <class Function>
Function* load_function(const char* path, const char* name) {
#if defined(_WIN32)
  const HMODULE library = LoadLibraryA(path);
  void* const function = library != nullptr ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
  if (function == nullptr) std::printf("%s: error %lu\n", path, GetLastError());
#else
  void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) std::puts(dlerror());
#endif
  if (function == nullptr) std::exit(1);
  return reinterpret_cast<Function*>(function);
}

}  // namespace test
