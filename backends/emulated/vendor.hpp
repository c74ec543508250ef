// The emulated GPU, in the words of gpu/vendor.hpp. Its limits are the tighter of NVIDIA's and AMD's.
#pragma once

#include <sporos/space/host_space.hpp>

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

struct EmulatedVendor {
  using Space = sporos::EmulatedGpu;
  using Stream = EmulatedStream*;
  struct Graphs;

  static constexpr const char* name = "EmulatedGpu";
  static constexpr std::uint32_t tool_type = 9;
  static constexpr bool can_launch = true;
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
  static bool is_capturing(Stream /*stream*/) noexcept { return false; }

  static void* allocate(MemoryKind kind, std::size_t bytes) {
    if (bytes > machine().memory_bytes()) return nullptr;
    if (kind == MemoryKind::device) return machine().allocate(bytes);
    void* data = HostSpace::impl_allocate(bytes, Label());
    SPOROS_IF_CHECKED(data = machine().inspector().share(data, bytes);)
    return data;
  }
  static void deallocate(MemoryKind kind, void* data) noexcept {
    SPOROS_IF_CHECKED(machine().inspector().shared_blocks.remove(data);)
    kind == MemoryKind::device ? machine().deallocate(data)
                               : ::operator delete(data, std::align_val_t(memory_alignment));
  }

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
  static const void* entry() {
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

  static void launch(Label label, Stream stream, const void* function, const LaunchShape& shape, Argument kernel,
                     Argument body) {
    machine().queue(stream, prepare_launch(label, function, shape, kernel, body));
  }

  static int wave_width() { return running_block->wave_width; }
  static int thread() { return running_block->thread; }
  static int block_size() { return running_block->block_size; }
  static unsigned block() { return running_block->block; }
  static unsigned grid_size() { return running_block->grid_size; }

  static void barrier() { running_block->barrier(); }
  static void sync_lanes(LaneMask lanes) { running_block->exchange(lanes, 0, 0); }
  static unsigned shuffle(LaneMask lanes, unsigned word, int source) {
    return running_block->exchange(lanes, word, source).word;
  }
  static LaneMask ballot(LaneMask lanes, bool vote) { return running_block->exchange(lanes, vote ? 1 : 0, 0).votes; }
  static void fence_system() {}
  static unsigned count_in(unsigned* count) { return (*count)++; }

  static char* dynamic_shared() { return machine().shared_memory(); }
  template <class Storage>
  static Storage* static_shared() {
    static Storage storage;
    return &storage;
  }

 private:
  static EmulatedLaunch prepare_launch(Label label, const void* function, const LaunchShape& shape, Argument kernel,
                                       Argument body) {
    const int max_threads = kernel_properties(function).max_threads;
    if (shape.threads < 1 || shape.threads > max_threads || shape.blocks < 1 || shape.blocks > INT32_MAX ||
        Index(shape.blocks) * shape.threads > UINT32_MAX) {
      fail({"Kernel ", label, " has ", shape.blocks, " blocks of ", shape.threads,
            " threads, which no GPU can launch."});
    }
    const Entry& known = *static_cast<const Entry*>(function);
    return {label.c_str(),     known.run, shape, EmulatedLaunch::copy_of(kernel), EmulatedLaunch::copy_of(body),
            known.stored_bytes};
  }

  template <class Kernel, class Body>
  static void run_threads(const void* __restrict__ kernel, const void* __restrict__ body) noexcept {
    while (running_block->next_thread()) (*static_cast<const Kernel*>(kernel))(*static_cast<const Body*>(body));
  }
};

}  // namespace Kokkos::Impl
