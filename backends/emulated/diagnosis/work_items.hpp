// The work items that a kernel's accesses belong to, and which of them the programming model puts in order.
#pragma once

#include <algorithm>
#include <vector>

#include "../block_runner.hpp"

namespace Kokkos::Impl {

/// A work item is one call of a body: for an index, for a point, or for a thread of a team. Calls for different indices
/// are never in order, even if one GPU thread makes both. Teams run one after another, and within one a clock ticks
/// whenever threads meet.
class WorkItems {
 public:
  /// A point's position in its box; a scan's index and pass; or the clock and a thread of the block.
  using Id = std::uint64_t;
  static constexpr int id_bits = 54;

  void begin_launch() {
    m_policy = Policy::none;
    m_teams.clear();
    m_clock = m_block_met = 0;
  }

  void begin_point(std::initializer_list<Observer::Coordinate> point, bool reduces) {
    m_reduces = reduces;
    if (m_policy == Policy::none) m_box.assign(point);
    m_policy = Policy::points;
    m_point = 0;
    for (const Observer::Coordinate& each : point) m_point = m_point * Id(each.extent) + Id(each.index - each.lower);
    m_has_synchronized = false;
  }

  void begin_scan_term(Index index, bool is_final) {
    if (m_policy == Policy::none) m_scan_origin = index - (Index(1) << (id_bits - 2));
    m_policy = Policy::scan;
    m_point = Id(index - m_scan_origin) << 1 | Id(is_final);
    m_has_synchronized = false;
  }

  /// Each thread of a team calls it.
  void begin_team(int league_rank, int lanes_log2) {
    if (!m_teams.empty() && m_teams.back().league_rank == league_rank) return;
    m_policy = Policy::teams;
    m_lanes_log2 = lanes_log2;
    m_teams.push_back({++m_clock, league_rank});
    m_has_synchronized = false;
    std::fill_n(m_meetings, running_block->block_size, Meeting());
  }

  void block_has_met() { m_block_met = ++m_clock; }
  void lanes_have_met(int first_of_wave, LaneMask lanes) {
    ++m_clock;
    for (LaneMask rest = lanes; rest != 0; rest &= rest - 1) {
      m_meetings[first_of_wave + __builtin_ctzll(rest)] = {m_clock, first_of_wave, lanes};
    }
  }

  /// The item, or its whole team, has used what locks and flags are made of. Nothing is known of its order from now on.
  void synchronize() { m_has_synchronized = true; }
  bool has_synchronized() const { return m_has_synchronized; }

  bool has_begun() const { return m_policy != Policy::none; }
  /// True of a team too, which may hold a nested reduction.
  bool has_running_value() const { return m_policy != Policy::points || m_reduces; }
  bool are_threads() const { return m_policy == Policy::teams; }
  Id current() const { return are_threads() ? m_clock << thread_bits | Id(running_block->thread) : m_point; }

  /// Whether what `earlier` did is sure to come before what the current item does.
  bool precedes(Id earlier) const {
    if (!are_threads()) return earlier == m_point || is_first_pass_of_current(earlier);
    if (is_of_another_team(earlier)) return false;
    if (thread_of(earlier) == running_block->thread || time_of(earlier) < m_block_met) return true;
    const Meeting& met = m_meetings[running_block->thread];
    const auto lane = static_cast<unsigned>(thread_of(earlier) - met.first_of_wave);
    return time_of(earlier) < met.time && lane < 64 && (met.lanes >> lane & 1) != 0;
  }

  bool is_of_another_team(Id id) const { return are_threads() && time_of(id) < m_teams.back().start; }
  bool is_first_pass_of_current(Id id) const {
    return m_policy == Policy::scan && (m_point & 1) != 0 && id == m_point - 1;
  }

  /// A thread's Id changes as the clock ticks. This is the earliest one in the current team that is not before `other`.
  Id current_since(Id other) const {
    if (!are_threads()) return m_point;
    return max_of(time_of(other), m_teams.back().start) << thread_bits | Id(running_block->thread);
  }
  bool current_is_within(Id first, Id last) const {
    return first <= current() && current() <= last && (!are_threads() || thread_of(last) == running_block->thread);
  }

  std::string describe(Id id) const {
    if (m_policy == Policy::scan) return message({"index ", m_scan_origin + Index(id >> 1)});
    if (m_policy == Policy::points) return describe_point(id);
    const auto is_before = [](Id time, const Team& team) { return time < team.start; };
    const int team = std::prev(std::upper_bound(m_teams.begin(), m_teams.end(), time_of(id), is_before))->league_rank;
    const std::string thread = message({"thread ", thread_of(id) >> m_lanes_log2, " of team ", team});
    return m_lanes_log2 == 0 ? thread : message({"lane ", thread_of(id) & ((1 << m_lanes_log2) - 1), " of "}) + thread;
  }

 private:
  enum class Policy { none, points, scan, teams };
  static constexpr int thread_bits = 10;
  static_assert(BlockRunner::max_threads == 1 << thread_bits, "An Id has room for each thread of a block.");

  struct Team {
    Id start;
    int league_rank;
  };
  struct Meeting {
    Id time = 0;
    int first_of_wave = 0;
    LaneMask lanes = 0;
  };

  static Id time_of(Id id) { return id >> thread_bits; }
  static int thread_of(Id id) { return static_cast<int>(id & ((1 << thread_bits) - 1)); }

  std::string describe_point(Id position) const {
    std::vector<Index> point(m_box.size());
    for (std::size_t r = point.size(); r-- > 0; position /= Id(m_box[r].extent)) {
      point[r] = m_box[r].lower + Index(position % Id(m_box[r].extent));
    }
    if (point.size() == 1) return message({"index ", point[0]});
    return message({"point ", Numbers{point.data(), static_cast<int>(point.size())}});
  }

  Policy m_policy = Policy::none;
  bool m_has_synchronized = false;

  Id m_point = 0;
  bool m_reduces = false;
  std::vector<Observer::Coordinate> m_box;
  Index m_scan_origin = 0;

  Id m_clock = 0;
  Id m_block_met = 0;
  int m_lanes_log2 = 0;
  std::vector<Team> m_teams;
  Meeting m_meetings[BlockRunner::max_threads];  // each thread's last with lanes of its wave
};

}  // namespace Kokkos::Impl
