// The GPUs that a process has opened, the streams that its instances have on them, and what is known of their work.
#pragma once

#include <sporos/space/execution_space.hpp>

#include "device.hpp"
#include "host_copy_log.hpp"

namespace Kokkos::Impl {

/// The launches that an instance holds back. See launch_batch.hpp, which only the file that starts the back end
/// compiles.
class HeldLaunches {
 public:
  virtual ~HeldLaunches() = default;
  virtual void hold(Label label, const void* kernel_id, const LaunchShape& shape, Argument kernel, Argument body) = 0;
  virtual void send() = 0;
};

/// The part of an instance that other threads see while it lives.
template <class Gpu>
struct GpuStream : Instance {
  GpuStream(bool is_default, GpuDevice<Gpu>& on, typename Gpu::Stream queue, bool owns_queue)
      : Instance(is_default), device(on), stream(queue), owns_stream(owns_queue), may_be_captured(owns_queue) {}

  /// Comes before anything else is queued on the stream, and before a wait for it.
  SPOROS_ALWAYS_INLINE void send_held_launches() const {
    if (HeldLaunches* const held = batch.load(std::memory_order_acquire)) held->send();
  }

  GpuDevice<Gpu>& device;
  typename Gpu::Stream stream;
  const bool owns_stream;

  /// The driver is asked about a program's own stream only if its last work was captured. The program may destroy an
  /// idle stream a little before its instance, and it must not be touched then.
  mutable std::atomic<bool> may_be_captured;

  /// Nobody can capture a stream that Sporos made and has shown to no one, so the driver is not asked about it.
  mutable std::atomic<bool> is_private{false};

  std::atomic<HeldLaunches*> batch{nullptr};  // made when the first launch is held

  GpuStream* previous = nullptr;
  GpuStream* next = nullptr;
};

template <class Gpu>
class GpuDevices {
 public:
  static constexpr int max_count = 64;

  DeviceCount found;
  int default_id = 0;
  HostCopyLog host_copies;
  std::atomic<int> stream_count{0};
  std::atomic<bool> has_batches{false};

  /// Device `id`, or the default one for -1.
  SPOROS_NOINLINE GpuDevice<Gpu>& operator[](int id) {
    if (id < 0) id = default_id;
    GpuDevice<Gpu>* const known = id < found.count ? m_devices[id].load(std::memory_order_acquire) : nullptr;
    return known != nullptr ? *known : open(id);
  }

  /// Waits for all work on all devices, that on the program's own streams included.
  void wait() {
    send_held_launches();
    const std::uint64_t copies = host_copies.copies();
    for_each_device([](GpuDevice<Gpu>& device) { device.wait(); });
    host_copies.forget(copies, HostCopyLog::any_instance);
  }

  SPOROS_NOINLINE void send_held_launches() {
    if (!has_batches) return;
    const Lock lock(m_mutex);
    for (GpuStream<Gpu>* each = m_streams; each != nullptr; each = each->next) each->send_held_launches();
    if (found.count > 1) Gpu::select_device(default_id);
  }

  SPOROS_UNOPTIMIZED void add(GpuStream<Gpu>& added) {
    const Lock lock(m_mutex);
    ++stream_count;
    added.next = m_streams;
    m_streams = &added;
    if (added.next != nullptr) added.next->previous = &added;
    if (Gpu::is_per_thread(added.stream)) m_has_per_thread_streams = true;
  }

  /// The stream's work may go on without its instance, so later markers still follow it.
  SPOROS_UNOPTIMIZED void remove(GpuStream<Gpu>& removed) noexcept {
    const Lock lock(m_mutex);
    --stream_count;
    (removed.previous != nullptr ? removed.previous->next : m_streams) = removed.next;
    if (removed.next != nullptr) removed.next->previous = removed.previous;
    removed.device.marker.follow(removed.stream);
  }

  /// The instance with this ID, or an empty handle if it is gone.
  SPOROS_UNOPTIMIZED Handle find(std::uint32_t id) {
    const Lock lock(m_mutex);
    for (GpuStream<Gpu>* each = m_streams; each != nullptr; each = each->next) {
      if (each->id != id) continue;
      int owners = each->owners;  // at 0, its destructor is waiting for the lock
      while (owners > 0 && !each->owners.compare_exchange_weak(owners, owners + 1)) {
      }
      if (owners > 0) return Handle(each);
    }
    return {};
  }

  /// Calls `visit(stream)` for each stream whose work goes into a graph just now, and says whether there is one. A call
  /// that waits for or marks a whole device would spoil those graphs.
  template <class Visit>
  bool for_each_capture(const Visit& visit) {
    const Lock lock(m_mutex);
    bool found_one = false;
    for (GpuStream<Gpu>* each = m_streams; each != nullptr; each = each->next) {
      if (each->is_private || !each->may_be_captured) continue;
      if (Gpu::is_capturing(each->stream)) {
        visit(each->stream);
        found_one = true;
      } else if (!each->owns_stream) {
        each->may_be_captured = false;
      }
    }
    return found_one;
  }
  SPOROS_NOINLINE bool has_capture() {
    return for_each_capture([](typename Gpu::Stream) {});
  }

  /// Whether a marker comes after all work of all instances. One that goes by a list of streams cannot name the
  /// per-thread streams of other threads.
  bool can_mark_work() { return !m_has_per_thread_streams || Gpu::WorkMarker::sees_all_streams(); }

  /// Marks the end of the work that is queued now, in place of an earlier mark. It waits for nothing.
  SPOROS_UNOPTIMIZED void mark_work() {
    send_held_launches();
    const Lock lock(m_mutex);
    for (GpuStream<Gpu>* each = m_streams; each != nullptr; each = each->next) each->device.marker.follow(each->stream);
    for_each_device([](GpuDevice<Gpu>& device) { device.marker.set(); });
  }

  SPOROS_UNOPTIMIZED bool is_marked_work_done() {
    bool is_done = true;
    for_each_device([&](GpuDevice<Gpu>& device) { is_done = is_done && !device.marker.is_pending(); });
    return is_done;
  }

 private:
  using Lock = std::lock_guard<std::mutex>;

  SPOROS_UNOPTIMIZED GpuDevice<Gpu>& open(int id) {
    if (id >= found.count) {
      fail({"Device ID ", id, " does not exist: ", Gpu::name, " finds ", found.count, " GPU(s), numbered from 0."});
    }
    const Lock lock(m_mutex);
    if (m_devices[id] == nullptr) m_devices[id] = new GpuDevice<Gpu>(id, found.count == 1);
    return *m_devices[id];
  }

  /// The default device comes last, which leaves it current.
  template <class Visit>
  void for_each_device(const Visit& visit) {
    for (int step = 1; step <= found.count; ++step) {
      if (GpuDevice<Gpu>* const known = m_devices[(default_id + step) % found.count]) visit(*known);
    }
  }

  std::mutex m_mutex;  // guards the list of streams, the markers' streams, and the opening of devices
  std::atomic<GpuDevice<Gpu>*> m_devices[max_count] = {};
  GpuStream<Gpu>* m_streams = nullptr;
  std::atomic<bool> m_has_per_thread_streams{false};
};

}  // namespace Kokkos::Impl
