// The graphs that replay batches of launches. A batch gets one once its kernels have come in that order a few times.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "held_launch.hpp"
#include "tuning.hpp"

namespace Kokkos::Impl {

/// A chain of kernels, and the arguments that each ran with last.
template <class Gpu>
class ReplayGraph {
  using Calls = typename Gpu::Graphs;

 public:
  ReplayGraph(const HeldLaunch* launches, int count) : ReplayGraph() {
    m_launches.assign(launches, launches + count);
    for (const HeldLaunch& launch : m_launches) m_nodes.push_back(add_node(launch));
    m_executable = Calls::instantiate(m_graph);
  }
  ~ReplayGraph() {
    if (m_executable != nullptr) Calls::destroy_executable(m_executable);
    Calls::destroy(m_graph);
  }
  ReplayGraph(const ReplayGraph&) = delete;
  ReplayGraph& operator=(const ReplayGraph&) = delete;

  bool fits(const HeldLaunch* launches, int count) const {
    const auto fit = [](const HeldLaunch& own, const HeldLaunch& other) { return own.fits_node_of(other); };
    return std::equal(m_launches.begin(), m_launches.end(), launches, launches + count, fit);
  }

  /// An update does not touch the launches of the graph that are queued already.
  void launch(const HeldLaunch* launches, typename Gpu::Stream stream) {
    for (std::size_t k = 0; k < m_launches.size(); ++k) {
      const HeldLaunch& next = launches[k];
      if (m_launches[k].has_arguments_of(next)) continue;
      Calls::update_kernel(m_executable, m_nodes[k], next.label, next.kernel_id, next.shape, next.kernel(),
                           next.body());
      m_launches[k] = next;
    }
    Calls::launch(m_executable, stream);
  }

 private:
  using Node = typename Calls::Node;

  /// Delegating to this has the destructor run if the rest throws.
  ReplayGraph() : m_graph(Calls::create()) {}

  Node add_node(const HeldLaunch& launch) {
    const auto add_after = [&](const std::vector<Node>& after) {
      return Calls::add_kernel(m_graph, after, launch.label, launch.kernel_id, launch.shape, launch.kernel(),
                               launch.body());
    };
    if (m_nodes.empty()) return add_after({});
    if constexpr (Gpu::has_dependent_launch) {
      if (launch.shape.starts_early) return Gpu::start_early_after(m_graph, m_nodes.back(), add_after({}));
    }
    return add_after({m_nodes.back()});
  }

  typename Calls::Graph m_graph;
  typename Calls::Executable m_executable = nullptr;
  std::vector<Node> m_nodes;
  std::vector<HeldLaunch> m_launches;
};

/// The batches that were seen last, with or without a graph.
template <class Gpu>
class GraphCache {
 public:
  /// The graph for these launches, or null if they are to be launched one by one. The same kernels at another
  /// `position` in a program's step get a graph of their own, since their arguments are likely to differ.
  ReplayGraph<Gpu>* find(const HeldLaunch* launches, int count, int position) {
    Entry& entry = entry_for(hash(launches, count, position));
    m_credit = min_of(m_credit + count, Tuning::most_graph_credit);
    if (entry.graph == nullptr) {
      const int price = count * Tuning::launches_to_earn_a_node;
      entry.sightings = min_of(entry.sightings + 1, Tuning::sightings_for_a_graph);
      if (entry.sightings < Tuning::sightings_for_a_graph || m_credit < price) return nullptr;
      m_credit -= price;
      entry.graph = std::make_unique<ReplayGraph<Gpu>>(launches, count);
    }
    return entry.graph->fits(launches, count) ? entry.graph.get() : nullptr;
  }

  int graph_count() const {
    const auto has_graph = [](const Entry& entry) { return entry.graph != nullptr; };
    return static_cast<int>(std::count_if(std::begin(m_entries), std::end(m_entries), has_graph));
  }

 private:
  struct Entry {
    std::uint64_t hash = 0;
    std::uint64_t last_use = 0;
    int sightings = 0;
    std::unique_ptr<ReplayGraph<Gpu>> graph;
  };

  static std::uint64_t hash(const HeldLaunch* launches, int count, int position) {
    std::uint64_t sum = position;
    for (int k = 0; k < count; ++k) {
      const auto kernel = reinterpret_cast<std::uintptr_t>(launches[k].kernel_id);
      sum = (sum * 0x9e3779b97f4a7c15U) + (2 * kernel + (launches[k].shape.starts_early ? 1 : 0));
    }
    return sum;
  }

  /// A new batch takes the place of the one that was used longest ago.
  Entry& entry_for(std::uint64_t hash) {
    Entry* found = m_entries;
    for (Entry& entry : m_entries) {
      if (entry.hash == hash || entry.last_use < found->last_use) found = &entry;
      if (entry.hash == hash) break;
    }
    if (found->hash != hash) *found = Entry{hash, 0, 0, nullptr};
    found->last_use = ++m_uses;
    return *found;
  }

  Entry m_entries[Tuning::cached_batches];
  std::uint64_t m_uses = 0;
  int m_credit = Tuning::most_graph_credit;  // launches add to it, and building a graph spends it
};

}  // namespace Kokkos::Impl
