// The working memory of a launch: partial results, a scan's board, level 1 scratch and large arguments.
#pragma once

#include <sporos/space/allocation.hpp>

#include "memory_cache.hpp"

namespace Kokkos::Impl {

template <class Gpu>
struct GpuInstance;

/// What new working memory has to hold.
enum class Contents { any, zeros };

/// A block of device memory for the kernels of one instance. Freeing it waits for nothing.
template <class Gpu>
class WorkingBlock {
 public:
  WorkingBlock() = default;

  SPOROS_UNOPTIMIZED WorkingBlock(GpuInstance<Gpu>& instance, Label kernel, std::size_t size, Contents contents)
      : WorkingBlock() {
    m_cache = &instance.shared.cache;
    m_device = &instance.device;
    instance.make_room();
    data = static_cast<char*>(m_cache->allocate(*m_device, MemoryKind::device, size));
    if (data == nullptr) fail_out_of_memory(Gpu::name, kernel, size);
    bytes = size;
    m_device->select();
    if (contents == Contents::zeros) Gpu::zero(instance.stream, data, bytes);
  }

  WorkingBlock(WorkingBlock&& other) noexcept { *this = std::move(other); }
  WorkingBlock& operator=(WorkingBlock&& other) noexcept {
    free();
    data = other.data;
    bytes = other.bytes;
    m_cache = other.m_cache;
    m_device = other.m_device;
    other.data = nullptr;
    return *this;
  }
  ~WorkingBlock() { free(); }

  char* data = nullptr;
  std::size_t bytes = 0;

 private:
  void free() noexcept {
    if (data != nullptr) m_cache->deallocate(*m_device, MemoryKind::device, data, bytes, false);
  }

  MemoryCache<Gpu>* m_cache = nullptr;
  GpuDevice<Gpu>* m_device = nullptr;
};

/// Device memory that one stream's kernels reuse. The stream orders them, so a launch holds it only while it queues.
template <class Gpu>
class StreamBuffer {
 public:
  struct Lease {
    char* data = nullptr;
    std::size_t bytes = 0;
    std::unique_lock<std::mutex> lock;  // of the stream's block
    WorkingBlock<Gpu> own_block;        // or else a block for this launch alone
  };

  StreamBuffer(GpuInstance<Gpu>& instance, Contents contents) : m_instance(instance), m_contents(contents) {}

  /// At least `bytes`: as the last kernel left them, or new.
  SPOROS_NOINLINE Lease lease(Label kernel, std::size_t bytes) {
    if (!are_launches_ordered()) {
      WorkingBlock<Gpu> block(m_instance, kernel, bytes, m_contents);
      return {block.data, block.bytes, {}, std::move(block)};
    }
    std::unique_lock<std::mutex> lock(m_mutex);
    if (bytes > m_block.bytes) {
      m_block = {};
      m_block = WorkingBlock<Gpu>(m_instance, kernel, max_of(bytes, Tuning::least_working_bytes), m_contents);
    }
    return {m_block.data, m_block.bytes, std::move(lock), {}};
  }

  bool is_allocated() const { return m_block.data != nullptr; }

 private:
  /// A captured launch runs whenever and wherever its graph is launched, and a per-thread stream is several streams.
  /// The instance that records a node belongs to that node alone, and lives as long as the graph.
  bool are_launches_ordered() const {
    return m_instance.record != nullptr || !(Gpu::is_per_thread(m_instance.stream) || m_instance.is_captured());
  }

  GpuInstance<Gpu>& m_instance;
  const Contents m_contents;
  std::mutex m_mutex;
  WorkingBlock<Gpu> m_block;
};

}  // namespace Kokkos::Impl
