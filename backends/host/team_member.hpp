// A thread of a host team. Its vector lanes are the iterations of a plain loop.
#pragma once

#include <sporos/dispatch/team_member.hpp>

#include <sched.h>

#include "block.hpp"

namespace Kokkos::Impl {

/// One for each thread. A team's first seat also holds its barrier.
struct alignas(memory_alignment) HostSeat {
  const void* offer = nullptr;
  std::atomic<int> arrived{0};
  std::atomic<unsigned> round{0};
  SPOROS_IF_CHECKED(std::atomic<int> ended{0};)  // of those that have arrived

  /// Not in a template, where nvcc 13 mistranslates the placement new of an over-aligned type that it already knows.
  static void construct(HostSeat* seats, int count) {
    for (int seat = 0; seat < count; ++seat) ::new (static_cast<void*>(seats + seat)) HostSeat;
  }
};

/// The threads of a team. They exchange values by showing each other where those are, so any type will do.
class HostThreads {
 public:
  static constexpr bool interleaves = false;

  KOKKOS_FUNCTION HostThreads(HostSeat* seats, int position, int count)
      : m_seats(seats), m_rank(position), m_size(count) {}

  KOKKOS_FUNCTION int rank() const { return m_rank; }
  KOKKOS_FUNCTION int size() const { return m_size; }

  KOKKOS_FUNCTION void sync() const {
#if !SPOROS_DEVICE_PASS
    if (m_size > 1) wait_for_all(*m_seats, m_size);
#endif
  }

  /// A last barrier, which no thread may meet with one of the kernel's own.
  SPOROS_IF_CHECKED(void end() const {
    if (m_size > 1) ++m_seats->ended;
    sync();
  })

  template <class R, class T>
  KOKKOS_FUNCTION T reduce(const R& reduction, const T& value) const {
    return m_size == 1 ? value : exchange(reduction, value).total;
  }

  template <class R, class T>
  KOKKOS_FUNCTION Prefix<T> scan(const R& reduction, const T& value) const {
    return m_size == 1 ? Alone::scan(reduction, value) : exchange(reduction, value);
  }

  template <class T>
  KOKKOS_FUNCTION void broadcast(T& value, int source) const {
    if (m_size == 1) return;
    const T offered = value;
    m_seats[m_rank].offer = &offered;
    sync();
    value = *static_cast<const T*>(m_seats[source].offer);
    sync();
  }

 private:
  /// Takes a copy, so that the caller's running value never has its address taken.
  template <class R, class T>
  KOKKOS_FUNCTION Prefix<T> exchange(const R& reduction, const T offered) const {
    m_seats[m_rank].offer = &offered;
    sync();
    Prefix<T> prefix{Impl::identity(reduction), Impl::identity(reduction)};
    for (int other = 0; other < m_size; ++other) {
      if (other == m_rank) prefix.before = prefix.total;
      reduction.join(prefix.total, *static_cast<const T*>(m_seats[other].offer));
    }
    sync();
    return prefix;
  }

  /// Spins briefly and then yields, in case there are more threads than cores.
  __attribute__((noinline)) static void wait_for_all(HostSeat& barrier, int count) {
    const unsigned round = barrier.round.load(std::memory_order_relaxed);
    if (barrier.arrived.fetch_add(1, std::memory_order_acq_rel) == count - 1) {
      SPOROS_IF_CHECKED(check_barrier(count - barrier.ended.exchange(0), count);)
      barrier.arrived.store(0, std::memory_order_relaxed);
      barrier.round.store(round + 1, std::memory_order_release);
    }
    for (unsigned spins = 0; barrier.round.load(std::memory_order_acquire) == round; ++spins) {
      if (spins > 2000) sched_yield();
    }
  }

  HostSeat* m_seats;
  int m_rank;
  int m_size;
};

template <class Space>
class HostTeamMember : public TeamMemberBase<HostTeamMember<Space>, Space> {
 public:
  HostTeamMember(int league_position, int teams, ScratchPool level_0, ScratchPool level_1, HostThreads threads)
      : HostTeamMember::TeamMemberBase(league_position, teams, level_0, level_1), m_threads(threads) {}

  template <Level L>
  KOKKOS_FUNCTION auto impl_group() const {
    if constexpr (L == Level::thread_lanes || std::is_same_v<Space, Serial>) {
      return Alone();
    } else {
      return m_threads;
    }
  }

 private:
  HostThreads m_threads;
};

}  // namespace Kokkos::Impl
