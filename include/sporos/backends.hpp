// The classes of the enabled back ends, and how the runtime starts them.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/dispatch/contract.hpp>
#include <sporos/runtime/initialize.hpp>
#include <sporos/space/host_space.hpp>

#if !SPOROS_DEVICE_PASS
#include <sporos/profile/profiler.hpp>
#endif

#define SPOROS_READ_DEFINITIONS
#include <sporos/backend_list.hpp>
#undef SPOROS_READ_DEFINITIONS

namespace Kokkos::Impl {

/// What all files of a program must agree on, as in "Serial OpenMP Cuda, all checks".
struct BuildName {
  char text[128] = {};
  int size = 0;

  constexpr void append(const char* more) {
    while (*more != '\0') text[size++] = *more++;
  }
};

template <class Spaces>
struct BackendSet;

template <class... Spaces>
struct BackendSet<TypeList<Spaces...>> {
  static_assert((meets_contract<Spaces>() && ...));

  using Default = DefaultExecutionSpace;

  /// A template, so that only the file that calls initialize compiles them.
  template <class Settings>
  static constexpr BackendHooks hooks[] = {Spaces::template impl_hooks<Settings>()...};

  template <class Settings>
  SPOROS_UNOPTIMIZED static void start_profiler([[maybe_unused]] const Settings& settings) {
#if !SPOROS_DEVICE_PASS
    Profiler::start<DefaultHostExecutionSpace, Default>(settings.profile.boolean(), settings.trace.text);
#endif
  }

  SPOROS_UNOPTIMIZED static void start_checks(bool diagnoses, [[maybe_unused]] bool profiles) {
#if SPOROS_IS_OBSERVED
    Default::impl_start_observer(diagnoses, profiles);
#else
    if (diagnoses) warn({"SPOROS_DIAGNOSE has no effect. Build with SPOROS_CHECKED and SPOROS_ENABLE_EMULATED_GPU."});
#endif
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
    AllocationLog::get().new_page = [](std::size_t bytes) -> void* {
      if (state().device_id < 0) return ::operator new(bytes, std::nothrow);
      return DefaultBackend::LabelSpace().impl_allocate(bytes, "the labels of a checked build");
    };
#endif
  }

  static int device_count() {
#if SPOROS_HAS_GPU
    return Default::impl_vendor::device_count().count;
#else
    return -1;
#endif
  }

  static constexpr BuildName build_name(const char* checks) {
    BuildName name;
    for (const char* space : {Spaces::name()...}) {
      if (name.size > 0) name.append(" ");
      name.append(space);
    }
    name.append(checks);
    return name;
  }
};

struct EnabledBackends : BackendSet<EnabledSpaces> {};

#if !SPOROS_DEVICE_PASS
static constexpr BuildName this_files_build = EnabledBackends::build_name(SPOROS_CHECKS_NAME);
[[maybe_unused]] static const bool this_file_agrees = check_files_agree(this_files_build.text, __BASE_FILE__);
#endif

}  // namespace Kokkos::Impl

namespace Kokkos {
using DefaultMemorySpace = DefaultExecutionSpace::memory_space;
using DefaultHostMemorySpace = DefaultHostExecutionSpace::memory_space;
}  // namespace Kokkos
