// What a program says of a graph or a node besides its work: the device, the label and the work tag.
#pragma once

#include <sporos/policy/traits.hpp>

namespace Kokkos {

namespace Impl {

/// Names a device, by an instance that runs on it. Programs read `m_exec`, so it has Kokkos's name.
template <class Space>
struct DeviceHandle {
  Space m_exec;

  friend bool operator==(const DeviceHandle& a, const DeviceHandle& b) { return a.m_exec == b.m_exec; }
  friend bool operator!=(const DeviceHandle& a, const DeviceHandle& b) { return !(a == b); }
};

template <class T>
inline constexpr bool is_device_handle = false;
template <class Space>
inline constexpr bool is_device_handle<DeviceHandle<Space>> = true;

/// What `node_props` returns. `Device` is a DeviceHandle, or DeviceOfGraph.
template <class Device>
struct NodeProperties {
  std::string label;
  Device device;
};
struct DeviceOfGraph {};

/// The first argument of a `then` function: a label, or what `node_props` returns. It refers to the caller's object.
template <class Space>
struct NodeOptions {
  NodeOptions() = default;
  template <class Text, std::enable_if_t<std::is_convertible_v<const Text&, Label>, int> = 0>
  NodeOptions(const Text& text) : label(text) {}
  NodeOptions(const NodeProperties<DeviceOfGraph>& given) : label(given.label) {}
  NodeOptions(const NodeProperties<DeviceHandle<Space>>& given) : label(given.label), instance(&given.device.m_exec) {}

  const Space& instance_or(const Space& otherwise) const { return instance != nullptr ? *instance : otherwise; }

  Label label;
  const Space* instance = nullptr;
};

}  // namespace Impl

namespace Experimental {

/// The device that `space` runs on, for a Graph or for `node_props`.
template <class Space, std::enable_if_t<is_execution_space_v<Space>, int> = 0>
Kokkos::Impl::DeviceHandle<Space> get_device_handle(const Space& space) {
  return {space};
}

/// A node's label, its device, or both in either order.
inline Kokkos::Impl::NodeProperties<Kokkos::Impl::DeviceOfGraph> node_props(std::string label = "") {
  return {std::move(label), {}};
}
template <class Space>
auto node_props(const Kokkos::Impl::DeviceHandle<Space>& device, std::string label = "") {
  return Kokkos::Impl::NodeProperties<Kokkos::Impl::DeviceHandle<Space>>{std::move(label), device};
}
template <class Space>
auto node_props(std::string label, const Kokkos::Impl::DeviceHandle<Space>& device) {
  return Experimental::node_props(device, std::move(label));
}

/// Gives the functor of a `then` node a work tag.
template <class Tag = void>
struct ThenPolicy {
  static_assert(std::is_void_v<Tag> || Kokkos::Impl::IsWorkTag<Tag>::value, "A ThenPolicy takes only a work tag.");
  using work_tag = Tag;
};

}  // namespace Experimental
}  // namespace Kokkos
