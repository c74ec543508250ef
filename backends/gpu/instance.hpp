// The state behind a GPU execution space instance: a stream, and the working memory of the kernels on it.
#pragma once

#include <sporos/runtime/allocation.hpp>
#include <sporos/space/execution_space.hpp>

#include "device.hpp"

namespace Kokkos::Impl {

/// Device memory that one stream's kernels reuse. The stream orders them, so a launch holds it only while it queues.
template <class Gpu>
class StreamBuffer {
 public:
  struct Lease {
    std::unique_lock<std::mutex> lock;
    char* data = nullptr;
    std::size_t bytes = 0;
  };

  StreamBuffer(GpuDevice<Gpu>& device, typename Gpu::Stream stream) : m_device(device), m_stream(stream) {}
  ~StreamBuffer() { release(); }
  StreamBuffer(const StreamBuffer&) = delete;
  StreamBuffer& operator=(const StreamBuffer&) = delete;

  /// At least `bytes`: as the last kernel left them, or zeros if the buffer has had to grow.
  SPOROS_NOINLINE Lease lease(Label kernel, std::size_t bytes) {
    std::unique_lock<std::mutex> lock(m_mutex);
    if (bytes > m_bytes) grow(kernel, max_of(bytes, 65536));
    return {std::move(lock), m_data, m_bytes};
  }

  bool is_allocated() const { return m_data != nullptr; }

 private:
  SPOROS_UNOPTIMIZED void grow(Label kernel, std::size_t bytes) {
    release();
    m_data = static_cast<char*>(m_device.allocate(MemoryKind::device, bytes));
    if (m_data == nullptr) fail_out_of_memory(Gpu::name, kernel, bytes);
    m_bytes = bytes;
    m_device.select();
    Gpu::zero(m_stream, m_data, bytes);
  }

  SPOROS_UNOPTIMIZED void release() noexcept {
    if (m_data != nullptr) m_device.deallocate(MemoryKind::device, m_data, m_bytes);
    m_data = nullptr;
    m_bytes = 0;
  }

  GpuDevice<Gpu>& m_device;
  typename Gpu::Stream m_stream;
  std::mutex m_mutex;
  char* m_data = nullptr;
  std::size_t m_bytes = 0;
};

/// The start of a block of pinned memory in which a kernel leaves its result.
struct alignas(64) MailboxHeader {
  unsigned is_full;
  std::size_t bytes;  // of the whole block
};

template <class Gpu>
struct GpuInstance : Instance {
  using Stream = typename Gpu::Stream;

  SPOROS_UNOPTIMIZED GpuInstance(bool is_default, GpuDevice<Gpu>& on, Stream queue, bool owns_queue)
      : Instance(is_default), device(on), stream(queue), owns_stream(owns_queue) {}
  SPOROS_UNOPTIMIZED ~GpuInstance() {
    free_mailbox(spare_mailbox);
    if (owns_stream) Gpu::destroy_stream(stream);
  }
  GpuInstance(const GpuInstance&) = delete;
  GpuInstance& operator=(const GpuInstance&) = delete;

  /// A stream that is handed over is destroyed even if this fails.
  static Handle make(bool is_default, GpuDevice<Gpu>& on, Stream queue, bool owns_queue) {
    try {
      return make_handle<GpuInstance>(is_default, on, queue, owns_queue);
    } catch (...) {
      if (owns_queue) Gpu::destroy_stream(queue);
      throw;
    }
  }

  std::uint32_t tool_id() const { return tool_device_id(Gpu::tool_type, device.id, id); }

  /// The stream, with its device made current, to queue something on at once.
  Stream use() const {
    device.select();
    if (const auto hook = profiler().before_gpu_work) hook(stream, tool_id());
    return stream;
  }

  void wait() const {
    const std::uint64_t launches = launch_log.launches();
    device.select();
    Gpu::wait(stream);
    launch_log.forget(launches, device.id, id);
  }

  bool has_working_memory() const {
    return team_scratch.is_allocated() || reduction_partials.is_allocated() || scan_board.is_allocated() ||
           large_arguments.is_allocated();
  }

  void free_mailbox(MailboxHeader* mailbox) noexcept {
    if (mailbox != nullptr) device.deallocate(MemoryKind::pinned, mailbox, mailbox->bytes);
  }

  GpuDevice<Gpu>& device;
  const Stream stream;
  const bool owns_stream;

  // A launch that leases several takes them in this order.
  StreamBuffer<Gpu> team_scratch{device, stream};
  StreamBuffer<Gpu> team_scratch_flags{device, stream};
  StreamBuffer<Gpu> reduction_partials{device, stream};
  StreamBuffer<Gpu> scan_board{device, stream};
  StreamBuffer<Gpu> large_arguments{device, stream};

  /// Set in an instance that adds its kernels to a graph.
  void (*record)(GpuInstance&, Label, const void* entry, const LaunchShape&, Argument kernel, Argument body) = nullptr;

  std::uint32_t scans = 0;  // guarded by the lease of scan_board
  std::atomic<MailboxHeader*> spare_mailbox{nullptr};
};

}  // namespace Kokkos::Impl
