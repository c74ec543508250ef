// Tells a tool, if there is one, what the program does.
#pragma once

#include <sporos/runtime/state.hpp>

namespace Kokkos {

namespace Impl {

/// Reports a kernel or a fence from its construction to its destruction.
class ToolSpan {
 public:
  ToolSpan(const SpanHooks& hooks, Label label, std::uint32_t device) : m_end(hooks.end) {
    if (hooks.begin != nullptr) hooks.begin(label.c_str(), device, &m_id);
  }
  ~ToolSpan() {
    if (m_end != nullptr) m_end(m_id);
  }
  ToolSpan(const ToolSpan&) = delete;
  ToolSpan& operator=(const ToolSpan&) = delete;

 private:
  void (*m_end)(std::uint64_t);
  std::uint64_t m_id = 0;
};

/// The number by which tools know an execution space instance.
constexpr std::uint32_t tool_device_id(std::uint32_t backend, int device, std::uint32_t instance) {
  return backend << 24 | static_cast<std::uint32_t>(device) << 17 | (instance & 0x1ffff);
}

inline void report_memory(ToolHooks::MemoryHook hook, const char* space, Label label, const void* data,
                          std::size_t bytes) {
  if (hook == nullptr) return;
  SpaceHandle handle{};
  std::snprintf(handle.name, sizeof handle.name, "%s", space);
  hook(handle, label.c_str(), data, bytes);
}

}  // namespace Impl

namespace Profiling {

/// Opens a named region of the program, which lasts until the matching popRegion.
inline void pushRegion(Impl::Label label) {
  if (const auto hook = Impl::state().tools.push_region) hook(label.c_str());
}

inline void popRegion() {
  if (const auto hook = Impl::state().tools.pop_region) hook();
}

/// A region that lasts as long as this object.
class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(Impl::Label label) { pushRegion(label); }
  ~ScopedRegion() { popRegion(); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
};

}  // namespace Profiling
}  // namespace Kokkos
