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
  bool keeps_results = false;  // each piece leaves a value behind, so there must not be too many
};

/// `count` items, as consecutive pieces.
struct Pieces {
  Pieces(Index item_count, const Scheduling& wish)
      : items(item_count), chunk(greater(wish.chunk, 1)), chunks(divide_up(items, chunk)) {
    is_dynamic = wish.is_dynamic && wish.threads > 1;
    const bool as_asked = is_dynamic && wish.chunk > 0 && !wish.keeps_results;
    count = as_asked ? chunks : lesser(chunks, wish.threads * (is_dynamic ? dynamic_pieces_per_thread : 1));
    threads = static_cast<int>(lesser(count, wish.threads));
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

/// Calls `work(piece, seat)` for each piece, on `team_size` threads at once. Those sit in neighbouring seats, from a
/// multiple of `team_size`. False if the OpenMP runtime gave fewer threads than one team needs.
template <class Space, class Work>
bool for_each_piece(const Pieces& pieces, const Work& work, int team_size = 1) {
  if (pieces.count == 0) return true;
  std::atomic<Index> taken{0};
  bool ran = true;
  const KernelSeat first = this_thread.seat;
  Space::impl_run(pieces.threads * team_size, [&](int seat, int seats) __attribute__((noinline)) {
    const ScopedFlag in_kernel(this_thread.in_host_kernel);
    const int teams = seats / team_size;
    if (seat == 0) ran = teams > 0;
    if (seat >= teams * team_size) return;
    if (seat > 0) this_thread.seat = {first.id + seat, seat, first.count};
    for (Index piece = seat / team_size; piece < pieces.count;) {
      work(piece, seat);
      piece = teams + (pieces.is_dynamic ? taken.fetch_add(1, std::memory_order_relaxed) : piece);
    }
    if (seat > 0) this_thread.seat = {};
  });
  return ran;
}

}  // namespace Kokkos::Impl
