// Shares out a batch of small matrices, each to a team or to the lanes of a thread.
#pragma once

#include <sporos/linalg/parts.hpp>

namespace Kokkos::Impl::Linalg {

/// A kernel that calls `job(executor, k, extra...)` for each matrix k.
template <class Space, class Job>
class Batch {
 public:
  /// The batch `written` decides how the work is shared.
  template <class T>
  Batch(const Job& job, const Matrix<T>& written) : m_job(job), m_count(written.batches) {
    const bool is_interleaved = written.batch_stride == 1;
    m_lanes = is_interleaved && m_count >= Tuning::batch_least_for_lane ? 1 : written.rows * written.columns;
  }

  TeamPolicy<Space> policy(const Space& instance) const {
    if (has_large_teams<Space> && takes_team()) return {instance, m_count, AUTO};
    return thread_for_each(instance, m_count, m_lanes);
  }

  template <class... Extra>
  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team, Extra&... extra) const {
    if constexpr (!has_large_teams<Space>) {
      m_job(sporos::linalg::Alone(), team.league_rank(), extra...);
    } else if (takes_team()) {
      m_job(team, team.league_rank(), extra...);
    } else if (item_of(team) < m_count) {
      m_job(PerThread(team), item_of(team), extra...);
    }
  }

 private:
  KOKKOS_FUNCTION bool takes_team() const { return m_lanes >= Tuning::batch_least_for_team; }

  Job m_job;
  Index m_count;
  Index m_lanes;  // that one matrix could use
};

}  // namespace Kokkos::Impl::Linalg
