// How the tiles of a one-pass scan learn what came before them (Merrill and Garland, "Single-pass parallel prefix scan
// with decoupled look-back", 2016). Here a prefix is always the left-to-right join of the tiles' sums, whichever of
// them happen to be finished, so floating-point scans repeat bit for bit.
#pragma once

#include <sporos/numeric/atomic.hpp>
#include <sporos/numeric/bits.hpp>

#include "wave.hpp"

namespace Kokkos::Impl {

/// A tile to work on, and the number of the scan that it belongs to.
struct Ticket {
  unsigned tile;
  unsigned scan;
};

/// Each tile posts first its own sum, then the sum of everything up to its end. A value is posted as 32-bit pieces,
/// each in a word with a tag that names the scan and the kind of sum. So a reader can tell a whole, current value
/// without any fence, and the board needs no clearing between scans.
template <class Gpu, class T>
struct ScanBoard {
  using Cell = unsigned long long;
  static constexpr int pieces = static_cast<int>(divide_up(sizeof(T), sizeof(unsigned)));

  /// A tag has 30 bits for the scan's number, so the board is cleared well before those repeat.
  static constexpr std::uint32_t scans_between_clearings = 1 << 29;
  static constexpr Index header_cells = 16;

  static std::size_t bytes(Index tiles) { return sizeof(Cell) * (header_cells + tiles * pieces); }

  Cell* cells;  // the first holds the next Ticket

  /// Tiles are dealt in the order in which blocks start, so a tile never waits for one that is not running.
  KOKKOS_FUNCTION Ticket draw_ticket() const {
    const Cell drawn = atomic_fetch_inc(cells);
    const Ticket ticket{static_cast<unsigned>(drawn), static_cast<unsigned>(drawn >> 32)};
    if (ticket.tile == Gpu::grid_size() - 1) atomic_store(cells, Cell(ticket.scan + 1) << 32);
    return ticket;
  }

  KOKKOS_FUNCTION void post(Ticket ticket, const T& sum, bool is_inclusive) const {
    unsigned words[pieces] = {};
    __builtin_memcpy(words, &sum, sizeof(T));
    for (int i = 0; i < pieces; ++i) cells_of(ticket.tile)[i] = Cell(tag(ticket.scan, is_inclusive)) << 32 | words[i];
  }

  /// The join of all earlier tiles. For a whole wave to call; each lane watches one tile of a window.
  template <class R>
  KOKKOS_FUNCTION T look_back(const R& reduction, Ticket ticket) const {
    const Lanes<Gpu> wave = Lanes<Gpu>::around_me(Gpu::wave_width());
    T sum = identity(reduction);
    Index window = ticket.tile;
    LaneMask inclusive = 0;
    while (inclusive == 0) {
      window -= wave.size();
      sum = identity(reduction);
      inclusive = wave.ballot(await(window + wave.rank(), ticket.scan, sum));
    }

    T prefix = sum;
    while (true) {
      const int latest = inclusive == 0 ? -1 : highest_bit(inclusive);
      if (latest >= 0) prefix = wave.value_of(latest, sum);
      for (int lane = latest + 1; lane < wave.size(); ++lane) reduction.join(prefix, wave.value_of(lane, sum));
      window += wave.size();
      if (window == ticket.tile) return prefix;
      inclusive = wave.ballot(await(window + wave.rank(), ticket.scan, sum));
    }
  }

 private:
  KOKKOS_FUNCTION static unsigned tag(unsigned scan, bool is_inclusive) { return scan << 2 | (is_inclusive ? 3 : 2); }
  KOKKOS_FUNCTION volatile Cell* cells_of(Index tile) const { return cells + header_cells + tile * pieces; }

  KOKKOS_FUNCTION static int highest_bit(LaneMask bits) { return 63 - Experimental::countl_zero_builtin(bits); }

  /// Waits for a sum of `tile`, and says whether it is inclusive. Before the first tile, `sum` is left as it is.
  KOKKOS_FUNCTION bool await(Index tile, unsigned scan, T& sum) const {
    if (tile < 0) return true;
    while (true) {
      unsigned words[pieces];
      unsigned tags[pieces];
      for (int i = 0; i < pieces; ++i) {
        const Cell cell = cells_of(tile)[i];
        words[i] = static_cast<unsigned>(cell);
        tags[i] = static_cast<unsigned>(cell >> 32);
      }
      bool is_whole = (tags[0] | 1) == tag(scan, true);
      for (int i = 1; i < pieces; ++i) is_whole &= tags[i] == tags[0];
      if (!is_whole) continue;
      __builtin_memcpy(static_cast<void*>(&sum), words, sizeof(T));
      return tags[0] == tag(scan, true);
    }
  }
};

}  // namespace Kokkos::Impl
