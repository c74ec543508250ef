// The emulated GPU as a whole: streams whose work is put off until somebody waits for it, and which run blocks and
// threads in a seeded random order.
#pragma once

#include <sporos/runtime/options.hpp>

#include <list>
#include <numeric>
#include <optional>

#include "launch.hpp"
#include "memory.hpp"
#include "stream.hpp"

#if defined(SPOROS_CHECKED)
#include "inspector.hpp"
#endif

namespace Kokkos::Impl {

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
      const std::lock_guard<std::mutex> lock(emulated_machine_mutex);
      if (the_emulated_machine == nullptr) the_emulated_machine = new EmulatedMachine;
      return the_emulated_machine;
    }();
    return *machine;
  }

  const int wave_width = checked_wave_width();
  const int device_count = setting("SPOROS_EMULATED_DEVICES", 1);

  std::size_t memory_bytes() const { return m_memory.capacity(); }
  char* shared_memory() { return m_shared; }

  void* allocate(MemoryKind kind, std::size_t bytes) {
    const Lock lock(m_mutex);
    return m_memory.allocate(kind, bytes);
  }
  void deallocate(MemoryKind kind, void* data) {
    const Lock lock(m_mutex);
    m_memory.deallocate(kind, data);
  }
  bool can_reach(const void* address) {
    const Lock lock(m_mutex);
    return m_memory.can_reach(address);
  }
  void poison_now(void* data, std::size_t bytes) {
    const Lock lock(m_mutex);
    const EmulatedMemory::Open open(m_memory, data, bytes);
    poison(data, bytes);
  }

  EmulatedStream* create_stream(int device) {
    const Lock lock(m_mutex);
    return &m_streams.emplace_back(device);
  }
  /// Like a GPU, it finishes what is queued.
  void destroy_stream(EmulatedStream* stream) {
    const Lock lock(m_mutex);
    finish(*stream);
    m_streams.remove_if([&](const EmulatedStream& each) { return &each == stream; });
  }

  void queue(EmulatedStream* stream, const std::function<void()>& task) {
    if (captures(stream, [=](EmulatedStream* on) { get().queue(on, task); })) return;
    const Lock lock(m_mutex);
    push(*stream, false, task);
  }
  void queue(EmulatedStream* stream, const EmulatedLaunch& launch) {
    if (stream->capture != nullptr && captures(stream, [=](EmulatedStream* on) { get().queue(on, launch); })) return;
    const Lock lock(m_mutex);
    const auto kept = std::make_shared<const EmulatedLaunch>(launch);
    push(*stream, false, [this, stream, kept] { run_kernel(stream, *kept); });
    stream->queue.back().launch = kept.get();
  }
  /// With a null `from`, it writes zeros.
  void queue_copy(EmulatedStream* stream, void* to, const void* from, std::size_t bytes) {
    if (captures(stream, [=](EmulatedStream* on) { get().queue_copy(on, to, from, bytes); })) return;
    const Lock lock(m_mutex);
    push(*stream, true, [this, to, from, bytes] {
      const EmulatedMemory::Open target(m_memory, to, bytes);
      const EmulatedMemory::Open source(m_memory, from, bytes);
      from != nullptr ? std::memcpy(to, from, bytes) : std::memset(to, 0, bytes);
      SPOROS_OBSERVE_EMULATOR(has_copied(to, from, bytes))
    });
    SPOROS_IF_CHECKED(m_inspector.copy_queued(stream, to, from, bytes);)
  }
  void queue_host_call(EmulatedStream* stream, void (*function)(void*), void* data) {
    if (captures(stream, [=](EmulatedStream* on) { get().queue_host_call(on, function, data); })) return;
    SPOROS_IF_CHECKED(++m_inspector.host_calls;)
    queue(stream, [=] {
      function(data);
      SPOROS_IF_CHECKED(--get().m_inspector.host_calls;)
    });
  }

  /// Any thread may free memory during a capture, so the stream is looked at again under the lock.
  void give_to_capture(EmulatedStream* stream, const std::shared_ptr<void>& object) {
    const Lock lock(m_mutex);
    if (EmulatedCapture* const capture = stream->capture) capture->owned.push_back(object);
  }
  std::shared_ptr<EmulatedCapture> end_capture(EmulatedStream* stream) {
    const Lock lock(m_mutex);
    return std::shared_ptr<EmulatedCapture>(stream->capture.exchange(nullptr));
  }

  std::uint64_t tasks_queued() {
    const Lock lock(m_mutex);
    return m_tasks_queued;
  }

  /// Whether `device` has yet to run any of the first `tasks` tasks.
  bool has_unfinished(int device, std::uint64_t tasks) {
    const Lock lock(m_mutex);
    for (const EmulatedStream& stream : m_streams) {
      if (stream.device == device && !stream.queue.empty() && stream.queue.front().number <= tasks) return true;
    }
    return false;
  }

  void wait(EmulatedStream* stream) {
    if (stream->capture != nullptr) {
      fail(
          {"An instance cannot be waited for while its work is captured into a graph. Move the wait out of the "
           "capture."});
    }
    const Lock lock(m_mutex);
    finish(*stream);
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
      if (chosen == nullptr) break;
      run_until(*chosen, 0);
    }
    SPOROS_IF_CHECKED(note_wait([&](const EmulatedStream& each) { return each.device == device; });)
  }

#if defined(SPOROS_CHECKED)
  /// Calls `look()` under the lock, which the GPU's own work holds already. The next two are for use inside it.
  template <class Look>
  void with_lock(const Look& look) {
    if (works_for_gpu) return look();
    const Lock lock(m_mutex);
    look();
  }

  EmulatedMemory& memory() { return m_memory; }

  /// Runs all queued work now, as a GPU might, but leaves it unawaited. False if it cannot, for a graph's host node.
  bool run_ahead() {
    if (works_for_gpu || m_inspector.host_calls > 0) return false;
    const ScopedFlag watching(m_inspector.watches_kernels);
    for (EmulatedStream& stream : m_streams) run_until(stream, 0);
    return true;
  }
#endif

 private:
  friend class GpuAwareMpi;

  /// Kernels and the host nodes of graphs run under the lock, so one that asked for it would wait for ever.
  class Lock {
   public:
    explicit Lock(std::mutex& mutex) : m_guard(unless_held(mutex)) {}

   private:
    static std::mutex& unless_held(std::mutex& mutex) {
      if (!works_for_gpu) return mutex;
      abort("A kernel, or a graph's host node, used the GPU. Neither can allocate, free, launch, copy or wait.");
    }

    std::lock_guard<std::mutex> m_guard;
  };

  EmulatedMachine() {
    m_runner.wave_width = wave_width;
    running_block = &m_runner;
    SPOROS_IF_CHECKED(access_watch.on_access = [](auto... access) { get().check_access(access...); };)
  }

  static int setting(const char* name, int fallback) {
    return environment(name).text != nullptr ? environment(name).integer(0) : fallback;
  }

  static int checked_wave_width() {
    const int width = setting("SPOROS_EMULATED_WAVE", 32);
    if (width != 8 && width != 16 && width != 32 && width != 64) {
      fail({"SPOROS_EMULATED_WAVE is ", width, ", but must be 8, 16, 32 or 64."});
    }
    return width;
  }

  /// Adds `step` to the graph if the stream is being captured, and says whether it is.
  template <class Step>
  static bool captures(EmulatedStream* stream, const Step& step) {
    EmulatedCapture* const capture = stream->capture;
    if (capture != nullptr) capture->steps.emplace_back(step);
    return capture != nullptr;
  }

  /// A GPU's queue is finite too: when it is full, the older half runs.
  void push(EmulatedStream& stream, bool is_copy, std::function<void()> task) {
    stream.queue.push_back({++m_tasks_queued, is_copy, std::move(task)});
    SPOROS_IF_CHECKED(access_watch.has_work = true;)
    SPOROS_OBSERVE_EMULATOR(work_is_queued())
    if (stream.queue.size() >= 1024) run_until(stream, 512);
  }

  void finish(EmulatedStream& stream) {
    run_until(stream, 0);
    SPOROS_IF_CHECKED(note_wait([&](const EmulatedStream& each) { return &each == &stream; });)
  }

  void run_until(EmulatedStream& stream, std::size_t left) {
    if (stream.queue.size() <= left) return;
    const ScopedFlag working(works_for_gpu);
    std::optional<EmulatedMemory::Open> all_memory;
    SPOROS_IF_CHECKED(m_inspector.unawaited.check_unchanged();)
    for (; stream.queue.size() > left; stream.queue.pop_front()) {
      if (!stream.queue.front().is_copy && !all_memory) all_memory.emplace(m_memory);
      stream.queue.front().run();
    }
    SPOROS_IF_CHECKED(m_inspector.unawaited.remember();)
  }

  void run_kernel([[maybe_unused]] const EmulatedStream* stream, const EmulatedLaunch& launch) {
    const ScopedFlag in_kernel(in_emulated_kernel);
    const RunningKernel running(launch.label);
#if defined(SPOROS_CHECKED)
    m_inspector.run_kernel(stream, launch, m_shared, [&, seed = m_random] {
      m_random = seed;
      run_grid(launch);
    });
#else
    run_grid(launch);
#endif
  }

#if defined(SPOROS_CHECKED)
  /// For an access to a View. What queued kernels will do to shared memory shows only when they run.
  void check_access(const char* name, const void* element, std::size_t bytes) {
    if (on_gpu()) return m_inspector.kernel_indexes(static_cast<const char*>(element), bytes);
    if (m_inspector.host_calls > 0) return;
    const Lock lock(m_mutex);
    if (m_memory.shared_block_at(element).first != nullptr) run_ahead();
    m_inspector.unawaited.check_host_access(name, static_cast<const char*>(element), bytes);
  }

  template <class WasAwaited>
  void note_wait(const WasAwaited& was_awaited) {
    m_inspector.unawaited.check_unchanged();
    bool is_busy = false;
    for (const EmulatedStream& stream : m_streams) {
      if (was_awaited(stream)) m_inspector.unawaited.forget(&stream);
      is_busy |= !stream.queue.empty();
    }
    access_watch.has_work = is_busy || !m_inspector.unawaited.is_empty();
  }
#endif

  /// Blocks go in steps of a random size that shares no factor with their number, which visits each once.
  void run_grid(const EmulatedLaunch& launch) {
    const std::uint64_t blocks = launch.shape.blocks;
    m_runner.grid_size = launch.shape.blocks;
    m_runner.block_size = launch.shape.threads;
    shuffle_threads();
    std::uint64_t step = random() % blocks;
    while (std::gcd(step, blocks) != 1) ++step;
    for (std::uint64_t done = 0, block = random() % blocks; done < blocks; ++done, block = (block + step) % blocks) {
      m_runner.block = static_cast<unsigned>(block);
      poison(m_shared, static_cast<std::size_t>(launch.shape.shared_bytes));
      m_runner.run(launch.entry, launch.kernel.data(), launch.body.data());
    }
  }

  /// The waves in a random order, and the lanes of each in a random order.
  void shuffle_threads() {
    int waves[BlockRunner::max_waves];
    const int wave_count = divide_up(m_runner.block_size, wave_width);
    std::iota(waves, waves + wave_count, 0);
    shuffle(waves, wave_count);
    std::uint16_t* next = m_runner.order;
    for (int k = 0; k < wave_count; ++k) {
      const int lanes = min_of(wave_width, m_runner.block_size - waves[k] * wave_width);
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
  std::uint64_t m_tasks_queued = 0;
  std::list<EmulatedStream> m_streams;
  EmulatedMemory m_memory { SPOROS_IF_CHECKED(Inspector::explain_fault) };
  SPOROS_IF_CHECKED(Inspector m_inspector{m_memory};)
  BlockRunner m_runner;
  alignas(64) char m_shared[shared_bytes] = {};
};

}  // namespace Kokkos::Impl
