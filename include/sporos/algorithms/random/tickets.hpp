// Hands out numbers that never repeat, to any thread of the host or a GPU, with no lock and little contention.
#pragma once

#include <sporos/containers/worker_slots.hpp>
#include <sporos/numeric/atomic.hpp>
#include <sporos/numeric/bits.hpp>

namespace Kokkos::Impl {

/// A ticket joins the number of a counter with a count taken from it. Tickets are below 2^62.
class HostTickets {
 public:
  HostTickets() = default;
  HostTickets(const std::string& label, int threads)
      : m_claims(label, threads), m_counters(view_alloc(Serial(), label), threads) {}

  /// A thread that has claimed a counter needs no atomic, and gets the same tickets in every run.
  SPOROS_ALWAYS_INLINE std::uint64_t take() const {
    const int slot = m_claims.claim();
    if (slot != WorkerSlots::none) return ticket(m_counters(slot).claimed++, 2 * slot);
    const int shared = this_thread.worker.rank % m_claims.slots();
    return ticket(atomic_fetch_inc(&m_counters(shared).shared), 2 * shared + 1);
  }

 private:
  struct alignas(memory_alignment) Counters {
    std::uint64_t claimed;
    std::uint64_t shared;
  };

  std::uint64_t ticket(std::uint64_t count, int counter) const { return count * 2 * m_claims.slots() + counter; }

  WorkerSlots m_claims;
  View<Counters*, HostSpace> m_counters;
};

/// The lanes of a wave share one count, and their lane numbers tell their tickets apart. So a wave pays for one atomic,
/// where a locked state would cost each lane an atomic, a load and a store.
template <class Gpu, class Memory>
class GpuTickets {
 public:
  GpuTickets() = default;
  template <class Space>
  GpuTickets(const Space& space, const std::string& label) : m_counters(view_alloc(space, label), counter_count) {}

  KOKKOS_FUNCTION std::uint64_t take() const {
    const auto me = Gpu::current_thread();
    const auto width = static_cast<unsigned>(me.wave_width());
    const auto thread = static_cast<unsigned>(me.index());
    const unsigned waves_in_block = (static_cast<unsigned>(me.block_size()) + width - 1) / width;
    const unsigned counter = (me.block() * waves_in_block + thread / width) % counter_count;
    const std::uint64_t count = count_with_wave(&m_counters(counter), static_cast<int>(thread % width));
    const auto lanes = static_cast<unsigned>(max_of(width, Gpu::least_wave_width));  // the same in a scalar kernel
    return count * (counter_count * lanes) + (counter * lanes + thread % width);
  }

 private:
  /// More than the waves that a device holds at once, so that few meet at a counter.
  static constexpr unsigned counter_count = 16384;

  KOKKOS_FUNCTION static std::uint64_t count_with_wave(std::uint64_t* counter, [[maybe_unused]] int lane) {
#if SPOROS_DEVICE_PASS
    const auto me = Gpu::current_thread();
    const auto lanes = me.converged_lanes();
    const int leader = Experimental::countr_zero_builtin(lanes);
    const auto of_leader = [&](std::uint64_t bits) {
      const std::uint64_t high = me.shuffle(lanes, static_cast<unsigned>(bits >> 32), leader);
      return high << 32 | me.shuffle(lanes, static_cast<unsigned>(bits), leader);
    };
    const auto address = reinterpret_cast<std::uintptr_t>(counter);
    const bool has_same_pool = of_leader(address) == address;
    const std::uint64_t own = lane == leader || !has_same_pool ? atomic_fetch_inc(counter) : 0;
    const std::uint64_t common = of_leader(own);
    return has_same_pool ? common : own;
#else
    return atomic_fetch_inc(counter);  // with no device pass, no two lanes are known to be converged
#endif
  }

  View<std::uint64_t*, Memory> m_counters;
};

/// For memory that no GPU can reach.
struct NoGpuTickets {
  NoGpuTickets() = default;
  template <class Space>
  NoGpuTickets(const Space& /*space*/, const std::string& /*label*/) {}

  KOKKOS_FUNCTION std::uint64_t take() const {
    abort("A GPU kernel called get_state on a random pool of the host. Give the pool the kernel's execution space.");
  }
};

#if SPOROS_HAS_GPU
template <class Memory>
using GpuTicketsIn =
    std::conditional_t<device_can_reach<Memory>, GpuTickets<DefaultExecutionSpace::impl_vendor, Memory>, NoGpuTickets>;
#else
template <class Memory>
using GpuTicketsIn = NoGpuTickets;
#endif

}  // namespace Kokkos::Impl
