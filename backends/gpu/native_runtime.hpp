// The runtime calls that CUDA and HIP spell alike but for a prefix: devices, streams, events, copies and launches.
//
// The including back end defines SPOROS_VENDOR(Name) as cudaName or hipName, and SPOROS_VENDOR_PREFIX as that prefix in
// quotes. A build has one device back end, so one definition serves the whole program.
#pragma once

#if defined(SPOROS_VENDOR)
#include "native.hpp"
#include "native_graphs.hpp"

/// Makes the call, and throws an error that names it if it fails.
#define SPOROS_VENDOR_CALL(Name, ...) check(SPOROS_VENDOR(Name)(__VA_ARGS__), SPOROS_VENDOR_PREFIX #Name)

namespace Kokkos::Impl {

/// `Self` is the vendor struct. It adds what differs, among that `try_allocate` and `record_all_work`.
template <class Self, class GpuThread>
struct NativeRuntime : NativeKernels<GpuThread> {
  using Status = SPOROS_VENDOR(Error_t);
  using Stream = SPOROS_VENDOR(Stream_t);
  using Event = SPOROS_VENDOR(Event_t);
  using Graphs = NativeGraphs<Self>;

  static void check(Status status, const char* call, Label label = Label()) {
    if (status != SPOROS_VENDOR(Success)) fail_call(status, call, label);
  }

  /// For where nothing can be thrown. Such calls fail after a fault, which the next wait reports, and at exit. This
  /// takes the failure out of the runtime's record of the last error, where the program's own checks would find it.
  static bool succeeds(Status status) noexcept {
    if (status != SPOROS_VENDOR(Success)) (void)SPOROS_VENDOR(GetLastError)();
    return status == SPOROS_VENDOR(Success);
  }

  SPOROS_UNOPTIMIZED static DeviceCount device_count() noexcept {
    int count = 0;
    const Status status = SPOROS_VENDOR(GetDeviceCount)(&count);
    return {succeeds(status) ? count : 0, SPOROS_VENDOR(GetErrorString)(status)};
  }
  static void select_device(int id) { SPOROS_VENDOR_CALL(SetDevice, id); }

  /// A blocking stream, so that it stays in order with a program's own calls on the legacy default stream.
  static Stream create_stream() {
    Stream stream = nullptr;
    SPOROS_VENDOR_CALL(StreamCreate, &stream);
    return stream;
  }
  static void destroy_stream(Stream stream) noexcept { succeeds(SPOROS_VENDOR(StreamDestroy)(stream)); }

  static bool is_per_thread(Stream stream) noexcept {
    return stream == SPOROS_VENDOR(StreamPerThread) || (stream == nullptr && Self::is_default_stream_per_thread);
  }
  static bool is_capturing(Stream stream) noexcept { return Graphs::is_capturing(stream); }
  static void give_to_capture(Stream stream, void (*release)(void*), void* data) {
    Graphs::give_to_capture(stream, release, data);
  }

  static void wait(Stream stream) {
    const RelaxedCapture relaxed;
    SPOROS_VENDOR_CALL(StreamSynchronize, stream);
  }
  static void wait_for_device() { check(SPOROS_VENDOR(DeviceSynchronize)(), SPOROS_VENDOR_PREFIX "DeviceSynchronize"); }
  static bool is_idle(Stream stream) {
    const Status status = SPOROS_VENDOR(StreamQuery)(stream);
    if (status != SPOROS_VENDOR(ErrorNotReady)) check(status, SPOROS_VENDOR_PREFIX "StreamQuery");
    return succeeds(status);
  }

  static Event create_event() noexcept {
    Event event = nullptr;
    succeeds(SPOROS_VENDOR(EventCreate)(&event));
    return event;
  }
  static void destroy_event(Event event) noexcept { succeeds(SPOROS_VENDOR(EventDestroy)(event)); }
  static void record_event(Event event, Stream stream) noexcept { succeeds(SPOROS_VENDOR(EventRecord)(event, stream)); }
  static bool is_pending(Event event) noexcept {
    const RelaxedCapture relaxed;
    const Status status = SPOROS_VENDOR(EventQuery)(event);
    return !succeeds(status) && status == SPOROS_VENDOR(ErrorNotReady);
  }
  static float milliseconds_between(Event first, Event second) noexcept {
    float time = 0;
    succeeds(SPOROS_VENDOR(EventElapsedTime)(&time, first, second));
    return time;
  }

  SPOROS_UNOPTIMIZED static Event create_passed_event(int device) {
    const RelaxedCapture relaxed;
    Event event = nullptr;
    Stream empty = nullptr;
    select_device(device);
    SPOROS_VENDOR_CALL(EventCreateWithFlags, &event, SPOROS_VENDOR(EventDisableTiming));
    SPOROS_VENDOR_CALL(StreamCreateWithFlags, &empty, SPOROS_VENDOR(StreamNonBlocking));
    record_event(event, empty);
    destroy_stream(empty);
    return event;
  }
  static void wait_for_event(Event event) {
    const RelaxedCapture relaxed;
    SPOROS_VENDOR_CALL(EventSynchronize, event);
  }

  /// An event that comes after all work on a device, where the driver can record one. Elsewhere a stream of its own
  /// waits for each stream that it is told to follow, and the event comes after that.
  class WorkMarker {
   public:
    SPOROS_UNOPTIMIZED explicit WorkMarker(int device) : m_device(device) {
      select_device(device);
      SPOROS_VENDOR_CALL(EventCreateWithFlags, &m_mark, SPOROS_VENDOR(EventDisableTiming));
      if (sees_all_streams()) return;
      SPOROS_VENDOR_CALL(EventCreateWithFlags, &m_link, SPOROS_VENDOR(EventDisableTiming));
      SPOROS_VENDOR_CALL(StreamCreateWithFlags, &m_follower, SPOROS_VENDOR(StreamNonBlocking));
    }

    static bool sees_all_streams() { return Self::can_record_all_work(); }

    SPOROS_UNOPTIMIZED void follow(Stream stream) noexcept {
      if (m_follower == nullptr || is_capturing(stream) || !succeeds(SPOROS_VENDOR(SetDevice)(m_device))) return;
      record_event(m_link, stream);
      succeeds(SPOROS_VENDOR(StreamWaitEvent)(m_follower, m_link, 0));
    }

    SPOROS_UNOPTIMIZED void set() {
      select_device(m_device);
      m_follower == nullptr ? Self::record_all_work(m_mark) : SPOROS_VENDOR_CALL(EventRecord, m_mark, m_follower);
    }

    bool is_pending() const { return NativeRuntime::is_pending(m_mark); }

   private:
    int m_device;
    Event m_mark = nullptr;
    Event m_link = nullptr;
    Stream m_follower = nullptr;
  };

  SPOROS_UNOPTIMIZED static void* allocate(MemoryKind kind, std::size_t bytes) {
    const RelaxedCapture relaxed;
    void* data = nullptr;
    const Status status = Self::try_allocate(kind, &data, bytes);
    if (status != SPOROS_VENDOR(ErrorMemoryAllocation)) check(status, SPOROS_VENDOR_PREFIX "Malloc");
    return succeeds(status) ? data : nullptr;
  }

  /// Takes back what a program may have advised about managed memory.
  SPOROS_UNOPTIMIZED static void reset_advice(void* data, std::size_t bytes, int devices) noexcept {
    const RelaxedCapture relaxed;
    constexpr int host = SPOROS_VENDOR(CpuDeviceId);
    succeeds(Self::advise(data, bytes, SPOROS_VENDOR(MemAdviseUnsetReadMostly), host));
    succeeds(Self::advise(data, bytes, SPOROS_VENDOR(MemAdviseUnsetPreferredLocation), host));
    for (int user = host; user < devices; ++user) {
      succeeds(Self::advise(data, bytes, SPOROS_VENDOR(MemAdviseUnsetAccessedBy), user));
    }
  }

  static void copy(Stream stream, void* to, const void* from, std::size_t bytes) {
    SPOROS_VENDOR_CALL(MemcpyAsync, to, from, bytes, SPOROS_VENDOR(MemcpyDefault), stream);
  }
  static void copy_rows(Stream stream, void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                        std::size_t width, std::size_t rows) {
    SPOROS_VENDOR_CALL(Memcpy2DAsync, to, to_pitch, from, from_pitch, width, rows, SPOROS_VENDOR(MemcpyDefault),
                       stream);
  }
  static void zero(Stream stream, void* to, std::size_t bytes) {
    SPOROS_VENDOR_CALL(MemsetAsync, to, 0, bytes, stream);
  }

  /// Occupancy is asked for blocks of a few waves, which waste no registers by their size.
  SPOROS_UNOPTIMIZED static KernelProperties kernel_properties(const void* kernel_id) {
    const RelaxedCapture relaxed;
    SPOROS_VENDOR(FuncAttributes) found{};
    SPOROS_VENDOR_CALL(FuncGetAttributes, &found, kernel_id);
    const int threads = min_of(found.maxThreadsPerBlock, Self::occupancy_block_size);
    int blocks = 0;
    SPOROS_VENDOR_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, &blocks, kernel_id, threads, 0);
    const bool can_start_early = Self::has_dependent_launch && found.ptxVersion >= 90;
    return {found.maxThreadsPerBlock, blocks * threads, static_cast<Index>(found.sharedSizeBytes), can_start_early,
            found.numRegs};
  }

  static void launch(Label label, Stream stream, const void* kernel_id, const LaunchShape& shape, Argument kernel,
                     Argument body) {
    void* arguments[] = {const_cast<void*>(kernel.data), const_cast<void*>(body.data)};
    if constexpr (Self::has_dependent_launch) {
      if (shape.starts_early) return Self::launch_early(label, stream, kernel_id, shape, arguments);
    }
    check(SPOROS_VENDOR(LaunchKernel)(kernel_id, shape.blocks, shape.threads, arguments, shape.shared_bytes, stream),
          SPOROS_VENDOR_PREFIX "LaunchKernel", label);
  }

 protected:
  using RelaxedCapture = typename Graphs::RelaxedCapture;

 private:
  [[noreturn]] SPOROS_UNOPTIMIZED static void fail_call(Status status, const char* call, Label label) {
    succeeds(status);
    fail_vendor_call(call, label, SPOROS_VENDOR(GetErrorName)(status), SPOROS_VENDOR(GetErrorString)(status));
  }
};

}  // namespace Kokkos::Impl

#undef SPOROS_VENDOR_CALL
#endif
