// SPOROS_DIAGNOSE: watches every View access of a checked build, and stops at mistakes that would otherwise only give a
// wrong number. A kernel runs once as it always does. Where that leaves a doubt, a child process runs it again.
#pragma once

#include <bitset>
#include <chrono>

#include "host_accesses.hpp"
#include "kernel_accesses.hpp"

namespace Kokkos::Impl {

class Diagnosis final : public EmulatedObserver {
 public:
  void run_kernel(const EmulatedLaunch& launch, const std::function<void()>& run) override {
    m_findings.begin_launch(reinterpret_cast<const void*>(launch.entry));
    m_reduces = false;
    const auto start = std::chrono::steady_clock::now();
    run_for(Purpose::recording, run);
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
    m_time_limit = 5 + 4 * static_cast<unsigned>(seconds.count());

    m_kernel.drop_suspicions_of_flags();
    if (!m_findings.suspicions.empty()) replay_for_suspicions(run);
    m_kernel.end_launch();
    note_mirrored_arguments(launch);
    if (m_reduces && is_sampled(++m_reductions[launch.entry], 2)) replay_for_running_values(run);
  }

  void indexes(const Indexing& indexing) override {
    if (!on_gpu()) return m_host.index(indexing);
    if (m_purpose == Purpose::recording) m_kernel.index(indexing);
    if (m_purpose == Purpose::trapping) set_trap(indexing);
  }

  void uses_atomically(const volatile void* target, std::size_t bytes, bool may_synchronize) override {
    if (!on_gpu() || m_purpose != Purpose::recording) return;
    m_kernel.use_atomically(static_cast<const char*>(const_cast<const void*>(target)), bytes, may_synchronize);
    if (may_synchronize) fences_memory();
  }
  void fences_memory() override {
    if (!on_gpu() || m_purpose != Purpose::recording) return;
    m_kernel.close_all();
    m_items.synchronize();
  }

  void begins_point(std::initializer_list<Coordinate> point, bool reduces) override {
    thread_pauses();
    m_items.begin_point(point, reduces);
  }
  void begins_scan_term(Index index, bool is_final) override {
    thread_pauses();
    m_items.begin_scan_term(index, is_final);
  }
  void begins_team(int league_rank, int lanes_log2) override { m_items.begin_team(league_rank, lanes_log2); }
  void leaves_team() override { running_block->barrier(); }  // since WorkItems follows one team at a time
  void block_has_met() override { m_items.block_has_met(); }
  void lanes_have_met(int first_of_wave, LaneMask lanes) override { m_items.lanes_have_met(first_of_wave, lanes); }
  void thread_pauses() override { m_purpose == Purpose::trapping ? AccessTrap::clear() : m_kernel.close_all(); }

  bool wants_running_value_tried() override {
    m_reduces = true;
    if (m_purpose != Purpose::trying) return false;
    if (++m_trials == most_trials) end_trials();
    return true;
  }
  void running_value_tried(const TrialTally& tally) override { m_tally += tally; }

  /// The emulated GPU's own memory is poisoned already.
  void allocates_uninitialized(void* data, std::size_t bytes) override {
    poison(data, bytes);
    m_host.forget_settled();
  }

  void work_is_queued() override { m_host.forget_settled(); }
  void has_copied(const void* to, const void* from, std::size_t bytes) override {
    m_mirrors.has_copied(to, from, bytes);
  }
  void fills(const void* data) override {
    m_machine.with_lock([&] { m_host.overwrite(data); });
  }
  void mirrors(const void* source, const void* mirror, bool is_new) override {
    m_machine.with_lock([&] { m_mirrors.pair(source, mirror, is_new, m_machine.memory()); });
    m_host.forget_settled();
  }
  void frees(const void* data) override {
    m_machine.with_lock([&] {
      m_mirrors.forget_host(data);
      if (m_mirrors.device_side_at(data) == nullptr) return;
      m_machine.run_ahead();
      if (DeviceSide* const device = m_mirrors.device_side_at(data))
        m_mirrors.forget_device(*device, m_machine.memory());
    });
  }

 private:
  /// Why a kernel is running. It is `none` during a PointerProbe, which the diagnosis ignores.
  /// The first run records accesses. A child runs it again to trap a suspected access, or to try a reduction's body.
  enum class Purpose { none, recording, trapping, trying };
  static constexpr int most_trials = 10'000;

  void run_for(Purpose purpose, const std::function<void()>& run) {
    m_purpose = purpose;
    m_items.begin_launch();
    run();
    thread_pauses();
    m_purpose = Purpose::none;
  }

  /// Races come first, since reading too early often means reading what is not yet written.
  void replay_for_suspicions(const std::function<void()>& run) {
    const auto is_race = [](const Suspicion& each) { return each.finding.mistake == Mistake::read_beside_write; };
    std::vector<Suspicion> groups[2];
    for (const Suspicion& each : std::exchange(m_findings.suspicions, {}))
      groups[is_race(each) ? 0 : 1].push_back(each);
    for (const std::vector<Suspicion>& group : groups) {
      if (group.empty()) continue;
      m_trapped = group;
      const pid_t child = AccessTrap::fork(m_time_limit);
      if (child == 0) {
        run_for(Purpose::trapping, run);
        _exit(0);
      }
      const auto status = static_cast<std::size_t>(exit_status_of(child));
      if (status > 0 && status <= m_trapped.size()) m_findings.report(m_trapped[status - 1].finding);
    }
  }

  /// A thread that has stored to an element itself then reads its own value.
  void set_trap(const Indexing& indexing) {
    if (AccessTrap::is_set()) return;
    if (AccessTrap::has_seen_store()) m_cleared |= m_watched;
    m_watched.reset();
    for (std::size_t k = 0; k < m_trapped.size(); ++k) {
      const Suspicion& suspicion = m_trapped[k];
      const char* const first = suspicion.target.first + __builtin_ctzll(suspicion.target.bytes);
      if (m_cleared[k] || first < indexing.element || first >= indexing.element + indexing.bytes) continue;
      m_watched[k] = m_items.current_is_within(suspicion.first_id, suspicion.finding.item);
    }
    for (std::size_t k = 0; m_watched.any(); ++k) {
      if (m_watched[k]) return AccessTrap::set(m_trapped[k].target, static_cast<int>(k) + 1);
    }
  }

  void replay_for_running_values(const std::function<void()>& run) {
    const pid_t child = AccessTrap::fork(m_time_limit);
    if (child == 0) {
      run_for(Purpose::trying, run);
      end_trials();
    }
    if (exit_status_of(child) == 1) m_findings.report_replaced_running_value();
  }
  [[noreturn]] void end_trials() const { _exit(m_tally.shows_misfit() ? 1 : 0); }

  /// A kernel that is given a View and does not index it may write through a pointer, as fills and sorts do.
  void note_mirrored_arguments(const EmulatedLaunch& launch) {
    std::vector<DeviceSide*> given;
    for (const Argument argument : launch.arguments()) {
      for_each_word(argument, [&](const char* word, const char*) {
        if (DeviceSide* const device = m_mirrors.device_side_at(word)) given.push_back(device);
      });
    }
    for (DeviceSide* const device : given) {
      if (device->is_indexed) {
        ++device->possible_writes;
      } else {
        device->note_write();
      }
    }
    for (DeviceSide* const device : given) device->is_indexed = false;
  }

  EmulatedMachine& m_machine = EmulatedMachine::get();
  WorkItems m_items;
  Mirrors m_mirrors;
  Findings m_findings{m_items};
  KernelAccesses m_kernel{m_items, m_mirrors, m_findings};
  HostAccesses m_host{m_mirrors, m_findings};

  Purpose m_purpose = Purpose::none;
  unsigned m_time_limit = 0;  // for a child, in seconds
  std::vector<Suspicion> m_trapped;
  std::bitset<Findings::most_suspicions> m_watched, m_cleared;  // among those, in a child

  bool m_reduces = false;
  std::map<BlockRunner::Entry, std::uint64_t> m_reductions;  // their launches
  int m_trials = 0;
  TrialTally m_tally;
};

}  // namespace Kokkos::Impl
