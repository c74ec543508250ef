// Runs a team for which the OpenMP runtime has too few threads.
//
// OpenMP may give a region fewer threads than it asks for: inside another region, under OMP_THREAD_LIMIT, and under
// OMP_DYNAMIC. Other launches then take longer, but the threads of a team must all run at once to meet at its barriers.
#pragma once

#include <pthread.h>

#include "../host/pool.hpp"

namespace Kokkos::Impl {

/// POSIX threads that last for one pass of one launch.
class TemporaryTeam {
 public:
  SPOROS_UNOPTIMIZED static void run(const HostJob& job) {
    for (int pass = 0; pass < job.passes; ++pass) {
      TemporaryTeam team(job, pass);
      team.m_starting.lock();
      team.run_from(1);
      if (team.m_error == 0) continue;
      fail({"A team of ", job.min_workers, " threads got fewer from OpenMP, and the system would start no more: ",
            std::strerror(team.m_error), ". Use Kokkos::AUTO, or ask team_size_max where the kernel is launched."});
    }
  }

 private:
  struct Member {
    TemporaryTeam* team;
    int rank;
  };

  SPOROS_ALWAYS_INLINE TemporaryTeam(const HostJob& job, int pass) : m_job(job), m_pass(pass) {}

  /// Starts the threads from `rank` up, and joins them. Each level of the recursion holds one, so nothing is allocated.
  /// An exception from the body ends the program, as it does in an OpenMP region.
  SPOROS_UNOPTIMIZED void run_from(int rank) noexcept {
    if (rank == m_job.min_workers || m_error != 0) {
      m_starting.unlock();
      return run_member(0);
    }
    Member member{this, rank};
    pthread_t thread;
    m_error = pthread_create(&thread, nullptr, thread_main, &member);
    const bool has_started = m_error == 0;
    run_from(rank + 1);
    if (has_started) pthread_join(thread, nullptr);
  }

  SPOROS_UNOPTIMIZED static void* thread_main(void* argument) noexcept {
    const Member& member = *static_cast<const Member*>(argument);
    member.team->m_starting.lock();
    member.team->m_starting.unlock();
    member.team->run_member(member.rank);
    return nullptr;
  }

  SPOROS_ALWAYS_INLINE void run_member(int rank) const {
    if (m_error == 0) m_job.run(m_job.context, rank, m_job.min_workers, m_pass);
  }

  const HostJob& m_job;
  int m_pass;
  int m_error = 0;        // of pthread_create. If one thread fails to start, none runs the job
  std::mutex m_starting;  // held until all threads have been started
};

}  // namespace Kokkos::Impl
