// Holds the launches of an instance back, and sends them together: as one graph, where the same kernels have come
// before. Whatever else uses or waits for the instance's stream sends them first.
#pragma once

#include <exception>

#include "graph_cache.hpp"
#include "instance.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class LaunchBatch final : public HeldLaunches {
 public:
  explicit LaunchBatch(GpuInstance<Gpu>& instance) : m_instance(instance) {}

  /// The batch of `instance`, which is made at its first use.
  static HeldLaunches& of(GpuInstance<Gpu>& instance) {
    HeldLaunches* known = instance.batch.load(std::memory_order_acquire);
    if (known != nullptr) return *known;
    auto added = std::make_unique<LaunchBatch>(instance);
    instance.shared.devices.has_batches = true;
    return instance.batch.compare_exchange_strong(known, added.get()) ? *added.release() : *known;
  }

  void hold(Label label, const void* kernel_id, const LaunchShape& shape, Argument kernel, Argument body) override {
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_failure != nullptr) std::rethrow_exception(m_failure);
    if (ends_before(kernel_id)) send_part();
    m_launches[m_count].assign(label, kernel_id, shape, kernel, body);
    ++m_count;
    if (is_long(shape) || fills_early_batch()) send_part();
  }

  void send() override {
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_failure != nullptr) std::rethrow_exception(m_failure);
    if (m_count > 0) send_part();
    m_position = 0;
  }

  int graph_count() {
    const std::lock_guard<std::mutex> lock(m_mutex);
    return m_graphs.graph_count();
  }

 private:
  /// The GPU is idle after a wait, so the first batch is the shortest, and each next one twice as long.
  bool fills_early_batch() const {
    const int length = Tuning::shortest_graph << m_position;
    return length < Tuning::usual_batch && m_count == length;
  }

  /// Where a later batch ends depends on the kernels, by their addresses, more than on a count. So a loop that never
  /// waits is soon cut at the same places in each round.
  bool ends_before(const void* kernel_id) const {
    if (m_count < Tuning::usual_batch) return false;
    const auto is_lower = [&](const HeldLaunch& held) { return std::less<>()(held.kernel_id, kernel_id); };
    return m_count == Tuning::longest_batch || std::none_of(m_launches, m_launches + m_count, is_lower);
  }

  /// A long kernel is sent at once, since the host may have work to do beside it.
  bool is_long(const LaunchShape& shape) const {
    const Index threads = Index(shape.blocks) * shape.threads;
    const GpuProperties& gpu = m_instance.device.properties;
    return threads > Index(gpu.multiprocessors) * gpu.threads_per_multiprocessor * Tuning::most_held_rounds;
  }

  /// A failure is kept, as a GPU keeps a fault, because the caller may be a destructor that cannot report it.
  void send_part() {
    const int count = std::exchange(m_count, 0);
    try {
      m_instance.device.select();
      ReplayGraph<Gpu>* const graph =
          count >= Tuning::shortest_graph ? m_graphs.find(m_launches, count, m_position) : nullptr;
      if (graph != nullptr) graph->launch(m_launches, m_instance.stream);
      for (int k = 0; graph == nullptr && k < count; ++k) {
        const HeldLaunch& held = m_launches[k];
        Gpu::launch(held.label, m_instance.stream, held.kernel_id, held.shape, held.kernel(), held.body());
      }
    } catch (...) {
      m_failure = std::current_exception();
      throw;
    }
    m_position = min_of(m_position + 1, Tuning::batch_positions - 1);
  }

  GpuInstance<Gpu>& m_instance;
  std::mutex m_mutex;  // guards what follows
  HeldLaunch m_launches[Tuning::longest_batch];
  int m_count = 0;
  int m_position = 0;  // the batches since the stream was last used for anything else
  std::exception_ptr m_failure;
  GraphCache<Gpu> m_graphs;
};

}  // namespace Kokkos::Impl
