// The scan kernel. One pass: a block measures the terms of its tile, learns what came before, and finishes them.
#pragma once

#include "block.hpp"
#include "look_back.hpp"

namespace Kokkos::Impl {

/// The body sees neighbouring indices on neighbouring threads, so its loads coalesce. The terms wait in shared memory,
/// where each thread sums a run of its own, which takes far fewer joins than scanning across threads.
template <class Gpu, class Loop, class R>
struct ScanKernel {
  using Thread = typename Gpu::Thread;
  using T = typename R::value_type;

  /// Fewer for a large value, so that a term for each still fits in shared memory. 64 is whole waves at any width.
  static constexpr int threads = sizeof(T) <= 128 ? Tuning::block_size : 64;

  Index begin;
  Index count;
  int run;  // terms for each thread; odd, so that their runs start in different banks
  ScanBoard<Gpu, T> board;
  T* total;
  R reduction;

  template <class Body>
  SPOROS_DEVICE void operator()(Thread me, const Body& body) const {
    T* const terms = reinterpret_cast<T*>(me.dynamic_shared());
    const Ticket ticket = draw_ticket(me);
    const Index offset = Index(ticket.tile) * threads * run;
    const auto size = static_cast<int>(min_of(count - offset, threads * run));
    const auto first = static_cast<Loop>(begin + offset);

    SPOROS_UNROLL_BY_8  // so that enough loads are in flight
        for (int k = me.index(); k < size; k += threads) {
      T term = Impl::identity(reduction);
      SPOROS_OBSERVE(begins_scan_term(begin + offset + k, false))
      body(Loop(first + Loop(k)), term, false);
      terms[k] = term;
    }
    me.barrier();  // the terms are written
    replace_terms_by_prefixes(me, ticket, terms, size);
    me.barrier();  // the prefixes are written
    T running = Impl::identity(reduction);
    for (int k = me.index(); k < size; k += threads) {
      running = terms[k];
      SPOROS_OBSERVE(begins_scan_term(begin + offset + k, true))
      body(Loop(first + Loop(k)), running, true);
    }

    const bool has_last_term = offset + size == count && me.index() == max_of(size - 1, 0) % threads;
    if (has_last_term && total != nullptr) *total = running;
  }

 private:
  SPOROS_DEVICE Ticket draw_ticket(Thread me) const {
    Ticket ticket{};
    if (me.grid_size() == 1) return ticket;
    if (me.index() == 0) ticket = board.draw_ticket(me);
    Block<Gpu>(me).broadcast(ticket, 0);
    return ticket;
  }

  SPOROS_DEVICE void replace_terms_by_prefixes(Thread me, Ticket ticket, T* terms, int size) const {
    T* const mine = terms + me.index() * run;
    const int length = min_of(size - me.index() * run, run);
    T sum = Impl::identity(reduction);
    for (int k = 0; k < length; ++k) reduction.join(sum, mine[k]);

    const Prefix<T> in_tile = Block<Gpu>(me).scan(reduction, sum);
    T running = Impl::joined(reduction, sum_before_tile(me, ticket, in_tile.total), in_tile.before);
    for (int k = 0; k < length; ++k) {
      const T term = mine[k];
      mine[k] = running;
      reduction.join(running, term);
    }
  }

  SPOROS_DEVICE T sum_before_tile(Thread me, Ticket ticket, const T& tile_sum) const {
    T before = Impl::identity(reduction);
    if (me.grid_size() == 1) return before;
    if (me.index() < me.wave_width()) before = board.exchange(me, reduction, ticket, tile_sum);
    Block<Gpu>(me).broadcast(before, 0);
    return before;
  }
};

}  // namespace Kokkos::Impl
