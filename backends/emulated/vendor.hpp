// The emulated GPU, as the vendor struct of gpu/vendor.hpp. Its limits are the tighter of NVIDIA's and AMD's.
#pragma once

#include <chrono>

#include "machine.hpp"

namespace sporos {
class EmulatedGpu;
}

namespace Kokkos::Impl {

SPOROS_PER_THREAD(int, current_emulated_device);

template <class Kernel>
struct ByAddress;

/// See EmulatedLaunch::stored_bytes.
template <class Kernel, class Body>
inline constexpr std::size_t stored_body_bytes = 0;
template <class Kernel, class Body>
inline constexpr std::size_t stored_body_bytes<ByAddress<Kernel>, const Body*> = sizeof(Body);

/// The thread that a block's runner is running just now.
class EmulatedThread {
 public:
  explicit EmulatedThread(BlockRunner& runner) : m_runner(&runner) {}

  int index() const { return m_runner->thread; }
  int block_size() const { return m_runner->block_size; }
  unsigned block() const { return m_runner->block; }
  unsigned grid_size() const { return m_runner->grid_size; }
  int wave_width() const { return m_runner->wave_width; }

  void barrier() const { m_runner->barrier(); }
  void sync_lanes(LaneMask lanes) const { m_runner->exchange(lanes, 0, 0); }
  unsigned shuffle(LaneMask lanes, unsigned word, int source) const {
    return m_runner->exchange(lanes, word, source).word;
  }
  LaneMask ballot(LaneMask lanes, bool vote) const { return m_runner->exchange(lanes, vote ? 1 : 0, 0).votes; }
  static void fence_system() {}
  static unsigned count_in(unsigned* count) { return (*count)++; }

  static char* dynamic_shared() { return EmulatedMachine::get().shared_memory(); }
  template <class Storage>
  static Storage* static_shared() {
    static Storage storage;
    return &storage;
  }

 private:
  BlockRunner* m_runner;
};

struct EmulatedVendor {
  using Space = sporos::EmulatedGpu;
  using Thread = EmulatedThread;
  using Stream = EmulatedStream*;
  struct Graphs;

  static constexpr const char* name = "EmulatedGpu";
  static constexpr std::uint32_t tool_type = 9;
  static constexpr int least_wave_width = BlockRunner::least_wave_width;
  static constexpr bool can_launch = true;
  static constexpr bool has_real_times = false;
  static constexpr bool has_graphs = true;
  static constexpr bool has_function_pointers = true;
  static constexpr bool blocks_may_wait = true;
  static constexpr bool has_dependent_launch = false;
  static constexpr bool needs_launch_bounds = false;
  static constexpr bool shares_memory_with_host = false;
  static constexpr std::size_t max_argument_bytes = 3840;

  static EmulatedMachine& machine() { return EmulatedMachine::get(); }

  static DeviceCount device_count() { return {machine().device_count, "SPOROS_EMULATED_DEVICES is 0"}; }
  static void select_device(int id) { current_emulated_device = id; }

  /// Few multiprocessors keep the grids of reductions small, and their fibers cheap.
  static GpuProperties properties(int /*id*/) {
    GpuProperties gpu;
    std::snprintf(gpu.name, sizeof gpu.name, "emulated");
    gpu.memory_bytes = machine().memory_bytes();
    gpu.wave_width = machine().wave_width;
    gpu.multiprocessors = 2;
    gpu.threads_per_multiprocessor = BlockRunner::max_threads;
    gpu.shared_bytes_per_block = gpu.shared_bytes_by_default = 48 << 10;
    gpu.shared_bytes_per_multiprocessor = 228 << 10;
    gpu.threads_are_fibers = true;
    gpu.max_blocks = INT32_MAX;
    gpu.max_grid_threads = UINT32_MAX;
    gpu.host_may_overlap = false;  // there is nothing to poll: work runs when it is waited for
    return gpu;
  }

  static Stream create_stream() { return machine().create_stream(current_emulated_device); }
  static void destroy_stream(Stream stream) noexcept { machine().destroy_stream(stream); }
  static int device_of(Stream stream) { return stream->device; }
  static void wait(Stream stream) { machine().wait(stream); }
  static void wait_for_device() { machine().wait_for_device(current_emulated_device); }
  static bool is_idle(Stream stream) {
    wait(stream);
    return true;
  }

  /// The host's clock, in nanoseconds, when the stream came to it. Until then, 0.
  using Event = std::atomic<std::int64_t>*;
  static Event create_event() noexcept { return new std::atomic<std::int64_t>(0); }  // NOLINT(bugprone-unhandled-*)
  static void destroy_event(Event event) noexcept { delete event; }
  static void record_event(Event event, Stream stream) noexcept {
    using namespace std::chrono;  // NOLINT(google-build-using-namespace)
    machine().queue(stream, [event] { *event = nanoseconds(steady_clock::now().time_since_epoch()).count(); });
  }
  static bool is_pending(Event event) noexcept { return *event == 0; }
  static double milliseconds_between(Event first, Event second) noexcept { return double(*second - *first) / 1e6; }

  static Event create_passed_event(int /*device*/) { return nullptr; }
  static void wait_for_event(Event /*passed*/) {}

  static bool is_per_thread(Stream /*stream*/) noexcept { return false; }
  static bool is_capturing(Stream stream) noexcept { return stream->capture != nullptr; }
  static void give_to_capture(Stream stream, void (*release)(void*), void* data) {
    machine().give_to_capture(stream, std::shared_ptr<void>(data, release));
  }

  class WorkMarker {
   public:
    explicit WorkMarker(int device) : m_device(device) {}
    static bool sees_all_streams() { return true; }
    static void follow(Stream /*stream*/) noexcept {}
    void set() { m_tasks = machine().tasks_queued(); }
    bool is_pending() const { return machine().has_unfinished(m_device, m_tasks); }

   private:
    int m_device;
    std::uint64_t m_tasks = 0;
  };

  static void* allocate(MemoryKind kind, std::size_t bytes) { return machine().allocate(kind, bytes); }
  static void deallocate(MemoryKind kind, void* data) noexcept { machine().deallocate(kind, data); }
  static void reset_advice(void* /*data*/, std::size_t /*bytes*/, int /*devices*/) noexcept {}
  static bool can_reach(const void* address) { return machine().can_reach(address); }

  static void copy(Stream stream, void* to, const void* from, std::size_t bytes) {
    machine().queue_copy(stream, to, from, bytes);
  }
  static void zero(Stream stream, void* to, std::size_t bytes) { machine().queue_copy(stream, to, nullptr, bytes); }

  struct Entry {
    BlockRunner::Entry run;
    int max_threads;
    std::size_t stored_bytes;
  };

  template <class Bounds, class Kernel, class Body>
  static const void* kernel_id() {
    static constexpr Entry known{run_threads<Kernel, Body>,
                                 Bounds::maxTperB != 0 ? Bounds::maxTperB : BlockRunner::max_threads,
                                 stored_body_bytes<Kernel, Body>};
    return &known;
  }

  static KernelProperties kernel_properties(const void* kernel) {
    return {min_of(static_cast<const Entry*>(kernel)->max_threads, BlockRunner::max_threads), BlockRunner::max_threads,
            0};
  }
  static void allow_shared_bytes(const void* /*kernel*/, Index /*bytes*/) {}

  static void launch(Label label, Stream stream, const void* kernel_id, const LaunchShape& shape, Argument kernel,
                     Argument body) {
    machine().queue(stream, prepare_launch(label, kernel_id, shape, kernel, body));
  }

  static Thread current_thread() { return Thread(*running_block); }

 private:
  static EmulatedLaunch prepare_launch(Label label, const void* kernel_id, const LaunchShape& shape, Argument kernel,
                                       Argument body) {
    const int max_threads = kernel_properties(kernel_id).max_threads;
    if (shape.threads < 1 || shape.threads > max_threads || shape.blocks < 1 || shape.blocks > INT32_MAX ||
        Index(shape.blocks) * shape.threads > UINT32_MAX) {
      fail({"Kernel ", label, " has ", shape.blocks, " blocks of ", shape.threads,
            " threads, which no GPU can launch."});
    }
    const Entry& known = *static_cast<const Entry*>(kernel_id);
    // In steps, because g++ 9 destroys no member of an aggregate if a later one throws.
    EmulatedLaunch launch{label.c_str(), known.run, shape, {}, {}, known.stored_bytes};
    launch.kernel = EmulatedLaunch::copy_of(kernel);
    launch.body = EmulatedLaunch::copy_of(body);
    return launch;
  }

  template <class Kernel, class Body>
  static void run_threads(const void* __restrict__ kernel, const void* __restrict__ body) noexcept {
    BlockRunner& runner = *running_block;
    while (runner.next_thread()) (*static_cast<const Kernel*>(kernel))(Thread(runner), *static_cast<const Body*>(body));
  }
};

}  // namespace Kokkos::Impl
