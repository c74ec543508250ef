// How the tiles of a scan learn what came before them where a block may not wait for another. The kernel runs twice. In
// the first pass each block publishes the sum of its tile, and the last one to do so scans those sums.
#pragma once

#include "look_back.hpp"
#include "reduce_kernel.hpp"

namespace Kokkos::Impl {

template <class Gpu, class T>
struct TwoPassBoard {
  using Thread = typename Gpu::Thread;

  static std::size_t bytes(Index tiles) { return ReductionMemory::partials_offset + tiles * sizeof(T); }

  explicit TwoPassBoard(char* memory)
      : sums{reinterpret_cast<unsigned*>(memory), reinterpret_cast<T*>(memory + ReductionMemory::partials_offset)} {}

  Published<Gpu, T> sums;
  bool is_first_pass = false;

  SPOROS_DEVICE Ticket ticket(Thread me) const { return {me.block(), 0}; }

  /// Ends the first pass. For the whole block to call.
  template <class R>
  SPOROS_DEVICE void publish(Thread me, const R& reduction, const T& tile_sum) const {
    if (me.index() == 0) sums.values[me.block()] = tile_sum;
    if (!sums.is_last_to_publish(me)) return;
    T before = Impl::identity(reduction);
    for (unsigned first = 0; first < me.grid_size(); first += me.block_size()) {
      const unsigned tile = first + me.index();
      const bool exists = tile < me.grid_size();
      const Prefix<T> prefix = Block<Gpu>(me).scan(reduction, exists ? sums.values[tile] : Impl::identity(reduction));
      if (exists) sums.values[tile] = Impl::joined(reduction, before, prefix.before);
      reduction.join(before, prefix.total);
    }
  }

  template <class R>
  SPOROS_DEVICE T sum_before(Thread /*me*/, const R& /*reduction*/, Ticket ticket, const T& /*tile_sum*/) const {
    return sums.values[ticket.tile];
  }
};

}  // namespace Kokkos::Impl
