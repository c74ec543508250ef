// The SYCL devices that Sporos can use, and the queues that it knows on them. SYCL cannot wait for a device, so a wait
// for all work goes through this list.
#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "work_item.hpp"

namespace Kokkos::Impl {

/// The queue of an instance.
struct SyclStream {
  sycl::queue queue;
  int device;
  std::optional<sycl::event> last_work;  // set once the instance is gone
};

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() == sycl::info::event_command_status::complete;
}

class SyclPlatform;

/// Never destroyed, so that memory can come back after finalize.
SPOROS_PER_PROCESS SyclPlatform* sycl_platform;

class SyclPlatform {
 public:
  struct Device {
    sycl::device device;
    sycl::context context;
  };

  /// The devices are those like SYCL's default one: of its platform and its type. Several platforms may offer one GPU.
  SPOROS_UNOPTIMIZED SyclPlatform() {
    try {
      const sycl::device best(sycl::default_selector_v);
      for (const sycl::device& device :
           best.get_platform().get_devices(best.get_info<sycl::info::device::device_type>())) {
        if (has_sub_group_size(device)) devices.push_back({device, sycl::queue(device).get_context()});
      }
      why_none = message({best.get_info<sycl::info::device::name>().c_str(), " has no sub-groups of ",
                          SyclWorkItem::sub_group_size, " work-items, which SPOROS_SYCL_SUB_GROUP_SIZE asks for"});
    } catch (const sycl::exception& error) {
      why_none = error.what();
    }
  }

  std::vector<Device> devices;
  std::string why_none;

  SPOROS_UNOPTIMIZED SyclStream* open(const sycl::queue& queue, int device) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    forget_finished();
    return m_streams.emplace_back(std::make_unique<SyclStream>(SyclStream{queue, device, {}})).get();
  }

  /// The stream stays on the list until its work is done.
  SPOROS_UNOPTIMIZED void close(SyclStream* stream) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    stream->last_work = SyclImplementation::mark(stream->queue);
  }

  /// The queues of `device` that may hold work.
  SPOROS_NOINLINE std::vector<sycl::queue> queues_of(int device) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    forget_finished();
    std::vector<sycl::queue> queues;
    for (const auto& stream : m_streams) {
      if (stream->device == device) queues.push_back(stream->queue);
    }
    return queues;
  }

 private:
  static bool has_sub_group_size(const sycl::device& device) {
    const std::vector<std::size_t> sizes = device.get_info<sycl::info::device::sub_group_sizes>();
    return std::find(sizes.begin(), sizes.end(), SyclWorkItem::sub_group_size) != sizes.end();
  }

  SPOROS_UNOPTIMIZED void forget_finished() {
    const auto is_finished = [](const auto& stream) { return stream->last_work && is_complete(*stream->last_work); };
    m_streams.erase(std::remove_if(m_streams.begin(), m_streams.end(), is_finished), m_streams.end());
  }

  std::mutex m_mutex;  // guards the streams
  std::vector<std::unique_ptr<SyclStream>> m_streams;
};

}  // namespace Kokkos::Impl
