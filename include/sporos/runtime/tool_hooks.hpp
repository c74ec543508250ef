// The callbacks through which a profiling tool watches a program, with the signatures of the KokkosP interface.
#pragma once

#include <cstdint>

namespace Kokkos::Impl {

/// A memory space's name, as tools receive it.
struct SpaceHandle {
  char name[64];
};

/// The callbacks around something that takes time. `begin` chooses the ID that `end` gets.
struct SpanHooks {
  void (*begin)(const char* label, std::uint32_t device, std::uint64_t* id) = nullptr;
  void (*end)(std::uint64_t id) = nullptr;
};

struct ToolHooks {
  using MemoryHook = void (*)(SpaceHandle, const char* label, const void* data, std::uint64_t bytes);

  SpanHooks parallel_for, parallel_reduce, parallel_scan, fence;
  MemoryHook allocate = nullptr;
  MemoryHook deallocate = nullptr;
  void (*push_region)(const char* label) = nullptr;
  void (*pop_region)() = nullptr;
};

}  // namespace Kokkos::Impl
