// The table of events through which a tool watches a program, with the signatures of the KokkosP interface. A loaded
// library and a program's own callbacks both fill it. The built-in profiler hears the same events through a second one.
#pragma once

#include <sporos/base/macros.hpp>
#include <sporos/runtime/tuning_values.hpp>

#include <cstddef>
#include <cstdint>

/// The revision of the interface that tools are told at start-up.
#define KOKKOSP_INTERFACE_VERSION 20240906

// The interface is one of C, so these are global, and programs may write `struct` before their names.

/// A memory space's name, as tools receive it.
struct Kokkos_Profiling_SpaceHandle {
  char name[64];
};

struct Kokkos_Profiling_KokkosPDeviceInfo {
  std::size_t deviceID;
};

/// What a tool may ask for. Compiled tools rely on the size of this and of the next type.
struct Kokkos_Tools_ToolSettings {
  bool requires_global_fencing;
  bool padding[255];
};

/// What a tool may call.
struct Kokkos_Tools_ToolProgrammingInterface {
  void (*fence)(std::uint32_t device);
  void (*padding[31])();
};

namespace Kokkos {
namespace Tools {

using SpaceHandle = Kokkos_Profiling_SpaceHandle;
using KokkosPDeviceInfo = Kokkos_Profiling_KokkosPDeviceInfo;

namespace Experimental {

using ToolSettings = Kokkos_Tools_ToolSettings;
using ToolProgrammingInterface = Kokkos_Tools_ToolProgrammingInterface;

/// One callback for each event, or null. A `begin` callback chooses the ID that its `end` gets.
struct EventSet {
  using impl_begin = void (*)(const char* label, std::uint32_t device, std::uint64_t* id);
  using impl_end = void (*)(std::uint64_t id);
  using impl_memory = void (*)(SpaceHandle, const char* label, const void* data, std::uint64_t bytes);
  using impl_section = void (*)(std::uint32_t id);
  using impl_dual_view = void (*)(const char* label, const void* data, bool is_device);
  using impl_variable = void (*)(const char* name, std::size_t id, VariableInfo*);

  void (*init)(int place_in_chain, std::uint64_t version, std::uint32_t devices, KokkosPDeviceInfo*);
  void (*finalize)();
  void (*parse_args)(int argc, char** argv);
  void (*print_help)(char* program);
  void (*request_tool_settings)(std::uint32_t count, ToolSettings*);
  void (*provide_tool_programming_interface)(std::uint32_t count, ToolProgrammingInterface);
  void (*declare_metadata)(const char* key, const char* value);

  impl_begin begin_parallel_for, begin_parallel_reduce, begin_parallel_scan, begin_fence;
  impl_end end_parallel_for, end_parallel_reduce, end_parallel_scan, end_fence;

  void (*push_region)(const char* label);
  void (*pop_region)();
  void (*create_profile_section)(const char* label, std::uint32_t* id);
  impl_section start_profile_section, stop_profile_section, destroy_profile_section;
  void (*profile_event)(const char* label);

  impl_memory allocate_data, deallocate_data;
  void (*begin_deep_copy)(SpaceHandle to_space, const char* to_label, const void* to, SpaceHandle from_space,
                          const char* from_label, const void* from, std::uint64_t bytes);
  void (*end_deep_copy)();
  impl_dual_view sync_dual_view, modify_dual_view;

  impl_variable declare_input_type, declare_output_type;
  void (*request_output_values)(std::size_t context, std::size_t, const VariableValue*, std::size_t, VariableValue*);
  void (*begin_tuning_context)(std::size_t context);
  void (*end_tuning_context)(std::size_t context, VariableValue);
  void (*declare_optimization_goal)(std::size_t context, OptimizationGoal);

  impl_begin begin_single;
  impl_end end_single;
};

}  // namespace Experimental
}  // namespace Tools

namespace Impl {

using ToolEvents = Tools::Experimental::EventSet;

/// The kinds of row in the built-in profiler. The first four are also the kinds of event that it hears of.
enum class Profiled { kernel, fence, region, copy, title, functor, space, view, track };

/// Gives a text about a type. It is called only if someone listens.
using TypeText = const char* (*)();

/// What is known of a kernel beside its label.
struct KernelFacts {
  TypeText functor, tag;  // see type_name
  TypeText source;        // see type_source
  long long iterations;
};

/// For the library's own kernels, and for what is no kernel.
inline constexpr KernelFacts no_facts = {};

/// How a GPU back end has launched a kernel.
struct LaunchFacts {
  long long blocks;
  int threads;  // in a block
  long long shared_bytes;
  int registers;              // of a thread, or 0 if unknown
  long long resident_blocks;  // that the device holds at once
  double occupancy;           // the part of the device's threads that those make up
};

/// Separate from a tool's events, so that the profiler can run beside a tool. All are null unless it is on.
struct ProfilerHooks {
  void (*begin)(Profiled, const char* label, std::uint32_t device, const KernelFacts&);
  void (*begin_copy)(const char* to_space, const char* to, const char* from_space, const char* from, std::uint64_t);
  void (*end)(Profiled);
  void (*allocate)(const char* space, const char* label, const void* data, std::uint64_t bytes);
  void (*deallocate)(const void* data);
  void (*finish)();
  void (*before_gpu_work)(void* stream, std::uint32_t device);
  void (*after_gpu_launch)(const LaunchFacts&);
};

struct ToolState {
  bool listens = false;  // whether any event or hook is set: all that a program without a tool ever reads
  bool wants_fences = true;
  bool is_paused = false;
  std::uint32_t global_fence_id = 0;
  ToolEvents events = {};
  ToolEvents paused = {};
  ProfilerHooks profiler = {};
};

/// Not part of State, which is made on first use, so that a launch can read `listens` without testing for that.
SPOROS_PER_PROCESS ToolState tool_state;

}  // namespace Impl
}  // namespace Kokkos
