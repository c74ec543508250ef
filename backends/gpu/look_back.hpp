// How the tiles of a one-pass scan learn what came before them (Merrill and Garland, "Single-pass parallel prefix scan
// with decoupled look-back", 2016). Here the order of joins never depends on which tiles happen to be finished, so
// floating-point scans repeat bit for bit: a fixed tree within each group of tiles, and left to right across groups.
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/numeric/bits.hpp>

#include "block.hpp"

namespace Kokkos::Impl {

using ScanCell = unsigned long long;

/// A row of sums that blocks post for one another. A sum is posted as 32-bit parts, each in a word with a tag that
/// names the scan and the kind of sum. So a reader can tell a whole, current one without any fence, and the row needs
/// no clearing between scans.
template <class Gpu, class T>
struct PostedSums {
  static constexpr int parts = static_cast<int>(divide_up(sizeof(T), sizeof(unsigned)));

  volatile ScanCell* cells;
  unsigned scan;

  /// An inclusive sum covers everything before `place` too.
  KOKKOS_FUNCTION void post(Index place, const T& sum, bool is_inclusive) const {
    unsigned words[parts] = {};
    __builtin_memcpy(words, &sum, sizeof(T));
    for (int i = 0; i < parts; ++i) cells[place * parts + i] = ScanCell(tag(is_inclusive)) << 32 | words[i];
  }

  /// Waits for a sum at `place`, and says whether it is inclusive. Before the first place, `sum` is left as it is.
  KOKKOS_FUNCTION bool await(Index place, T& sum) const {
    if (place < 0) return true;
    while (true) {
      unsigned words[parts];
      unsigned tags[parts];
      for (int i = 0; i < parts; ++i) {
        const ScanCell cell = cells[place * parts + i];
        words[i] = static_cast<unsigned>(cell);
        tags[i] = static_cast<unsigned>(cell >> 32);
      }
      bool is_whole = (tags[0] | 1) == tag(true);
      for (int i = 1; i < parts; ++i) is_whole &= tags[i] == tags[0];
      if (!is_whole) continue;
      __builtin_memcpy(static_cast<void*>(&sum), words, sizeof(T));
      return tags[0] == tag(true);
    }
  }

  /// The left-to-right join of all sums before `place`. For a whole wave to call; each lane watches one of a window.
  template <class R>
  KOKKOS_FUNCTION T look_back(const Lanes<Gpu>& wave, const R& reduction, Index place) const {
    T sum = Impl::identity(reduction);
    Index window = place;
    LaneMask inclusive = 0;
    while (inclusive == 0) {
      window -= wave.size();
      sum = Impl::identity(reduction);
      inclusive = wave.ballot(await(window + wave.rank(), sum));
    }

    T prefix = sum;
    while (true) {
      const int latest = inclusive == 0 ? -1 : 63 - Experimental::countl_zero_builtin(inclusive);
      if (latest >= 0) prefix = wave.value_of(latest, sum);
      for (int lane = latest + 1; lane < wave.size(); ++lane) reduction.join(prefix, wave.value_of(lane, sum));
      window += wave.size();
      if (window == place) return prefix;
      inclusive = wave.ballot(await(window + wave.rank(), sum));
    }
  }

 private:
  KOKKOS_FUNCTION unsigned tag(bool is_inclusive) const { return scan << 2 | (is_inclusive ? 3 : 2); }
};

/// A tile to work on, and the number of the scan that it belongs to.
struct Ticket {
  unsigned tile;
  unsigned scan;
};

/// The next Ticket, then a sum for each tile, then one for each group. A group has a tile for each lane of a wave. One
/// chain of joins through all tiles would be slower than memory.
template <class Gpu, class T>
struct LookBackBoard {
  using Thread = typename Gpu::Thread;
  using Sums = PostedSums<Gpu, T>;

  /// A tag has 30 bits for the scan's number, so the board is cleared well before those repeat.
  static constexpr std::uint32_t scans_between_clearings = 1 << 29;
  static constexpr Index header_cells = 16;

  static std::size_t bytes(Index tiles) {
    return sizeof(ScanCell) * (header_cells + (tiles + tiles / Gpu::least_wave_width) * Sums::parts);
  }

  explicit LookBackBoard(char* memory) : cells(reinterpret_cast<ScanCell*>(memory)) {}

  ScanCell* cells;

  /// The caller's tile. For the whole block to call, as is the next.
  SPOROS_DEVICE Ticket ticket(Thread me) const {
    Ticket drawn{};
    if (me.index() == 0) drawn = draw_ticket(me);
    Block<Gpu>(me).broadcast(drawn, 0);
    return drawn;
  }

  /// The join of all earlier tiles.
  template <class R>
  SPOROS_DEVICE T sum_before(Thread me, const R& reduction, Ticket own, const T& tile_sum) const {
    T before = Impl::identity(reduction);
    if (me.index() < me.wave_width()) before = exchange(me, reduction, own, tile_sum);
    Block<Gpu>(me).broadcast(before, 0);
    return before;
  }

 private:
  /// Tiles are dealt in the order in which blocks start, so a tile never waits for one that is not running.
  KOKKOS_FUNCTION Ticket draw_ticket(Thread me) const {
    const ScanCell drawn = atomic_fetch_inc(cells);
    const Ticket ticket{static_cast<unsigned>(drawn), static_cast<unsigned>(drawn >> 32)};
    if (ticket.tile == me.grid_size() - 1) atomic_store(cells, ScanCell(ticket.scan + 1) << 32);
    return ticket;
  }

  /// Posts a tile's sum, and gives the join of all earlier tiles. For a whole wave to call.
  template <class R>
  KOKKOS_FUNCTION T exchange(Thread me, const R& reduction, Ticket ticket, const T& tile_sum) const {
    const Lanes<Gpu> wave = Lanes<Gpu>::around(me, me.wave_width());
    const Sums tiles{cells + header_cells, ticket.scan};
    const Sums groups{tiles.cells + Index(me.grid_size()) * Sums::parts, ticket.scan};
    const unsigned group = ticket.tile / wave.size();
    const int position = static_cast<int>(ticket.tile % wave.size());
    const bool posts_group = position == wave.size() - 1 && wave.rank() == 0;

    if (wave.rank() == 0) tiles.post(ticket.tile, tile_sum, false);
    T sibling = Impl::identity(reduction);
    if (wave.rank() < position) tiles.await(Index(group) * wave.size() + wave.rank(), sibling);
    const T in_group = wave.reduce(reduction, sibling);
    const T group_sum = Impl::joined(reduction, in_group, tile_sum);

    if (posts_group) groups.post(group, group_sum, false);
    const T before_group = groups.look_back(wave, reduction, group);
    if (posts_group) groups.post(group, Impl::joined(reduction, before_group, group_sum), true);
    return Impl::joined(reduction, before_group, in_group);
  }
};

}  // namespace Kokkos::Impl
