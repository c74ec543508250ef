// Measures what a kind of work costs on the CPU and on the GPU.
#pragma once

#include <sporos/best_space/work.hpp>
#include <sporos/runtime/timer.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace Kokkos::Impl {

/// Calls `run` on `space` for a few milliseconds, or if it is slow a few times.
template <class Space, class Run, class Clock>
Cost measure_cost(const Space& space, Run&& run, const Clock& clock) {
  const auto time = [&](int fences, int calls_between) {
    const double start = clock.seconds();
    for (int fence = 0; fence < fences; ++fence) {
      for (int call = 0; call < calls_between; ++call) run();
      space.fence("sporos::CostModel");
    }
    return clock.seconds() - start;
  };
  // Not the least of several: a CPU's threads seldom reach their best time, while a GPU always does.
  const auto median_time = [&](int fences, int calls_between) {
    std::array<double, 5> times{};
    for (double& seconds : times) seconds = time(fences, calls_between);
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  };
  constexpr double batch_seconds = 3e-4;
  constexpr double largest_batch = 32;

  time(1, 1);  // loads the kernels, wakes the threads and fills the caches
  const double once = time(1, 1);
  if (once > 5 * batch_seconds) return {std::min(once, time(1, 1))};  // beside that, a fence costs nothing
  const auto batch = static_cast<int>(std::clamp(batch_seconds / (once + 1e-9), 2.0, largest_batch));
  const double alone = median_time(batch, 1) / batch;
  const double queued = std::clamp((median_time(1, batch) - alone) / (batch - 1), 0.0, alone);
  return {queued, alone - queued};
}

}  // namespace Kokkos::Impl

namespace sporos {

/// The cost of one kind of work at any size: an overhead, plus the size over a rate. Caches change the rate, so both
/// are measured anew for each doubling of the size.
class CostModel {
 public:
  /// Measures sizes from `least` up to `most`, or until the winner is clear. `prepare(space, size)` sets up the data,
  /// and returns a callable that does the work once. Where there is no choice of space, it is never called.
  template <class Prepare, class Clock = Kokkos::Timer>
  CostModel(std::int64_t least, std::int64_t most, const Prepare& prepare, const Clock& clock = {}) {
    using namespace Kokkos::Impl;
    if (least < 1 || most < least) {
      fail({"A CostModel was given sizes from ", least, " to ", most, ". They must start at 1 or more, and ascend."});
    }
    if (space_choice() != SpaceChoice::faster) return;
    for (std::int64_t size = least;; size += min_of(size, most - size)) {
      const auto on = [&](const auto& space) { return measure_cost(space, prepare(space, size), clock); };
      m_points.push_back({double(size), on(Kokkos::DefaultHostExecutionSpace()), on(Kokkos::DefaultExecutionSpace())});
      if (size == most || has_clear_winner()) break;
    }
  }

  /// The work of one call at `size`.
  Work operator()(double size) const {
    Kokkos::Impl::checked_amount("size", size);
    if (m_points.empty()) return {};
    const auto above = std::find_if(m_points.begin(), m_points.end(), [&](const Point& at) { return at.size >= size; });
    if (above == m_points.begin()) return {above->cpu, above->gpu};
    const Point& below = above[-1];
    if (above == m_points.end()) return size / below.size * Work(below.cpu, below.gpu);
    const double share = (size - below.size) / (above->size - below.size);
    return {between(below.cpu, above->cpu, share), between(below.gpu, above->gpu, share)};
  }

 private:
  using Cost = Kokkos::Impl::Cost;

  struct Point {
    double size;
    Cost cpu;
    Cost gpu;
  };

  static Cost between(Cost a, Cost b, double share) {
    return {a.queued + share * (b.queued - a.queued), a.wait + share * (b.wait - a.wait)};
  }

  /// One side must be far ahead, and the GPU well past its overhead. Two sizes running must say so, since one may have
  /// been disturbed.
  bool has_clear_winner() const {
    const auto is_clear = [&](const Point& at) {
      const auto [fast, slow] = std::minmax(at.cpu.queued, at.gpu.queued);
      return slow > 4 * fast && at.gpu.queued > (at.gpu.queued < at.cpu.queued ? 2 : 16) * m_points[0].gpu.queued;
    };
    return m_points.size() > 2 && is_clear(m_points.back()) && is_clear(m_points.end()[-2]);
  }

  std::vector<Point> m_points;
};

}  // namespace sporos
