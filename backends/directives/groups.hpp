// The groups that share a nested range: the threads of a block, or the vector lanes of one thread. Neither model has
// shuffles, so values pass through the team's memory. sporos/dispatch/team_member.hpp says what a group does.
#pragma once

#include <sporos/dispatch/team_member.hpp>

#include "joined_run.hpp"

namespace Kokkos::Impl {

/// The memory in which a group of `size` exchanges values: one for each member, and one for each run of members.
constexpr Index exchange_size(Index size) {
  return (size + divide_up(size, DirectiveTuning::fan_in)) * Index(DirectiveTuning::exchange_bytes);
}

template <class T>
inline constexpr bool fits_exchange = sizeof(T) <= DirectiveTuning::exchange_bytes;

/// The threads of a team, which all run the body and meet at barriers.
template <class Directive>
class ThreadGroup {
 public:
  static constexpr bool interleaves = true;

  ThreadGroup(int own_rank, int threads, char* exchange) : m_rank(own_rank), m_size(threads), m_exchange(exchange) {}

  int rank() const { return m_rank; }
  int size() const { return m_size; }

  /// Teams of one share a block, and so must keep away from its barrier.
  void sync() const {
    if (m_size > 1) Directive::barrier();
  }

  template <class R, class T>
  T reduce(const R& reduction, const T& value) const {
    return scan(reduction, value).total;
  }

  template <class R, class T>
  Prefix<T> scan(const R& reduction, const T& value) const {
    if (m_size == 1) return Alone::scan(reduction, value);
    if constexpr (fits_exchange<T>) {
      return scan_by_runs(reduction, value);
    } else {
      return scan_in_turns(reduction, value);
    }
  }

  /// A large value goes in pieces.
  template <class T>
  void broadcast(T& value, int source) const {
    if (m_size == 1) return;
    char* const bytes = reinterpret_cast<char*>(&value);
    constexpr std::size_t piece = min_of<std::size_t>(sizeof(T), exchange_size(2));
    for (std::size_t done = 0; done < sizeof(T); done += piece) {
      const std::size_t length = min_of(piece, sizeof(T) - done);
      if (m_rank == source) __builtin_memcpy(m_exchange, bytes + done, length);
      sync();
      if (m_rank != source) __builtin_memcpy(bytes + done, m_exchange, length);
      sync();
    }
  }

 private:
  template <class R, class T>
  Prefix<T> scan_by_runs(const R& reduction, const T& value) const {
    constexpr int length = DirectiveTuning::fan_in;
    const int runs = divide_up(m_size, length);
    const T none = Impl::identity(reduction);
    T* const values = reinterpret_cast<T*>(m_exchange);
    T* const totals = values + m_size;

    ::new (static_cast<void*>(values + m_rank)) T(value);
    sync();
    if (m_rank < runs) {
      const int first = m_rank * length;
      const T total = joined_run(reduction, none, values + first, min_of(m_size - first, length));
      ::new (static_cast<void*>(totals + m_rank)) T(total);
    }
    sync();
    const int own_run = m_rank / length;
    const T earlier_runs = joined_run(reduction, none, totals, own_run);
    const Prefix<T> prefix{joined_run(reduction, earlier_runs, values + own_run * length, m_rank % length),
                           joined_run(reduction, none, totals, runs)};
    sync();
    return prefix;
  }

  template <class R, class T>
  Prefix<T> scan_in_turns(const R& reduction, const T& value) const {
    Prefix<T> prefix{Impl::identity(reduction), Impl::identity(reduction)};
    for (int turn = 0; turn < m_size; ++turn) {
      if (turn == m_rank) prefix.before = prefix.total;
      T theirs = value;
      broadcast(theirs, turn);
      reduction.join(prefix.total, theirs);
    }
    return prefix;
  }

  int m_rank;
  int m_size;
  char* m_exchange;
};

/// The lanes of a thread that runs the body alone. They start at a nested loop, whose end is their only barrier.
template <class Directive>
class LaneGroup : public Alone {
 public:
  struct Lane {
    static constexpr bool interleaves = true;
    int rank() const { return number; }
    int size() const { return lanes; }

    int number;
    int lanes;
  };

  LaneGroup(int lanes, char* exchange) : m_lanes(lanes), m_exchange(exchange) {}

  template <class Share>
  void fork(const Share& share) const {
    const int lanes = m_lanes;
    Directive::for_each_lane(lanes, [&](int lane) { share(Lane{lane, lanes}); });
  }

  template <class R, class T, class Share>
  void fork(const R& reduction, T& value, const Share& share) const {
    if constexpr (fits_exchange<T>) {
      T* const values = reinterpret_cast<T*>(m_exchange);
      fork([&](const Lane& lane) {
        T own = Impl::identity(reduction);
        share(lane, own);
        ::new (static_cast<void*>(values + lane.rank())) T(own);
      });
      value = joined_run(reduction, value, values, m_lanes);
    } else {
      share(Alone(), value);
    }
  }

 private:
  int m_lanes;
  char* m_exchange;
};

}  // namespace Kokkos::Impl
