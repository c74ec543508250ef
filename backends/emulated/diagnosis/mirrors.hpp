// Follows the Views that have a copy on each side of the bus, to tell when one copy is out of date.
//
// These are the pairs that a build without a GPU makes one allocation: a View with its create_mirror_view, and the
// sides of a DualView. A read is stale if it would give another value there. Where that is in doubt, nothing is said.
#pragma once

#include <sporos/checks/allocations.hpp>

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

#include "../memory.hpp"

namespace Kokkos::Impl {

struct HostSide;

/// What the host has written to a mirror, beside what was there before.
struct HostWrites {
  const char* view;
  const char* now;
  const char* before;
};

/// The same, kept from a mirror that was freed without a copy.
struct LostWrites {
  const char* view = nullptr;
  std::vector<char> now, before;
};

struct DeviceSide {
  AddressMap::Block block;            // `begin` is null once it is freed
  std::vector<HostSide*> mirrors;     // on the host
  std::uint64_t possible_writes = 1;  // the launches and copies that could reach it
  std::uint64_t writes = 0;           // those that may have replaced what the host has written to a mirror
  bool is_indexed = false;            // by the running kernel

  LostWrites lost = {};

  void note_write() {
    if (lost.view != nullptr) lost = {};
    ++writes;
    ++possible_writes;
  }
};

struct HostSide {
  AddressMap::Block block;
  std::shared_ptr<DeviceSide> device;

  // To find what the host has written: its bytes as they were when it first indexed them after the device's last write.
  std::vector<char> baseline = {};
  std::uint64_t baseline_writes = 0;

  // To find what the device has written, for as long as the host has written nothing since the last copy.
  bool is_as_copied = false;
  std::size_t hash_as_copied = 0;
  std::uint64_t compared_writes = 0;
  std::vector<char> device_bytes = {};  // empty if they equalled the host's when they were last compared
  std::uint64_t suspicions = 0;

  bool has_baseline() const { return !baseline.empty() && baseline_writes == device->writes; }
  void keep_baseline() {
    if (!has_baseline()) baseline.assign(block.begin, block.begin + block.bytes);
    baseline_writes = device->writes;
  }

  std::size_t hash() const { return std::hash<std::string_view>()({block.begin, block.bytes}); }
  void note_copy() {
    is_as_copied = true;
    hash_as_copied = hash();
    baseline.clear();
  }

  /// Brings `device_bytes` up to date.
  void compare(EmulatedMemory& memory) {
    if (!is_as_copied || std::exchange(compared_writes, device->possible_writes) == device->possible_writes) return;
    const char* const other = device->block.begin;
    const EmulatedMemory::Open open(memory, other, block.bytes);
    const bool differs = std::memcmp(other, block.begin, block.bytes) != 0;
    suspicions = 0;
    device_bytes.assign(other, other + (differs ? block.bytes : 0));
  }
};

/// Its owner serialises the calls.
class Mirrors {
 public:
  /// Pairs two whole allocations, if just one of them is the emulated GPU's.
  void pair(const void* source, const void* mirror, bool is_new, const EmulatedMemory& memory) {
    const bool source_is_host = memory.holds(mirror);
    const void* const host_data = source_is_host ? source : mirror;
    const void* const device_data = source_is_host ? mirror : source;
    const AddressMap::Block host = AllocationLog::get().allocations.find(host_data);
    const AddressMap::Block device = AllocationLog::get().allocations.find(device_data);
    const bool are_whole = host.begin == host_data && device.begin == device_data && host.bytes == device.bytes;
    if (!are_whole || !memory.holds(device_data) || memory.can_reach(host_data)) return;

    forget_host(host.begin);
    std::shared_ptr<DeviceSide>& device_side = m_devices[device.begin];
    if (device_side == nullptr) device_side = std::make_shared<DeviceSide>(DeviceSide{device, {}});
    HostSide& host_side = m_hosts[host.begin] = {host, device_side};
    device_side->mirrors.push_back(&host_side);
    if (is_new && source_is_host) {
      host_side.baseline.resize(host.bytes);
      host_side.baseline_writes = device_side->writes;
    } else if (is_new) {
      host_side.note_copy();
    }
  }

  HostSide* host_side_at(const void* address) {
    return find(m_hosts, address, [](HostSide& side) { return &side; });
  }
  DeviceSide* device_side_at(const void* address) {
    return find(m_devices, address, [](std::shared_ptr<DeviceSide>& side) { return side.get(); });
  }

  /// The addresses between the mirrors on either side of `address`, which is in none.
  AddressMap::Block gap_around(const char* address) const {
    const auto next = m_hosts.upper_bound(address);
    const AddressMap::Block before = next != m_hosts.begin() ? std::prev(next)->second.block : AddressMap::Block();
    const char* const begin = before.begin + before.bytes;
    const std::uintptr_t end = next != m_hosts.end() ? reinterpret_cast<std::uintptr_t>(next->first) : UINTPTR_MAX;
    return {begin, end - reinterpret_cast<std::uintptr_t>(begin)};
  }

  void has_copied(const void* to, const void* from, std::size_t bytes) {
    HostSide* host = host_side_at(to);
    if (host != nullptr) {
      host->baseline.clear();
      host->is_as_copied = false;
    } else if (DeviceSide* const device = device_side_at(to)) {
      device->note_write();
      host = host_side_at(from);
    }
    if (host == nullptr || bytes != host->block.bytes) return;
    if (host->device->block.begin != to && host->device->block.begin != from) return;
    host->note_copy();
    host->compared_writes = host->device->possible_writes;
    host->device_bytes = {};
  }

  void forget_host(const void* data) {
    const auto found = m_hosts.find(static_cast<const char*>(data));
    if (found == m_hosts.end()) return;
    HostSide& host = found->second;
    DeviceSide& device = *host.device;
    if (host.has_baseline() && std::memcmp(host.block.begin, host.baseline.data(), host.block.bytes) != 0) {
      device.lost = {
          host.block.name, {host.block.begin, host.block.begin + host.block.bytes}, std::move(host.baseline)};
    }
    device.mirrors.erase(std::find(device.mirrors.begin(), device.mirrors.end(), &host));
    if (device.mirrors.empty() && device.lost.view == nullptr) m_devices.erase(device.block.begin);
    m_hosts.erase(found);
  }

  /// Keeps a last copy of its bytes, since without a GPU its mirrors would still hold them.
  void forget_device(DeviceSide& device, EmulatedMemory& memory) {
    for (HostSide* const host : device.mirrors) host->compare(memory);
    const char* const begin = std::exchange(device.block.begin, nullptr);
    m_devices.erase(begin);
  }

 private:
  template <class Map, class SideOf>
  static auto find(Map& sides, const void* address, const SideOf& side_of) -> decltype(side_of(sides.begin()->second)) {
    auto found = sides.upper_bound(static_cast<const char*>(address));
    if (found == sides.begin()) return nullptr;
    auto* const side = side_of((--found)->second);
    return side->block.holds(address) ? side : nullptr;
  }

  std::map<const char*, HostSide> m_hosts;
  std::map<const char*, std::shared_ptr<DeviceSide>> m_devices;
};

}  // namespace Kokkos::Impl
