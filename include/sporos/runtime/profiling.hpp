// The events that a program may report itself. Without a tool they do nothing.
#pragma once

#include <sporos/runtime/tool_callbacks.hpp>

namespace Kokkos {

namespace Impl {

inline void push_region(Label label) {
  if (const auto hook = tool_events().push_region) {
    fence_if_tool_asks();
    hook(label.c_str());
  }
  if (const auto hook = profiler().begin) hook(Profiled::region, label.c_str(), 0, no_facts);
}

}  // namespace Impl

namespace Tools {

/// Whether any callback is set, by a library or by the program, or the built-in profiler is on.
inline bool profileLibraryLoaded() { return Impl::tool_listens(); }

// pykokkos-base binds these by address, so a name is a std::string where the rest of Sporos takes a Label.

/// Opens a named region of the program, which lasts until the matching popRegion.
inline void pushRegion(const std::string& label) { Impl::push_region(label); }
inline void popRegion() {
  if (const auto hook = Impl::profiler().end) hook(Impl::Profiled::region);
  if (const auto hook = Impl::tool_events().pop_region) {
    Impl::fence_if_tool_asks();
    hook();
  }
}

/// Unlike regions, sections may overlap, and may be started and stopped many times.
inline void createProfileSection(const std::string& label, std::uint32_t* id) {
  *id = 0;
  if (const auto hook = Impl::tool_events().create_profile_section) hook(label.c_str(), id);
}
inline void startSection(std::uint32_t id) {
  if (const auto hook = Impl::tool_events().start_profile_section) hook(id);
}
inline void stopSection(std::uint32_t id) {
  if (const auto hook = Impl::tool_events().stop_profile_section) hook(id);
}
inline void destroyProfileSection(std::uint32_t id) {
  if (const auto hook = Impl::tool_events().destroy_profile_section) hook(id);
}

/// Marks one moment.
inline void markEvent(const std::string& label) {
  if (const auto hook = Impl::tool_events().profile_event) hook(label.c_str());
}

/// Records a fact about this run.
inline void declareMetadata(const std::string& key, const std::string& value) {
  if (const auto hook = Impl::tool_events().declare_metadata) hook(key.c_str(), value.c_str());
}

// What follows is for work that a program does by other means, such as a kernel or an allocator of its own.

inline void beginParallelFor(Impl::Label label, std::uint32_t device, std::uint64_t* id) {
  Impl::begin_event(Impl::Profiled::kernel, Impl::tool_events().begin_parallel_for, label, device, id);
}
inline void beginParallelReduce(Impl::Label label, std::uint32_t device, std::uint64_t* id) {
  Impl::begin_event(Impl::Profiled::kernel, Impl::tool_events().begin_parallel_reduce, label, device, id);
}
inline void beginParallelScan(Impl::Label label, std::uint32_t device, std::uint64_t* id) {
  Impl::begin_event(Impl::Profiled::kernel, Impl::tool_events().begin_parallel_scan, label, device, id);
}
inline void endParallelFor(std::uint64_t id) {
  Impl::end_event(Impl::Profiled::kernel, Impl::tool_events().end_parallel_for, id);
}
inline void endParallelReduce(std::uint64_t id) {
  Impl::end_event(Impl::Profiled::kernel, Impl::tool_events().end_parallel_reduce, id);
}
inline void endParallelScan(std::uint64_t id) {
  Impl::end_event(Impl::Profiled::kernel, Impl::tool_events().end_parallel_scan, id);
}

inline void beginFence(Impl::Label label, std::uint32_t device, std::uint64_t* id) {
  Impl::begin_event(Impl::Profiled::fence, Impl::tool_events().begin_fence, label, device, id);
}
inline void endFence(std::uint64_t id) { Impl::end_event(Impl::Profiled::fence, Impl::tool_events().end_fence, id); }

inline SpaceHandle make_space_handle(const char* name) { return Impl::space_handle(name); }

inline void allocateData(const SpaceHandle& space, Impl::Label label, const void* data, std::uint64_t bytes) {
  if (const auto hook = Impl::tool_events().allocate_data) hook(space, label.c_str(), data, bytes);
  if (const auto hook = Impl::profiler().allocate) hook(space.name, label.c_str(), data, bytes);
}
inline void deallocateData(const SpaceHandle& space, Impl::Label label, const void* data, std::uint64_t bytes) {
  if (const auto hook = Impl::tool_events().deallocate_data) hook(space, label.c_str(), data, bytes);
  if (const auto hook = Impl::profiler().deallocate) hook(data);
}

inline void beginDeepCopy(const SpaceHandle& to_space, Impl::Label to_label, const void* to,
                          const SpaceHandle& from_space, Impl::Label from_label, const void* from,
                          std::uint64_t bytes) {
  if (const auto hook = Impl::tool_events().begin_deep_copy) {
    hook(to_space, to_label.c_str(), to, from_space, from_label.c_str(), from, bytes);
  }
  if (const auto hook = Impl::profiler().begin_copy) {
    hook(to_space.name, to_label.c_str(), from_space.name, from_label.c_str(), bytes);
  }
}
inline void endDeepCopy() {
  if (const auto hook = Impl::profiler().end) hook(Impl::Profiled::copy);
  if (const auto hook = Impl::tool_events().end_deep_copy) hook();
}

inline void syncDualView(Impl::Label label, const void* data, bool to_device) {
  if (const auto hook = Impl::tool_events().sync_dual_view) hook(label.c_str(), data, to_device);
}
inline void modifyDualView(Impl::Label label, const void* data, bool on_device) {
  if (const auto hook = Impl::tool_events().modify_dual_view) hook(label.c_str(), data, on_device);
}

}  // namespace Tools

namespace Profiling {

// Every name of Tools is also one of Profiling.
using namespace Tools;  // NOLINT(google-build-using-namespace)
namespace Experimental {
using namespace Tools::Experimental;  // NOLINT(google-build-using-namespace)
}

/// A region that lasts as long as this object.
class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(Impl::Label label) { Impl::push_region(label); }
  ~ScopedRegion() { Tools::popRegion(); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
};

/// A section that exists as long as this object.
class [[nodiscard]] ProfilingSection {
 public:
  explicit ProfilingSection(const std::string& label) { Tools::createProfileSection(label, &m_id); }
  ~ProfilingSection() { Tools::destroyProfileSection(m_id); }
  ProfilingSection(const ProfilingSection&) = delete;
  ProfilingSection& operator=(const ProfilingSection&) = delete;

  void start() const { Tools::startSection(m_id); }
  void stop() const { Tools::stopSection(m_id); }

 private:
  std::uint32_t m_id = 0;
};

}  // namespace Profiling
}  // namespace Kokkos
