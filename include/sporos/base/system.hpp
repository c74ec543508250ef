// The calls to the operating system that POSIX and Windows spell differently. MinGW has POSIX's threads and clocks.
//
// Some are declared here, under names of our own. Their headers, <windows.h> and <unistd.h>, would take names that
// programs use, such as `near` and `link`.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/error.hpp>

#if !defined(_WIN32)
#include <dlfcn.h>
#include <pthread.h>
#endif

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#define SPOROS_C_FUNCTION(name) __asm__(SPOROS_QUOTE(__USER_LABEL_PREFIX__) #name)

namespace Kokkos::Impl::System {

/// Whether libraries that are loaded later can use a library's symbols. On Windows they never can.
enum class Symbols { local, global };

#if !defined(_WIN32)
int write_to_disk(int descriptor) SPOROS_C_FUNCTION(fsync);

inline constexpr const char* path_separators = "/";

/// Null on failure, and then `why_not_loaded` tells. A null `path` stands for the program itself.
inline void* load_library(const char* path, Symbols symbols) {
  return dlopen(path, RTLD_NOW | (symbols == Symbols::global ? RTLD_GLOBAL : RTLD_LOCAL));
}
SPOROS_UNOPTIMIZED inline std::string why_not_loaded() { return dlerror(); }
inline bool is_loaded(const char* path) { return dlopen(path, RTLD_NOW | RTLD_NOLOAD) != nullptr; }
inline void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

/// Sets an environment variable, or removes it if `value` is null.
inline int set_variable(const char* name, const char* value) {
  return value != nullptr ? setenv(name, value, 1) : unsetenv(name);
}

inline void call_in_child_of_fork(void (*function)()) { pthread_atfork(nullptr, nullptr, function); }

/// A file that writes into `*text`, which the caller frees. Null if there is none to be had.
inline std::FILE* open_memory_file(char** text, std::size_t* length) { return open_memstream(text, length); }

/// Opens a binary file for writing. If the name is taken, that fails with EEXIST.
inline std::FILE* create_file(const char* path) { return std::fopen(path, "wbx"); }

/// Waits until a flushed file is on its disk, if it has one.
inline bool sync_file(std::FILE* file) { return write_to_disk(fileno(file)) == 0 || errno == EINVAL; }

#else
void* load_module(const char* path) SPOROS_C_FUNCTION(LoadLibraryA);
void* loaded_module(const char* path) SPOROS_C_FUNCTION(GetModuleHandleA);
void* find_symbol(void* library, const char* name) SPOROS_C_FUNCTION(GetProcAddress);
unsigned long last_error() SPOROS_C_FUNCTION(GetLastError);
unsigned long describe_error(unsigned long flags, const void* source, unsigned long error, unsigned long language,
                             char* text, unsigned long capacity, void* arguments) SPOROS_C_FUNCTION(FormatMessageA);
int open_descriptor(const char* path, int flags, ...) SPOROS_C_FUNCTION(_open);
int write_to_disk(int descriptor) SPOROS_C_FUNCTION(_commit);

inline constexpr const char* path_separators = "/\\";

// tests/base/windows_test.cpp compares these with the system's headers.
inline constexpr unsigned long system_message_on_one_line = 0x12ff;
inline constexpr int new_binary_file = 0x8501;
inline constexpr int readable_and_writable = 0x180;

inline void* load_library(const char* path, Symbols /*symbols*/) {
  return path != nullptr ? load_module(path) : loaded_module(nullptr);
}
SPOROS_UNOPTIMIZED inline std::string why_not_loaded() {
  const unsigned long error = last_error();
  char text[256] = {};
  describe_error(system_message_on_one_line, nullptr, error, 0, text, sizeof text, nullptr);
  return message({text, "(error ", error, ")"});
}
inline bool is_loaded(const char* path) { return loaded_module(path) != nullptr; }

inline int set_variable(const char* name, const char* value) { return _putenv_s(name, value != nullptr ? value : ""); }

inline void call_in_child_of_fork(void (* /*function*/)()) {}

inline std::FILE* open_memory_file(char** /*text*/, std::size_t* /*length*/) { return nullptr; }

/// The `fopen` of msvcrt.dll lacks the mode "x".
inline std::FILE* create_file(const char* path) {
  const int descriptor = open_descriptor(path, new_binary_file, readable_and_writable);
  return descriptor >= 0 ? _fdopen(descriptor, "wb") : nullptr;
}

inline bool sync_file(std::FILE* file) { return write_to_disk(_fileno(file)) == 0 || errno == EBADF; }
#endif

}  // namespace Kokkos::Impl::System
