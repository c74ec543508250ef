// A thread of a host team. Its vector lanes are the iterations of a plain loop.
#pragma once

#include <sporos/dispatch/team_member.hpp>

#include "pool.hpp"

namespace Kokkos::Impl {

/// The cache line through which one thread of a team shows a value to the others. The first of a team's slots also
/// holds its barrier.
template <class Signal>
struct alignas(memory_alignment) TeamSlot {
  const void* value = nullptr;
  std::atomic<int> arrived{0};
  SPOROS_IF_CHECKED(std::atomic<int> ended{0};)  // of those that have arrived
  bool may_spin = false;
  Signal all_arrived;

  static void construct(TeamSlot* slots, int count, bool threads_may_spin) {
    for (int i = 0; i < count; ++i) {
      ::new (static_cast<void*>(slots + i)) TeamSlot;
      slots[i].may_spin = threads_may_spin;
    }
  }

  SPOROS_NOINLINE void arrive_and_wait(int team_size) {
    const unsigned round = all_arrived.count();
    const bool is_last = arrived.fetch_add(1, std::memory_order_acq_rel) == team_size - 1;
    if (!is_last) return all_arrived.wait_past(round, may_spin);
    SPOROS_IF_CHECKED(check_barrier(team_size - ended.exchange(0), team_size);)
    arrived.store(0, std::memory_order_relaxed);
    all_arrived.advance();
  }
};

/// The threads of a team. They exchange values by showing each other where those are, so any type will do.
template <class Signal>
class HostTeamThreads {
 public:
  using Slot = TeamSlot<Signal>;

  static constexpr bool interleaves = false;

  KOKKOS_FUNCTION HostTeamThreads(Slot* slots, int position, int count)
      : m_slots(slots), m_rank(position), m_size(count) {}

  KOKKOS_FUNCTION int rank() const { return m_rank; }
  KOKKOS_FUNCTION int size() const { return m_size; }

  KOKKOS_FUNCTION void sync() const {
#if !SPOROS_DEVICE_PASS
    if (m_size > 1) m_slots->arrive_and_wait(m_size);
#endif
  }

  /// The barrier after a team's body. If another thread is at one of the body's own barriers, that is reported.
  SPOROS_IF_CHECKED(void end() const {
    if (m_size > 1) ++m_slots->ended;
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
    const T shown = value;
    m_slots[m_rank].value = &shown;
    sync();
    value = *static_cast<const T*>(m_slots[source].value);
    sync();
  }

 private:
  /// Takes a copy, so that the caller's running value never has its address taken and can stay in a register.
  template <class R, class T>
  KOKKOS_FUNCTION Prefix<T> exchange(const R& reduction, const T shown) const {
    m_slots[m_rank].value = &shown;
    sync();
    Prefix<T> prefix{Impl::identity(reduction), Impl::identity(reduction)};
    for (int other = 0; other < m_size; ++other) {
      if (other == m_rank) prefix.before = prefix.total;
      reduction.join(prefix.total, *static_cast<const T*>(m_slots[other].value));
    }
    sync();
    return prefix;
  }

  Slot* m_slots;
  int m_rank;
  int m_size;
};

/// The group that a team's threads form on a pool.
template <class Pool, bool = Pool::is_parallel>
struct TeamThreadsOf {
  using type = Alone;
};
template <class Pool>
struct TeamThreadsOf<Pool, true> {
  using type = HostTeamThreads<typename Pool::Signal>;
};

template <class Space>
class HostTeamMember : public TeamMemberBase<HostTeamMember<Space>, Space> {
 public:
  using impl_threads = typename TeamThreadsOf<typename Space::impl_pool>::type;

  HostTeamMember(int league_position, int teams, ScratchPool level_0, ScratchPool level_1, impl_threads threads)
      : HostTeamMember::TeamMemberBase(league_position, teams, level_0, level_1), m_threads(threads) {}

  template <Level L>
  KOKKOS_FUNCTION auto impl_group() const {
    if constexpr (L == Level::thread_lanes) {
      return Alone();
    } else {
      return m_threads;
    }
  }

 private:
  impl_threads m_threads;
};

}  // namespace Kokkos::Impl
