// Cuts work into pieces and hands them to threads. The cuts never depend on timing, so reductions repeat bit for bit.
#pragma once

#include <sporos/policy/box.hpp>

#include "space.hpp"

namespace Kokkos::Impl {

/// Under Schedule<Dynamic>: enough to even out the load, and few enough that taking one costs nothing.
inline constexpr int dynamic_pieces_per_thread = 32;

/// How a launch would like its work cut.
struct Scheduling {
  int threads = 1;
  bool is_dynamic = false;
  Index chunk = 0;             // the fewest items in a piece, or 0 for no wish
  bool keeps_results = false;  // each piece leaves a value behind, so there must be one, and not too many
};

/// `count` items, as consecutive pieces.
struct Pieces {
  SPOROS_NOINLINE Pieces(Index item_count, const Scheduling& wish)
      : items(item_count), chunk(max_of(wish.chunk, 1)), chunks(max_of(divide_up(items, chunk), wish.keeps_results)) {
    is_dynamic = wish.is_dynamic && wish.threads > 1;
    const bool as_asked = is_dynamic && wish.chunk > 0 && !wish.keeps_results;
    count = as_asked ? chunks : min_of(chunks, wish.threads * (is_dynamic ? dynamic_pieces_per_thread : 1));
    threads = static_cast<int>(min_of(count, wish.threads));
  }

  Box<1> operator[](Index piece) const {
    const Box<1> share = even_share(chunks, piece, count);
    return {{share.lower[0] * chunk}, {share.upper[0] == chunks ? items : share.upper[0] * chunk}};
  }

  Index items;
  Index chunk;
  Index chunks;
  Index count;
  int threads;
  bool is_dynamic;
};

/// A piece in the hands of a thread.
struct Share {
  Box<1> items;
  Index piece;
  int seat;
  int pass;
};

/// How threads go over the pieces.
struct Crew {
  int team_size = 1;  // threads on each piece at once, in neighbouring seats from a multiple of this
  int passes = 1;     // all of one pass ends before the next begins
};

/// What a thread does with a share. It is called through a pointer, once a piece, so that all kernels of a file have
/// one parallel region between them.
struct ShareTask {
  void (*run)(const void* body, const void* work, Share);
  const void* body;
  const void* work;
};

template <class Space>
SPOROS_NOINLINE bool run_shares(const Pieces& pieces, const ShareTask& task, Crew crew) {
  if (pieces.count == 0) return true;
  std::atomic<Index> taken{0};
  bool ran = true;
  const KernelSeat first = this_thread.seat;
  SPOROS_IF_BOUNDS_CHECKED(const Label label = running_kernel;)
  // By value, since each pointer that another core must follow is a cache miss.
  const auto take_seat = [=, &taken, &ran](int seat, int seats) __attribute__((noinline)) {
    const ScopedFlag in_kernel(this_thread.in_host_kernel);
    SPOROS_IF_BOUNDS_CHECKED(const RunningKernel running(label);)
    const int teams = seats / crew.team_size;
    if (teams == 0 && seat == 0) ran = false;
    if (seat >= teams * crew.team_size) return;
    if (seat > 0) this_thread.seat = {first.id + seat, seat, first.count};
    for (int pass = 0; pass < crew.passes; ++pass) {
      if (pass > 0 && seats > 1) Space::impl_barrier();
      for (Index piece = seat / crew.team_size; piece < pieces.count;) {
        task.run(task.body, task.work, {pieces[piece], piece, seat, pass});
        piece = teams + (pieces.is_dynamic ? taken.fetch_add(1, std::memory_order_relaxed) : piece);
      }
    }
    if (seat > 0) this_thread.seat = {};
  };
  // All of the instance's threads or none, since g++'s runtime ends those that a region leaves out, and starts them
  // anew.
  Space::impl_run(pieces.threads * crew.team_size > 1 ? first.count : 1, take_seat, task.body, task.work);
  return ran;
}

/// `__restrict__` says that a kernel's stores do not change its closure, so that pointers and extents are read once.
template <class Body, class Work>
void run_share(const void* __restrict__ body, const void* work, Share share) {
  (*static_cast<const Work*>(work))(*static_cast<const Body*>(body), share);
}

/// Calls `work(body, share)` for each piece. False if the OpenMP runtime gave fewer threads than one team needs.
template <class Space, class Body, class Work>
bool for_each_piece(const Pieces& pieces, const Body& body, const Work& work, Crew crew = {}) {
  return run_shares<Space>(pieces, {run_share<Body, Work>, __builtin_addressof(body), &work}, crew);
}

}  // namespace Kokkos::Impl
