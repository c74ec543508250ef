// Where the emulated GPU differs from a CPU thread: see sporos/base/primitives.hpp.
#pragma once

#include <sporos/base/cpu_primitives.hpp>
#include <sporos/base/reach.hpp>

#include <atomic>
#include <cstring>

#include "../gpu/thread_hint.hpp"

namespace Kokkos::Impl {

/// How the emulator hears of accesses to memory that it shares with the host. See unawaited.hpp.
struct AccessWatch {
  std::atomic<bool> has_work{false};    // that nobody has waited for
  std::atomic<bool> has_copies{false};  // among it, into the host's memory
  void (*on_access)(const char* name, const void* element, std::size_t bytes) = nullptr;
};
SPOROS_PER_PROCESS AccessWatch access_watch;

struct EmulatedPrimitives : CpuPrimitives {
  /// In yield.hpp, because it needs the block runner.
  static inline void pause(unsigned turns, unsigned earlier_pauses);

  template <class Space>
  static unsigned thread_hint() {
    return on_gpu() ? thread_in_grid<Space>() : 0;
  }

  template <class Memory>
  static void note_access(const char* view, const void* element, std::size_t bytes) {
    if constexpr (host_can_reach<Memory>) {
      const bool may_race = device_can_reach<Memory> ? access_watch.has_work : access_watch.has_copies;
      if (may_race) access_watch.on_access(view, element, bytes);
    }
  }

  /// Some tools abort at a space that they do not know, so the emulator's spaces pass for kinds of CUDA memory.
  static const char* prefix_for_tools(const char* space) {
    return std::strncmp(space, "Emulated", 8) == 0 ? "Cuda" : "";
  }
};

}  // namespace Kokkos::Impl

#define SPOROS_HOST_PRIMITIVES EmulatedPrimitives
