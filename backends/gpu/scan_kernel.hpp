// The scan kernel. A block measures the terms of its tile, learns what came before, and finishes them.
#pragma once

#include "block.hpp"
#include "look_back.hpp"
#include "two_pass_scan.hpp"

namespace Kokkos::Impl {

/// Where the tiles of a scan exchange their sums.
template <class Gpu, class T>
using ScanBoard = std::conditional_t<Gpu::blocks_may_wait, LookBackBoard<Gpu, T>, TwoPassBoard<Gpu, T>>;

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
    const Ticket ticket = me.grid_size() > 1 ? board.ticket(me) : Ticket{};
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
    T* const own_run = terms + me.index() * run;
    const int length = min_of(size - me.index() * run, run);
    const Prefix<T> in_tile = Block<Gpu>(me).scan(reduction, sum_of(own_run, length));
    if constexpr (!Gpu::blocks_may_wait) {
      if (board.is_first_pass) return board.publish(me, reduction, in_tile.total);
    }
    const T before_tile =
        me.grid_size() > 1 ? board.sum_before(me, reduction, ticket, in_tile.total) : Impl::identity(reduction);
    replace_by_prefixes(own_run, length, Impl::joined(reduction, before_tile, in_tile.before));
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
  SPOROS_DEVICE T sum_of(const T* terms, int length) const {
    T sum = Impl::identity(reduction);
    for (int k = 0; k < length; ++k) reduction.join(sum, terms[k]);
    return sum;
  }

  SPOROS_DEVICE void replace_by_prefixes(T* terms, int length, T running) const {
    for (int k = 0; k < length; ++k) {
      const T term = terms[k];
      terms[k] = running;
      reduction.join(running, term);
    }
  }
};

}  // namespace Kokkos::Impl
