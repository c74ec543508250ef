// What the tests take from POSIX, and what stands in for it on Windows.
#pragma once

#include <sporos/base/system.hpp>

#if defined(_WIN32)
inline int setenv(const char* name, const char* value, int /*overwrite*/) {
  return Kokkos::Impl::System::set_variable(name, value);
}
inline int unsetenv(const char* name) { return Kokkos::Impl::System::set_variable(name, nullptr); }
#endif

namespace test {

#if defined(_WIN32)
inline constexpr const char* null_device = "NUL";
inline constexpr const char* math_library = "msvcrt.dll";
inline constexpr const char* folder_is_no_file = "Permission denied";
#else
inline constexpr const char* null_device = "/dev/null";
inline constexpr const char* math_library = "libm.so.6";
inline constexpr const char* folder_is_no_file = "Is a directory";
#endif

}  // namespace test
