// The team handle that a task gets. One type serves a task that has a worker's whole team, and one that runs alone.
#pragma once

#include <sporos/dispatch/team_member.hpp>
#include <sporos/tasks/future.hpp>

namespace Kokkos::Impl {

/// A group of dispatch/team_member.hpp that is either a back end's `Group` or just the caller.
template <class Group>
struct GroupOrAlone {
  static constexpr bool interleaves = Group::interleaves;

  Group group;
  bool is_alone;

  KOKKOS_FUNCTION int rank() const { return is_alone ? 0 : group.rank(); }
  KOKKOS_FUNCTION int size() const { return is_alone ? 1 : group.size(); }
  KOKKOS_FUNCTION void sync() const {
    if (!is_alone) group.sync();
  }
  template <class R, class T>
  KOKKOS_FUNCTION T reduce(const R& reduction, const T& value) const {
    return is_alone ? value : group.reduce(reduction, value);
  }
  template <class R, class T>
  KOKKOS_FUNCTION Prefix<T> scan(const R& reduction, const T& value) const {
    return is_alone ? Alone::scan(reduction, value) : group.scan(reduction, value);
  }
  template <class T>
  KOKKOS_FUNCTION void broadcast(T& value, int source) const {
    if (!is_alone) group.broadcast(value, source);
  }
};

/// Its league is the scheduler's workers. Each thread has one vector lane, and there is no scratch.
template <class Space>
class TaskMember : public TeamMemberBase<TaskMember<Space>, Space> {
 public:
  using scheduler_type = TaskScheduler<Space>;

  KOKKOS_FUNCTION TaskMember(const TeamMemberOf<Space>& team, TaskQueue<Space>* queue, bool is_alone)
      : TaskMember::TeamMemberBase(team.league_rank(), team.league_size(), {}, {}),
        m_team(&team),
        m_scheduler(queue, team.league_rank()),
        m_is_alone(is_alone) {}

  /// The scheduler that runs this task.
  KOKKOS_FUNCTION scheduler_type& scheduler() const { return m_scheduler; }

  template <Level L>
  KOKKOS_FUNCTION auto impl_group() const {
    if constexpr (L == Level::thread_lanes || !has_lanes<Space>) {
      return Alone();
    } else {
      using Group = decltype(m_team->template impl_group<L>());
      return GroupOrAlone<Group>{m_team->template impl_group<L>(), m_is_alone};
    }
  }

 private:
  const TeamMemberOf<Space>* m_team;
  mutable scheduler_type m_scheduler;
  bool m_is_alone;
};

}  // namespace Kokkos::Impl
