// The state behind a GPU execution space instance: a stream, and the working memory of the kernels on it.
#pragma once

#include <sporos/runtime/batch_launches.hpp>

#include "stream_buffer.hpp"

namespace Kokkos::Impl {

/// The start of a block of pinned memory in which a kernel leaves its result.
struct alignas(64) MailboxHeader {
  unsigned is_full;
  std::size_t bytes;  // of the whole block
};

/// What all instances of a process share.
template <class Gpu>
struct GpuShared {
  GpuDevices<Gpu> devices;
  MemoryCache<Gpu> cache{devices};

  bool batches_all_launches = false;

  // The file that starts the back end sets these, so that no other compiles what they lead to.
  HeldLaunches& (*batch_of)(GpuInstance<Gpu>&) = nullptr;
  bool (*try_staged_copy)(GpuInstance<Gpu>&, void* to, const void* from, std::size_t bytes) = nullptr;
};

template <class Gpu>
struct GpuInstance : GpuStream<Gpu> {
  using Stream = typename Gpu::Stream;
  using Record = void (*)(GpuInstance&, Label, const void* kernel_id, const LaunchShape&, Argument kernel,
                          Argument body);
  using GpuStream<Gpu>::device;
  using GpuStream<Gpu>::id;
  using GpuStream<Gpu>::stream;

  /// With `recorder`, the instance adds its kernels to a graph through that, and queues none.
  SPOROS_UNOPTIMIZED GpuInstance(GpuShared<Gpu>& process, bool is_default, GpuDevice<Gpu>& on, Stream queue,
                                 bool owns_queue, Record recorder = nullptr)
      : GpuStream<Gpu>(is_default, on, queue, owns_queue), shared(process), record(recorder) {
    if (record == nullptr) shared.devices.add(*this);
  }
  SPOROS_UNOPTIMIZED ~GpuInstance() {
    try {
      this->send_held_launches();
    } catch (const std::exception& error) {
      warn({"an instance of ", Gpu::name, " ends with launches that never ran. ", error.what()});
    }
    if (record == nullptr) shared.devices.remove(*this);
    delete this->batch.load();
    free_mailbox(spare_mailbox);
    if (this->owns_stream) Gpu::destroy_stream(stream);
  }
  GpuInstance(const GpuInstance&) = delete;
  GpuInstance& operator=(const GpuInstance&) = delete;

  /// A stream that is handed over is destroyed even if this fails.
  static Handle make(GpuShared<Gpu>& process, bool is_default, GpuDevice<Gpu>& on, Stream queue, bool owns_queue) {
    try {
      return make_handle<GpuInstance>(process, is_default, on, queue, owns_queue);
    } catch (...) {
      if (owns_queue) Gpu::destroy_stream(queue);
      throw;
    }
  }

  /// An instance with a new stream.
  SPOROS_UNOPTIMIZED static Handle make(GpuShared<Gpu>& process, bool is_default, GpuDevice<Gpu>& on) {
    Gpu::select_device(on.id);
    Handle instance = make(process, is_default, on, Gpu::create_stream(), true);
    instance.get<GpuInstance>()->is_private = true;
    return instance;
  }

  std::uint32_t tool_id() const { return tool_device_id(Gpu::tool_type, device.id, id); }

  /// The stream, with its device made current, to queue something on at once.
  SPOROS_NOINLINE Stream use() const {
    this->send_held_launches();
    device.select();
    if (!this->owns_stream) is_captured();
    if (const auto hook = profiler().before_gpu_work; hook != nullptr && !is_recording()) hook(stream, tool_id());
    return stream;
  }

  /// The stream, for the program, which may go on to capture it.
  Stream share_stream() const {
    this->send_held_launches();
    this->is_private = false;
    return stream;
  }

  /// Whether the program is capturing the stream into a graph.
  SPOROS_NOINLINE bool is_captured() const {
    if (this->is_private) return false;
    const bool answer = Gpu::is_capturing(stream);
    if (!this->owns_stream) this->may_be_captured.store(answer, std::memory_order_relaxed);
    return answer;
  }

  /// Whether what is queued goes into a graph, so that there is nothing to wait for.
  bool is_recording() const { return record != nullptr || is_captured(); }

  /// Whether the calling thread's next launch is held back. A program that brings its own stream makes its own calls on
  /// it, so only a scope holds launches there. A tool must hear of each launch as it is made.
  bool holds_launches() const {
    SPOROS_IF_OBSERVED(if (observer != nullptr) return false;)
    const bool is_wanted = batches_launches || (shared.batches_all_launches && this->owns_stream);
    return Gpu::has_graphs && is_wanted && !tool_listens() && !Gpu::is_per_thread(stream) && !is_recording();
  }

  /// Whether a kernel starts while the one before it runs. Its blocks fill the GPU while they wait, so it does not if
  /// another instance might have used the room.
  bool starts_early(const KernelProperties& kernel, const LaunchShape& shape) const {
    if (shape.blocks > Tuning::most_blocks_to_start_early) return false;
    return kernel.can_start_early && shared.devices.stream_count == 1 && !state().has_plain_launches && !is_recording();
  }

  /// Whether a loop that outgrows the GPU runs backwards. Such loops take turns, so that each starts on the data that
  /// the last one left in the cache. One that must keep its order always runs forwards.
  bool runs_backwards(bool keeps_order) {
    const bool backwards = !keeps_order && ran_forwards.load(std::memory_order_relaxed) && !state().has_plain_launches;
    ran_forwards.store(!backwards, std::memory_order_relaxed);
    return backwards;
  }

  /// Calls `wait_for_stream()`, and then forgets the kernels and copies that were queued before.
  template <class Wait>
  void wait_by(const Wait& wait_for_stream) const {
    const std::uint64_t launches = launch_log.launches();
    const std::uint64_t copies = shared.devices.host_copies.copies();
    this->send_held_launches();
    wait_for_stream();
    forget(launches, copies);
  }
  SPOROS_NOINLINE void forget(std::uint64_t launches, std::uint64_t copies) const {
    launch_log.forget(launches, device.id, id);
    shared.devices.host_copies.forget(copies, id);
    shared.cache.trim_if_idle();
  }

  SPOROS_NOINLINE void wait() const {
    device.select();
    wait_by([&] { Gpu::wait(stream); });
  }

  /// Comes before an allocation. A loop of temporary Views would otherwise fill the GPU with freed blocks that its own
  /// queued kernels keep from being reused. It asks about a capture first, since the allocation must know of one.
  SPOROS_NOINLINE void make_room() const {
    if (is_recording() || !shared.cache.is_pending_over_cap()) return;
    shared.devices.can_mark_work() ? wait() : shared.cache.wait_for_all_work();
  }

  /// A per-thread stream is another stream on each host thread, so a wait on this instance says nothing of the others.
  void note_host_copy(const void* data, std::size_t bytes) const {
    shared.devices.host_copies.add(Gpu::is_per_thread(stream) ? HostCopyLog::any_instance : id, data, bytes);
  }

  bool has_working_memory() const {
    return team_scratch.is_allocated() || reduction_partials.is_allocated() || scan_board.is_allocated() ||
           large_arguments.is_allocated();
  }

  void free_mailbox(MailboxHeader* mailbox) noexcept {
    if (mailbox != nullptr) shared.cache.deallocate(device, MemoryKind::pinned, mailbox, mailbox->bytes, false);
  }

  GpuShared<Gpu>& shared;
  const Record record;

  // A launch that leases several takes them in this order.
  StreamBuffer<Gpu> team_scratch{*this, Contents::any};
  StreamBuffer<Gpu> team_scratch_flags{*this, Contents::zeros};
  StreamBuffer<Gpu> reduction_partials{*this, Contents::zeros};
  StreamBuffer<Gpu> scan_board{*this, Contents::zeros};
  StreamBuffer<Gpu> large_arguments{*this, Contents::any};

  std::atomic<bool> ran_forwards{false};
  std::atomic<std::uint32_t> scans{0};
  std::atomic<MailboxHeader*> spare_mailbox{nullptr};
};

}  // namespace Kokkos::Impl
