// The emulated GPU as a whole: streams whose work is put off until somebody waits for it, and its seeded disorder.
#pragma once

#include <sporos/runtime/options.hpp>

#include <deque>
#include <functional>
#include <list>
#include <numeric>
#include <vector>

#include "block_runner.hpp"
#include "memory.hpp"

namespace Kokkos::Impl {

struct EmulatedStream {
  int device = 0;
  std::deque<std::function<void()>> queue;
};

/// A launch, with copies of its arguments' bytes.
struct EmulatedLaunch {
  struct alignas(64) Line {
    char bytes[64];
  };

  static std::vector<Line> copy_of(Argument argument) {
    std::vector<Line> lines(divide_up(argument.bytes, sizeof(Line)));
    std::memcpy(lines.data(), argument.data, argument.bytes);
    return lines;
  }

  std::string label;
  BlockRunner::Entry entry;
  LaunchShape shape;
  std::vector<Line> kernel;
  std::vector<Line> body;
};

class EmulatedMachine;
SPOROS_PER_PROCESS EmulatedMachine* the_emulated_machine;
SPOROS_PER_PROCESS std::mutex emulated_machine_mutex;

/// One for the process, never destroyed. Work runs on whichever host thread waits for it, under one lock.
class EmulatedMachine {
 public:
  static constexpr Index shared_bytes = 64 << 10;

  static EmulatedMachine& get() {
    // Each shared library may have its own copy of this pointer, so the first to ask makes the machine for all.
    static EmulatedMachine* const machine = [] {
      const Lock lock(emulated_machine_mutex);
      if (the_emulated_machine == nullptr) the_emulated_machine = new EmulatedMachine;
      return the_emulated_machine;
    }();
    return *machine;
  }

  const int wave_width = checked_wave_width();
  const int device_count = setting("SPOROS_EMULATED_DEVICES", 1);

  std::size_t memory_bytes() const { return m_memory.capacity(); }
  char* shared_memory() { return m_shared; }

  void* allocate(std::size_t bytes) {
    const Lock lock(m_mutex);
    return m_memory.allocate(bytes);
  }
  void deallocate(void* data) {
    const Lock lock(m_mutex);
    m_memory.deallocate(data);
  }
  void poison_now(void* data, std::size_t bytes) {
    const Lock lock(m_mutex);
    const EmulatedMemory::Open open(m_memory);
    poison(data, bytes);
  }

  EmulatedStream* create_stream(int device) {
    const Lock lock(m_mutex);
    return &m_streams.emplace_back(EmulatedStream{device, {}});
  }
  /// Like a GPU, it finishes what is queued.
  void destroy_stream(EmulatedStream* stream) {
    wait(stream);
    const Lock lock(m_mutex);
    m_streams.remove_if([&](const EmulatedStream& each) { return &each == stream; });
  }

  /// A GPU's queue is finite too: when it is full, the older half runs.
  void queue(EmulatedStream* stream, std::function<void()> task) {
    const Lock lock(m_mutex);
    stream->queue.push_back(std::move(task));
    if (stream->queue.size() >= 1024) run_until(*stream, 512);
  }
  void queue(EmulatedStream* stream, EmulatedLaunch launch) {
    queue(stream, [this, copy = std::move(launch)] { run_grid(copy); });
  }

  void wait(EmulatedStream* stream) {
    const Lock lock(m_mutex);
    run_until(*stream, 0);
  }

  /// Streams are not ordered with each other, so they finish in any order. Destructors wait, so it allocates nothing.
  void wait_for_device(int device) {
    const Lock lock(m_mutex);
    while (true) {
      EmulatedStream* chosen = nullptr;
      std::uint32_t busy = 0;
      for (EmulatedStream& stream : m_streams) {
        if (stream.device == device && !stream.queue.empty() && random() % ++busy == 0) chosen = &stream;
      }
      if (chosen == nullptr) return;
      run_until(*chosen, 0);
    }
  }

 private:
  using Lock = std::lock_guard<std::mutex>;

  EmulatedMachine() {
    m_runner.wave_width = wave_width;
    running_block = &m_runner;
  }

  static int setting(const char* name, int fallback) {
    return environment(name).text != nullptr ? environment(name).integer(0) : fallback;
  }

  static int checked_wave_width() {
    const int width = setting("SPOROS_EMULATED_WAVE", 32);
    if (width != 32 && width != 64) fail({"SPOROS_EMULATED_WAVE is ", width, ", but must be 32 or 64."});
    return width;
  }

  void run_until(EmulatedStream& stream, std::size_t left) {
    if (stream.queue.size() <= left) return;
    const EmulatedMemory::Open open(m_memory);
    for (; stream.queue.size() > left; stream.queue.pop_front()) stream.queue.front()();
  }

  /// Blocks go in steps of a random size that shares no factor with their number, which visits each once.
  void run_grid(const EmulatedLaunch& launch) {
    const ScopedFlag in_kernel(in_emulated_kernel);
    const std::uint64_t blocks = launch.shape.blocks;
    m_runner.grid_size = launch.shape.blocks;
    m_runner.block_size = launch.shape.threads;
    shuffle_threads();
    std::uint64_t step = random() % blocks;
    while (std::gcd(step, blocks) != 1) ++step;
    for (std::uint64_t done = 0, block = random() % blocks; done < blocks; ++done, block = (block + step) % blocks) {
      m_runner.block = static_cast<unsigned>(block);
      poison(m_shared, static_cast<std::size_t>(launch.shape.shared_bytes));
      m_runner.run(launch.label.c_str(), launch.entry, launch.kernel.data(), launch.body.data());
    }
  }

  /// The waves in a random order, and the lanes of each in a random order.
  void shuffle_threads() {
    int waves[max_waves];
    const int wave_count = divide_up(m_runner.block_size, wave_width);
    std::iota(waves, waves + wave_count, 0);
    shuffle(waves, wave_count);
    std::uint16_t* next = m_runner.order;
    for (int k = 0; k < wave_count; ++k) {
      const int lanes = lesser(wave_width, m_runner.block_size - waves[k] * wave_width);
      std::iota(next, next + lanes, static_cast<std::uint16_t>(waves[k] * wave_width));
      shuffle(next, lanes);
      next += lanes;
    }
  }

  template <class T>
  void shuffle(T* items, std::size_t count) {
    for (; count > 1; --count) std::swap(items[count - 1], items[random() % count]);
  }

  /// A linear congruential generator with Knuth's MMIX constants, so that a seed means the same everywhere.
  std::uint32_t random() {
    m_random = m_random * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(m_random >> 32);
  }

  std::uint64_t m_random = setting("SPOROS_EMULATED_SEED", 1);
  std::mutex m_mutex;
  std::list<EmulatedStream> m_streams;
  EmulatedMemory m_memory;
  BlockRunner m_runner;
  alignas(64) char m_shared[shared_bytes] = {};
};

}  // namespace Kokkos::Impl
