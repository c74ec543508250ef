// The two steps that write where others still have to read, and so differ between the executors. An execution space
// goes through a temporary. A team cannot allocate, so it goes in rounds: all lanes read, wait, and write.
#pragma once

#include <sporos/algorithms/std/executor.hpp>
#include <sporos/algorithms/std/steps.hpp>

#include <new>

namespace Kokkos::Impl::Std {

/// Raw memory as a sequence to assign to. Assigning constructs, so `T` needs no default constructor.
template <class T>
struct Constructing {
  struct Slot {
    void* place;

    template <class Value>
    KOKKOS_FUNCTION void operator=(Value&& value) const {  // NOLINT(misc-unconventional-assign-operator)
      ::new (place) T(std::forward<Value>(value));
    }
  };

  unsigned char* bytes;

  KOKKOS_FUNCTION Slot operator[](Index i) const { return {bytes + i * sizeof(T)}; }
};

/// The same memory as a sequence to read, once. Reading destroys.
template <class T>
struct Destroying {
  unsigned char* bytes;

  KOKKOS_FUNCTION T operator[](Index i) const {
    T& held = reinterpret_cast<T*>(bytes)[i];
    T value(std::move(held));
    held.~T();  // NOLINT(bugprone-use-after-move)
    return value;
  }
};

/// What a lane holds during a round: one element on a GPU, and on a CPU enough to be worth a barrier.
template <class T, class Team>
struct LaneBuffer {
  static constexpr int capacity = has_lanes<typename Team::execution_space> || sizeof(T) > 2048
                                      ? 1
                                      : static_cast<int>(2048 / sizeof(T));

  alignas(T) unsigned char bytes[capacity * sizeof(T)];

  KOKKOS_FUNCTION typename Constructing<T>::Slot slot(int k) { return Constructing<T>{bytes}[k]; }
  KOKKOS_FUNCTION T take(int k) { return Destroying<T>{bytes}[k]; }
};

enum class Direction { forward, backward };

/// `to[i] = from[i]`, as a serial loop in `direction` would if it never read what it had written.
template <class Space, class To, class From>
KOKKOS_FUNCTION void assign_overlapping(const OnSpace<Space>& on, Index count, To to, From from,
                                        Direction /*direction*/) {
  using T = typename To::value_type;
  const auto memory = on.temporary(count * sizeof(T));
  Std::assign(on, count, Constructing<T>{memory.data()}, from);
  Std::assign(on, count, to, Destroying<T>{memory.data()});
}

template <class Team, class To, class From>
KOKKOS_FUNCTION void assign_overlapping(const OnTeam<Team>& on, Index count, To to, From from, Direction direction) {
  LaneBuffer<typename To::value_type, Team> buffer;
  constexpr Index capacity = decltype(buffer)::capacity;
  const auto lanes = on.lanes();
  const Index step = direction == Direction::forward ? 1 : -1;
  for (Index done = 0; done < count; done += capacity * lanes.size()) {
    const Index offset = done + capacity * lanes.rank();
    const Index first = direction == Direction::forward ? offset : count - 1 - offset;
    const Index held = min_of(count - offset, capacity);
    for (int k = 0; k < capacity && k < held; ++k) buffer.slot(k) = from[first + k * step];
    on.barrier();  // all have read; later rounds read nothing that this one writes
    for (int k = 0; k < capacity && k < held; ++k) to[first + k * step] = buffer.take(k);
  }
}

/// Moves the elements for which `keep[i]` holds to the front, in order, and counts them. `keep[i]` may look at element
/// `i` and later ones.
template <class Space, class It, class Flags>
KOKKOS_FUNCTION Index compact(const OnSpace<Space>& on, Range<It> range, Flags keep) {
  using T = typename It::value_type;
  if constexpr (std::is_trivially_copyable_v<T> || std::is_same_v<Flags, bool*>) {
    const auto memory = on.temporary(range.size * sizeof(T));
    const Index kept =
        Std::select(on, range.size, Constructing<T>{memory.data()}, range.size, Moved<It>{range.first}, keep);
    Std::assign(on, kept, range.first, Destroying<T>{memory.data()});
    return kept;
  } else {
    // Moving changes such an element, so decide about all of them before the first is moved.
    const auto memory = on.temporary(range.size * sizeof(bool));
    auto* const decided = reinterpret_cast<bool*>(memory.data());
    Std::assign(on, range.size, decided, keep);
    return Std::compact(on, range, decided);
  }
}

template <class Team, class It, class Flags>
KOKKOS_FUNCTION Index compact(const OnTeam<Team>& on, Range<It> range, Flags keep) {
  LaneBuffer<typename It::value_type, Team> buffer;
  constexpr Index capacity = decltype(buffer)::capacity;
  const auto lanes = on.lanes();
  Index kept = 0;
  for (Index done = 0; done < range.size; done += capacity * lanes.size()) {
    const Index first = done + capacity * lanes.rank();
    int chosen[capacity] = {};
    int held = 0;
    for (int k = 0; k < capacity && first + k < range.size; ++k) {
      if (keep[first + k]) chosen[held++] = k;
    }
    const Prefix<int> prefix = lanes.scan(Reduction<int>(), held);  // also waits until all have decided
    for (int k = 0; k < capacity && k < held; ++k) buffer.slot(k) = Moved<It>{range.first}[first + chosen[k]];
    on.barrier();  // all have read; later rounds read nothing that this one writes
    for (int k = 0; k < capacity && k < held; ++k) range.first[kept + prefix.before + k] = buffer.take(k);
    kept += prefix.total;
  }
  return kept;
}

/// Assigns `values`, which are read from `from`, to `to`. The two may overlap, as for memmove. Where they are the same
/// elements, `values[i]` may also look at earlier ones.
template <class On, class From, class To, class Values>
KOKKOS_FUNCTION void transfer(const On& on, Range<From> from, To to, Values values) {
  if constexpr (may_alias<From, To>) {
    if (Std::overlap(from.first, to, from.size)) {
      const Index apart = Std::elements_apart(from.first, to);
      const bool is_behind = apart < 0 || (apart == 0 && to.impl_stride() < from.first.impl_stride());
      return Std::assign_overlapping(on, from.size, to, values, is_behind ? Direction::forward : Direction::backward);
    }
  }
  Std::assign(on, from.size, to, values);
}

}  // namespace Kokkos::Impl::Std
