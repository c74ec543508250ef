// How a program acts as its own tool: setting callbacks, and reading the device IDs that they get.
#pragma once

#include <sporos/runtime/tools.hpp>

namespace Kokkos::Tools::Experimental {

inline EventSet get_callbacks() { return Impl::tool_events(); }

/// Replaces all callbacks. No other thread may be using Sporos meanwhile.
SPOROS_UNOPTIMIZED inline void set_callbacks(const EventSet& events) {
  const EventSet none = {};
  Impl::tool_state.events = events;
  Impl::tool_state.listens = std::memcmp(&events, &none, sizeof none) != 0 || Impl::profiler().begin != nullptr;
}

/// Puts the callbacks aside until resume_tools. Any that are set in between are active until then.
inline void pause_tools() {
  Impl::ToolState& tools = Impl::tool_state;
  if (!tools.is_paused) tools.paused = tools.events;
  tools.is_paused = true;
  set_callbacks({});
}

SPOROS_UNOPTIMIZED inline void resume_tools() {
  Impl::ToolState& tools = Impl::tool_state;
  if (tools.is_paused) set_callbacks(tools.paused);
  tools.is_paused = false;
}

// Each of these replaces one callback. Null removes it.
#define SPOROS_CALLBACK_SETTER(setter, event)              \
  inline void setter(decltype(EventSet::event) callback) { \
    Impl::tool_state.events.event = callback;              \
    set_callbacks(Impl::tool_events());                    \
  }
SPOROS_CALLBACK_SETTER(set_init_callback, init)
SPOROS_CALLBACK_SETTER(set_finalize_callback, finalize)
SPOROS_CALLBACK_SETTER(set_parse_args_callback, parse_args)
SPOROS_CALLBACK_SETTER(set_print_help_callback, print_help)
SPOROS_CALLBACK_SETTER(set_request_tool_settings_callback, request_tool_settings)
SPOROS_CALLBACK_SETTER(set_provide_tool_programming_interface_callback, provide_tool_programming_interface)
SPOROS_CALLBACK_SETTER(set_declare_metadata_callback, declare_metadata)
SPOROS_CALLBACK_SETTER(set_begin_parallel_for_callback, begin_parallel_for)
SPOROS_CALLBACK_SETTER(set_end_parallel_for_callback, end_parallel_for)
SPOROS_CALLBACK_SETTER(set_begin_parallel_reduce_callback, begin_parallel_reduce)
SPOROS_CALLBACK_SETTER(set_end_parallel_reduce_callback, end_parallel_reduce)
SPOROS_CALLBACK_SETTER(set_begin_parallel_scan_callback, begin_parallel_scan)
SPOROS_CALLBACK_SETTER(set_end_parallel_scan_callback, end_parallel_scan)
SPOROS_CALLBACK_SETTER(set_begin_single_callback, begin_single)
SPOROS_CALLBACK_SETTER(set_end_single_callback, end_single)
SPOROS_CALLBACK_SETTER(set_begin_fence_callback, begin_fence)
SPOROS_CALLBACK_SETTER(set_end_fence_callback, end_fence)
SPOROS_CALLBACK_SETTER(set_push_region_callback, push_region)
SPOROS_CALLBACK_SETTER(set_pop_region_callback, pop_region)
SPOROS_CALLBACK_SETTER(set_create_profile_section_callback, create_profile_section)
SPOROS_CALLBACK_SETTER(set_start_profile_section_callback, start_profile_section)
SPOROS_CALLBACK_SETTER(set_stop_profile_section_callback, stop_profile_section)
SPOROS_CALLBACK_SETTER(set_destroy_profile_section_callback, destroy_profile_section)
SPOROS_CALLBACK_SETTER(set_profile_event_callback, profile_event)
SPOROS_CALLBACK_SETTER(set_allocate_data_callback, allocate_data)
SPOROS_CALLBACK_SETTER(set_deallocate_data_callback, deallocate_data)
SPOROS_CALLBACK_SETTER(set_begin_deep_copy_callback, begin_deep_copy)
SPOROS_CALLBACK_SETTER(set_end_deep_copy_callback, end_deep_copy)
SPOROS_CALLBACK_SETTER(set_dual_view_sync_callback, sync_dual_view)
SPOROS_CALLBACK_SETTER(set_dual_view_modify_callback, modify_dual_view)

// Only runtime/tuning.hpp calls these.
SPOROS_CALLBACK_SETTER(set_declare_input_type_callback, declare_input_type)
SPOROS_CALLBACK_SETTER(set_declare_output_type_callback, declare_output_type)
SPOROS_CALLBACK_SETTER(set_request_output_values_callback, request_output_values)
SPOROS_CALLBACK_SETTER(set_declare_optimization_goal_callback, declare_optimization_goal)
SPOROS_CALLBACK_SETTER(set_begin_context_callback, begin_tuning_context)
SPOROS_CALLBACK_SETTER(set_end_context_callback, end_tuning_context)
#undef SPOROS_CALLBACK_SETTER

/// The top 8 bits of a device ID.
enum struct DeviceType { Serial, OpenMP, Cuda, HIP, OpenMPTarget, HPX, Threads, SYCL, OpenACC, Unknown };

template <class Space>
struct DeviceTypeTraits {
  static constexpr DeviceType id = static_cast<DeviceType>(Space::impl_tool_type);
};

/// The device ID that the events of this instance carry.
template <class Space>
std::uint32_t device_id(const Space& space) {
  return space.impl_tool_id();
}

/// The part of it that all instances of `Space` share.
template <class Space>
constexpr std::uint32_t device_id_root() {
  return Impl::tool_device_id(static_cast<std::uint32_t>(DeviceTypeTraits<Space>::id), 0, 0);
}

/// A device ID taken apart.
struct ExecutionSpaceIdentifier {
  DeviceType type;
  std::uint32_t device_id;
  std::uint32_t instance_id;
};

constexpr ExecutionSpaceIdentifier identifier_from_devid(std::uint32_t id) {
  const auto type = static_cast<DeviceType>(id >> 24);
  const std::uint32_t device = (id >> 17) & 0x7f;
  const std::uint32_t instance = id & 0x1ffff;
  return {type < DeviceType::Unknown ? type : DeviceType::Unknown, device, instance};
}

}  // namespace Kokkos::Tools::Experimental
