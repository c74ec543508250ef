// How the library tells a tool what it does. Each report is one test of a flag, with the rest out of line.
#pragma once

#include <sporos/runtime/tool_hooks.hpp>
#include <sporos/runtime/wait.hpp>

#include <typeinfo>

namespace Kokkos::Impl {

// Declared here because <cxxabi.h> takes the global name `abi`: see tests/structure/core_alone.cpp.
extern "C" char* __cxa_demangle(const char*, char*, std::size_t*, int*);  // NOLINT

inline bool tool_listens() { return __builtin_expect(tool_state.listens, false); }
SPOROS_ALWAYS_INLINE inline const ToolEvents& tool_events() { return tool_state.events; }
SPOROS_ALWAYS_INLINE inline const ProfilerHooks& profiler() { return tool_state.profiler; }

/// The number by which tools know an instance: 8 bits for the back end, 7 for the device and 17 for the instance.
constexpr std::uint32_t tool_device_id(std::uint32_t backend, int device, std::uint32_t instance) {
  return backend << 24 | static_cast<std::uint32_t>(device) << 17 | (instance & 0x1ffff);
}

SPOROS_UNOPTIMIZED inline Tools::SpaceHandle space_handle(const char* name) {
  Tools::SpaceHandle handle{};
  std::snprintf(handle.name, sizeof handle.name, "%s%s", HostPrimitives::prefix_for_tools(name), name);
  return handle;
}

/// A fence on a tool's behalf. Tools know it by its label. None is made while a graph is recorded, since it would
/// break the capture of the stream.
SPOROS_UNOPTIMIZED inline void tool_fence(std::uint32_t /*device*/ = 0) {
  if (this_thread.records_graph) return;
  const auto begin = tool_events().begin_fence;
  const auto end = tool_events().end_fence;
  std::uint64_t id = 0;
  if (begin != nullptr) {
    begin("Kokkos::Tools::invoke_kokkosp_callback: Kokkos Profile Tool Fence", tool_state.global_fence_id, &id);
  }
  fence_backends_quietly();
  if (end != nullptr) end(id);
}

/// Comes before each event that a tool may time, so that asynchronous work counts where it was launched.
SPOROS_ALWAYS_INLINE inline void fence_if_tool_asks() {
  if (tool_state.wants_fences) tool_fence();
}

/// The mangled name of a type. Without RTTI, a text that holds the name.
template <class T>
const char* type_name() {
#if defined(__cpp_rtti)
  return typeid(T).name();
#else
  return __PRETTY_FUNCTION__;
#endif
}

/// A text that holds the file and line of a lambda. Only clang puts those in the name of a type.
#if defined(__clang__)
template <class T>
const char* signature_with() {
  return __PRETTY_FUNCTION__;
}
template <class T>
inline constexpr TypeText type_source = signature_with<T>;
#else
template <class T>
inline constexpr TypeText type_source = nullptr;
#endif

SPOROS_UNOPTIMIZED inline void append_demangled(std::string& out, const char* name) {
  char* const readable = __cxa_demangle(name, nullptr, nullptr, nullptr);
  out += readable != nullptr ? readable : name;
  std::free(readable);
}

/// Tools know a kernel without a label by the types of its functor and of its tag.
SPOROS_UNOPTIMIZED inline void tell_tool(ToolEvents::impl_begin hook, const char* label, std::uint32_t device,
                                         std::uint64_t* id, const KernelFacts& facts) {
  if (*label != '\0' || facts.functor == nullptr) return hook(label, device, id);
  std::string name;
  append_demangled(name, facts.functor());
  if (std::strcmp(facts.tag(), type_name<void>()) != 0) append_demangled(name += '/', facts.tag());
  hook(name.c_str(), device, id);
}

/// Opens a kernel or a fence. The profiler starts after the tool and stops before it, so it does not time the tool.
SPOROS_UNOPTIMIZED inline void begin_event(Profiled kind, ToolEvents::impl_begin hook, Label label,
                                           std::uint32_t device, std::uint64_t* id,
                                           const KernelFacts& facts = no_facts) {
  if (hook != nullptr && kind == Profiled::kernel) fence_if_tool_asks();
  if (hook != nullptr) tell_tool(hook, label.c_str(), device, id, facts);
  if (profiler().begin != nullptr) profiler().begin(kind, label.c_str(), device, facts);
}

SPOROS_UNOPTIMIZED inline void end_event(Profiled kind, ToolEvents::impl_end hook, std::uint64_t id) {
  if (profiler().end != nullptr) profiler().end(kind);
  if (hook != nullptr && kind == Profiled::kernel) fence_if_tool_asks();
  if (hook != nullptr) hook(id);
}

enum class Activity { parallel_for, parallel_reduce, parallel_scan, fence };

/// Set by `single`, whose launch is a parallel_for or a parallel_reduce to all but the tools that know of it.
SPOROS_PER_THREAD(bool, next_kernel_is_single);

/// The points of a policy, or its teams. It is defined with the patterns, which know the policies.
template <class Policy>
Index iterations_of(const Policy& policy);

/// Reports a kernel or a fence from its construction to its destruction.
class ToolSpan {
 public:
  /// A global fence.
  explicit ToolSpan(Label label) {
    if (tool_listens()) begin(Activity::fence, label, tool_state.global_fence_id);
  }

  /// The fence of an instance.
  template <class Space>
  ToolSpan(Activity activity, const Space& space, Label label) {
    if (tool_listens()) begin(activity, label, space.impl_tool_id());
  }

  /// A program's kernel, with the type_name and the type_source of its functor.
  template <class Policy>
  ToolSpan(Activity activity, const Policy& policy, Label label, TypeText functor, TypeText source) {
    if (tool_listens()) begin_kernel(activity, policy, label, functor, source);
  }

  /// One of the library's own kernels, whose label is put together only for a tool.
  template <class Space>
  ToolSpan(const Space& space, std::initializer_list<MessagePart> label) {
    if (tool_listens()) begin(label, space.impl_tool_id());
  }

  ~ToolSpan() {
    if (m_has_begun) end();
  }
  ToolSpan(const ToolSpan&) = delete;
  ToolSpan& operator=(const ToolSpan&) = delete;

 private:
  template <class Policy>
  SPOROS_NOINLINE void begin_kernel(Activity activity, const Policy& policy, Label label, TypeText functor,
                                    TypeText source) {
    begin(activity, label, policy.space().impl_tool_id(),
          {functor, type_name<typename Policy::work_tag>, source, iterations_of(policy)});
  }

  SPOROS_UNOPTIMIZED void begin(Activity activity, Label label, std::uint32_t device,
                                const KernelFacts& facts = no_facts) {
    if (this_thread.records_graph) return;
    const ToolEvents& on = tool_events();
    const ToolEvents::impl_begin begins[] = {on.begin_parallel_for, on.begin_parallel_reduce, on.begin_parallel_scan,
                                             on.begin_fence};
    const ToolEvents::impl_end ends[] = {on.end_parallel_for, on.end_parallel_reduce, on.end_parallel_scan,
                                         on.end_fence};
    m_end = ends[static_cast<int>(activity)];
    m_is_kernel = activity != Activity::fence;
    m_has_begun = true;
    auto hook = begins[static_cast<int>(activity)];
    if (m_is_kernel && next_kernel_is_single) {
      next_kernel_is_single = false;  // a body on the host may launch kernels of its own
      if (on.begin_single != nullptr || on.end_single != nullptr) {
        hook = on.begin_single;
        m_end = on.end_single;
      }
    }
    begin_event(m_is_kernel ? Profiled::kernel : Profiled::fence, hook, label, device, &m_id, facts);
  }

  SPOROS_UNOPTIMIZED void begin(std::initializer_list<MessagePart> label, std::uint32_t device) {
    begin(Activity::parallel_for, message(label), device);
  }

  SPOROS_UNOPTIMIZED void end() const { end_event(m_is_kernel ? Profiled::kernel : Profiled::fence, m_end, m_id); }

  ToolEvents::impl_end m_end = nullptr;
  std::uint64_t m_id = 0;
  bool m_is_kernel = false;
  bool m_has_begun = false;
};

/// Reports a deep_copy from its construction to its destruction, unless it is a step of another.
class ToolCopy {
 public:
  /// Each operand is a View, or the address of a single value.
  template <class To, class From>
  ToolCopy(const To& to, const From& from) {
    if (tool_listens()) begin(describe(to), describe(from));
  }
  ~ToolCopy() {
    if (m_is_outermost) end();
  }
  ToolCopy(const ToolCopy&) = delete;
  ToolCopy& operator=(const ToolCopy&) = delete;

 private:
  struct Operand {
    const char* space;
    Label label;
    const void* data;
    std::uint64_t bytes;
    bool is_one_value = false;
  };

  template <class T>
  static Operand describe(const T& of) {
    if constexpr (std::is_pointer_v<T>) {
      return {"Host", "Scalar", of, sizeof *of, true};
    } else {
      return {T::memory_space::name(), of.impl_label(), of.data(), of.size() * sizeof(typename T::value_type)};
    }
  }

  SPOROS_UNOPTIMIZED void begin(const Operand& to, const Operand& from) {
    if (this_thread.in_deep_copy || this_thread.records_graph) return;
    m_end = tool_events().end_deep_copy;
    if (const auto hook = tool_events().begin_deep_copy) {
      hook(space_handle(to.space), to.label.c_str(), to.data, space_handle(from.space), from.label.c_str(), from.data,
           to.bytes);
    }
    if (const auto hook = profiler().begin_copy) {
      hook(to.space, to.label.c_str(), from.is_one_value ? "one value" : from.space, from.label.c_str(), to.bytes);
    }
    this_thread.in_deep_copy = true;
    m_is_outermost = true;
  }

  SPOROS_UNOPTIMIZED void end() const {
    this_thread.in_deep_copy = false;
    if (profiler().end != nullptr) profiler().end(Profiled::copy);
    if (m_end != nullptr) m_end();
  }

  void (*m_end)() = nullptr;
  bool m_is_outermost = false;
};

/// `data` is not a pointer to const, because g++ would then warn that this reads uninitialised memory.
SPOROS_UNOPTIMIZED inline void report_allocation(const char* space, const char* label, void* data, std::size_t bytes) {
  if (const auto hook = tool_events().allocate_data) hook(space_handle(space), label, data, bytes);
  if (const auto hook = profiler().allocate) hook(space, label, data, bytes);
}

SPOROS_UNOPTIMIZED inline void report_deallocation(const char* space, const char* label, const void* data,
                                                   std::size_t bytes) {
  if (const auto hook = tool_events().deallocate_data) hook(space_handle(space), label, data, bytes);
  if (const auto hook = profiler().deallocate) hook(data);
}

}  // namespace Kokkos::Impl
