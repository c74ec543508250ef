// What a checked build's profile says of the emulated GPU, whose times say little of a real one: how well each kernel's
// accesses coalesce.
//
// A GPU fetches memory in sectors of 32 bytes, for all lanes of a wave at once. Here the lanes run one after another,
// so the kth time that each lane indexes a View is taken for one instruction of the wave.
#pragma once

#include <sporos/checks/report.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "../machine.hpp"

namespace Kokkos::Impl {

class Coalescing final : public EmulatedObserver {
 public:
  void run_kernel(const EmulatedLaunch& launch, const std::function<void()>& run) override {
    m_is_sampling = is_sampled(++m_launches[launch.entry], 2);
    m_is_running = true;
    run();
    m_is_running = false;
    const std::string kernel = describe_kernel();
    for (const auto& [view, indexings] : std::exchange(m_indexings, {})) m_rows[{kernel, view}].indexings += indexings;
    for (const auto& [key, lanes] : std::exchange(m_samples, {})) {
      add_wave(lanes, m_rows[{kernel, std::get<const char*>(key)}]);
    }
    m_blocks.clear();
  }

  void indexes(const Indexing& indexing) override {
    if (!on_gpu() || !m_is_running || !EmulatedMachine::get().memory().holds(indexing.element)) return;
    ++m_indexings[indexing.view];
    const BlockRunner& runner = *running_block;
    if (m_is_sampling && m_blocks.size() < sampled_blocks) m_blocks.insert(runner.block);
    if (m_blocks.count(runner.block) == 0) return;
    Wave& lanes = m_samples[{indexing.view, runner.block, runner.thread / runner.wave_width}];
    lanes.resize(static_cast<std::size_t>(runner.wave_width));
    std::vector<Sample>& lane = lanes[static_cast<std::size_t>(runner.thread % runner.wave_width)];
    if (lane.size() == samples_in_a_lane) return;
    lane.push_back({reinterpret_cast<std::uintptr_t>(indexing.element), indexing.bytes, indexing.indices.count, {}});
    std::copy_n(indexing.indices.values, indexing.indices.count, lane.back().indices);
  }

  void stops() override {
    std::vector<std::pair<Name, Row>> rows(m_rows.begin(), m_rows.end());
    m_rows.clear();
    m_launches.clear();
    rows.erase(std::remove_if(rows.begin(), rows.end(), [](const auto& row) { return row.second.fetched == 0; }),
               rows.end());
    std::sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) {
      return a.second.waste() != b.second.waste() ? a.second.waste() > b.second.waste() : a.first < b.first;
    });
    if (rows.empty()) return;

    std::string text = "\nFetched bytes that a GPU would use\n      indexings    used\n";
    for (std::size_t k = 0; k < min_of(rows.size(), most_rows); ++k) {
      const auto& [name, row] = rows[k];
      char numbers[40];
      std::snprintf(numbers, sizeof numbers, "%15lld %6.0f%%  ", row.indexings, 100 * row.share());
      text += numbers + name.first + ", " + name.second + "\n";
      if (row.share() <= 0.5) text += std::string(25, ' ') + advice(row) + "\n";
    }
    if (rows.size() > most_rows) text += "  and more, which waste less\n";
    std::fputs(text.c_str(), stderr);
  }

 private:
  static constexpr std::uintptr_t sector_bytes = 32;
  static constexpr std::size_t sampled_blocks = 4;
  static constexpr std::size_t samples_in_a_lane = 64;
  static constexpr std::size_t most_rows = 20;

  struct Sample {
    std::uintptr_t address;
    std::size_t bytes;
    int rank;
    Index indices[8];
  };
  using Wave = std::vector<std::vector<Sample>>;     // by lane, and then in order
  using Name = std::pair<std::string, std::string>;  // of a kernel and a View

  /// How the elements of two neighbouring lanes differ: by 1 in just one index, or else in some other way.
  struct Step {
    int index = -1;
    int rank = 0;
    Index elements_apart = 0;

    bool operator<(const Step& other) const {
      return std::tie(index, rank, elements_apart) < std::tie(other.index, other.rank, other.elements_apart);
    }
  };

  struct Row {
    long long indexings = 0;
    std::size_t used = 0;
    std::size_t fetched = 0;
    std::map<Step, int> steps;  // how often each was seen

    double share() const { return static_cast<double>(used) / static_cast<double>(fetched); }
    double waste() const { return static_cast<double>(indexings) * (1 / share() - 1); }
  };

  /// Lanes that all want the same element cost one fetch, and waste nothing worth mending.
  static void add_wave(const Wave& lanes, Row& row) {
    for (std::size_t k = 0; k < samples_in_a_lane; ++k) {
      std::map<std::uintptr_t, std::size_t> elements;
      const Sample* previous = nullptr;
      for (const std::vector<Sample>& lane : lanes) {
        if (k >= lane.size()) continue;
        const bool is_new = elements.emplace(lane[k].address, lane[k].bytes).second;
        if (is_new && previous != nullptr) ++row.steps[step_between(*previous, lane[k])];
        previous = &lane[k];
      }
      if (elements.size() < 2) continue;
      std::set<std::uintptr_t> sectors;
      for (const auto& [address, bytes] : elements) {
        row.used += bytes;
        for (auto at = address / sector_bytes; at <= (address + bytes - 1) / sector_bytes; ++at) sectors.insert(at);
      }
      row.fetched += sectors.size() * sector_bytes;
    }
  }

  static Step step_between(const Sample& a, const Sample& b) {
    Step step;
    for (int r = 0; r < a.rank && a.rank == b.rank; ++r) {
      if (a.indices[r] == b.indices[r]) continue;
      if (step.index >= 0 || std::abs(a.indices[r] - b.indices[r]) != 1) return {};
      step = {r, a.rank, std::abs(static_cast<Index>(a.address - b.address)) / static_cast<Index>(a.bytes)};
    }
    return step;
  }

  static std::string advice(const Row& row) {
    const auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
    const Step step = std::max_element(row.steps.begin(), row.steps.end(), is_rarer)->first;
    if (step.index < 0 || step.elements_apart <= 1) {
      return "Neighbouring threads index elements that are not neighbours. Order the data as the threads take it.";
    }
    const std::string cause = message(
        {"Neighbouring threads step through index ", step.index, ", ", step.elements_apart, " elements apart. "});
    if (step.rank == 1) return cause + "Change the layout of the View that this is a slice of.";
    const char* const layout = step.index == 0               ? "Use LayoutLeft"
                               : step.index == step.rank - 1 ? "Use LayoutRight"
                                                             : "Make that the first index of a LayoutLeft View";
    return cause + layout + ", or loop fastest over the contiguous index.";
  }

  std::map<BlockRunner::Entry, std::uint64_t> m_launches;
  std::map<Name, Row> m_rows;

  // The running kernel.
  bool m_is_running = false;
  bool m_is_sampling = false;
  std::map<const char*, long long> m_indexings;  // by View
  std::set<unsigned> m_blocks;
  std::map<std::tuple<const char*, unsigned, int>, Wave> m_samples;  // by View, block and wave
};

}  // namespace Kokkos::Impl
