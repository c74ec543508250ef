// An allocator that kernels call. Its memory is cut into superblocks, and each of those, while any of it is in use,
// into blocks of one power-of-two size. A thread first reserves a block in a superblock's count, and then looks for the
// free bit that must be there. So no thread ever waits for another.
#pragma once

#include <sporos/copy/mirror.hpp>
#include <sporos/numeric/atomic.hpp>
#include <sporos/numeric/bits.hpp>

#include <iosfwd>

namespace Kokkos {

/// A fixed amount of memory from which any thread may take blocks, and give them back. Copies share it.
template <class DeviceType>
class MemoryPool {
 public:
  using memory_space = typename DeviceType::memory_space;

  /// What get_usage_statistics reports. Reserved blocks are the free ones of superblocks that are in use.
  struct usage_statistics {
    std::size_t capacity_bytes;
    std::size_t superblock_bytes;
    std::size_t max_block_bytes;
    std::size_t min_block_bytes;
    std::size_t capacity_superblocks;
    std::size_t consumed_superblocks;
    std::size_t consumed_blocks;
    std::size_t consumed_bytes;
    std::size_t reserved_blocks;
    std::size_t reserved_bytes;
  };

  MemoryPool() = default;

  /// A pool of at least `total` bytes. The other sizes are rounded up to powers of two, and 0 leaves one to the pool.
  MemoryPool(const memory_space& space, std::size_t total, std::size_t min_block = 0, std::size_t max_block = 0,
             std::size_t superblock = 0) {
    choose_sizes(total, min_block, max_block, superblock);
    const std::size_t count = Impl::divide_up(total, superblock_size());
    m_bytes = Array<char>(view_alloc(space, WithoutInitializing, "Kokkos::MemoryPool"), count << m_superblock_log2);
    m_states = Array<State>(view_alloc(space, "Kokkos::MemoryPool states"), count);
    m_words = Array<unsigned>(view_alloc(space, "Kokkos::MemoryPool bits"), hint_words + count * words_for(m_min_log2));
  }

  KOKKOS_FUNCTION std::size_t capacity() const noexcept { return m_bytes.size(); }
  KOKKOS_FUNCTION std::size_t min_block_size() const noexcept { return std::size_t(1) << m_min_log2; }
  KOKKOS_FUNCTION std::size_t max_block_size() const noexcept { return std::size_t(1) << m_max_log2; }
  KOKKOS_FUNCTION int number_of_superblocks() const noexcept { return m_states.extent_int(0); }

  /// The size of the block that a request for `bytes` takes, or 0 if there is none so large.
  KOKKOS_FUNCTION std::uint32_t allocate_block_size(std::uint64_t bytes) const noexcept {
    return bytes <= max_block_size() ? std::uint32_t(1) << block_log2_for(bytes) : 0;
  }

  /// A block of at least `bytes`, or null if `bytes` is 0 or `attempts` searches of the whole pool find no room.
  KOKKOS_FUNCTION void* allocate(std::size_t bytes, std::int32_t attempts = 1) const noexcept {
    if (bytes == 0 || capacity() == 0) return nullptr;
    if (bytes > max_block_size()) {
      abort("MemoryPool::allocate was asked for more than max_block_size(). Construct the pool with larger blocks.");
    }
    Reservation reservation = reserve(block_log2_for(bytes));
    while (reservation.before == refused && --attempts > 0) reservation = reserve(block_log2_for(bytes));
    if (reservation.before == refused) return nullptr;
    const std::size_t block = take_bit(reservation);
    memory_fence();
    char* const superblock = m_bytes.data() + (std::size_t(reservation.superblock) << m_superblock_log2);
    return superblock + (block << log2_of(reservation.before));
  }

  /// Gives back a block from allocate. Null is ignored.
  KOKKOS_FUNCTION void deallocate(void* memory, std::size_t /*bytes*/) const noexcept {
    if (memory == nullptr) return;
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(m_bytes.data());
    if (offset >= capacity()) abort("MemoryPool::deallocate got memory that is not from this pool.");
    const std::size_t superblock = offset >> m_superblock_log2;
    const int log2 = log2_of(atomic_load(&m_states(superblock)));
    const std::size_t block = (offset & (superblock_size() - 1)) >> log2;
    const unsigned bit = 1U << block % 32;
    memory_fence();
    const bool starts_a_block = log2 >= m_min_log2 && offset % (std::size_t(1) << log2) == 0;
    const bool was_in_use = starts_a_block && (atomic_fetch_and(bits_of(superblock) + block / 32, ~bit) & bit) != 0;
    if (!was_in_use) {
      abort("MemoryPool::deallocate got a block that is already free, or a pointer into the middle of one.");
    }
    atomic_dec(&m_states(superblock));
  }

  /// Waits for all kernels, and counts what is in use.
  void get_usage_statistics(usage_statistics& usage) const {
    usage = {capacity(), superblock_size(), max_block_size(), min_block_size(), m_states.size(), 0, 0, 0, 0, 0};
    for_each_in_use([&](std::size_t /*superblock*/, std::size_t block_bytes, std::size_t used, std::size_t blocks) {
      usage.consumed_superblocks += 1;
      usage.consumed_blocks += used;
      usage.consumed_bytes += used * block_bytes;
      usage.reserved_blocks += blocks - used;
      usage.reserved_bytes += (blocks - used) * block_bytes;
    });
  }

  /// Waits for all kernels, and writes a line for each superblock in use.
  template <class Char>
  void print_state(std::basic_ostream<Char>& out) const {
    out << "MemoryPool of " << capacity() << " bytes in superblocks of " << superblock_size() << '\n';
    for_each_in_use([&](std::size_t superblock, std::size_t block_bytes, std::size_t used, std::size_t blocks) {
      out << "  superblock " << superblock << ": " << used << " of " << blocks << " blocks of " << block_bytes
          << " bytes in use\n";
    });
  }

 private:
  template <class T>
  using Array = View<T*, DeviceType>;

  /// Of a superblock: the logarithm of its block size, above the number of blocks that are in use.
  using State = std::uint64_t;
  static constexpr State refused = ~State(0);
  KOKKOS_FUNCTION static int log2_of(State state) { return static_cast<int>(state >> 32); }
  KOKKOS_FUNCTION static unsigned blocks_in_use(State state) { return static_cast<unsigned>(state); }

  struct Reservation {
    unsigned superblock;
    State before;
  };

  /// Before the bits, a word for each block size names the superblock that last had room.
  static constexpr int hint_words = 32;

  KOKKOS_FUNCTION static int log2_at_least(std::uint64_t bytes) {
    return bytes <= 1 ? 0 : static_cast<int>(Kokkos::bit_width(bytes - 1));
  }
  KOKKOS_FUNCTION int block_log2_for(std::uint64_t bytes) const {
    return Impl::max_of(log2_at_least(bytes), m_min_log2);
  }
  KOKKOS_FUNCTION std::size_t superblock_size() const { return std::size_t(1) << m_superblock_log2; }
  KOKKOS_FUNCTION unsigned blocks_for(int log2) const { return 1U << (m_superblock_log2 - log2); }
  KOKKOS_FUNCTION unsigned words_for(int log2) const { return Impl::divide_up(blocks_for(log2), 32); }
  KOKKOS_FUNCTION unsigned* bits_of(std::size_t superblock) const {
    return &m_words(hint_words + superblock * words_for(m_min_log2));
  }

  /// A superblock serves one block size at a time, so by default there are sixteen or more.
  void choose_sizes(std::size_t total, std::size_t min_block, std::size_t max_block, std::size_t superblock) {
    const int total_log2 = log2_at_least(total);
    const int wanted_log2 = Impl::max_of(Impl::min_of(total_log2 - 5, 20), Impl::min_of(total_log2, 12));
    const std::size_t largest_block = Impl::max_of(min_block, max_block);
    const std::size_t default_superblock = Impl::max_of(largest_block, std::size_t(1) << wanted_log2);
    m_superblock_log2 = log2_at_least(superblock != 0 ? superblock : default_superblock);
    m_max_log2 = max_block != 0 ? log2_at_least(max_block) : m_superblock_log2;
    m_min_log2 = min_block != 0 ? log2_at_least(min_block) : Impl::min_of(m_max_log2, 6);
    if (m_min_log2 > m_max_log2 || m_max_log2 > m_superblock_log2 || m_superblock_log2 > 31 ||
        total_log2 - m_superblock_log2 > 30) {
      Impl::fail(
          {"A MemoryPool of ", total, " bytes cannot have blocks of ", min_block, " to ", max_block,
           " bytes in superblocks of ", superblock,
           ". Those sizes must not decrease or exceed 2^31, nor give over 2^30 superblocks; 0 picks a default."});
    }
  }

  /// Reserves a block in a superblock that is in use with blocks of 2^least to 2^most bytes. It adds to the count, and
  /// subtracts again if there was no room: with compare-and-swap, only one of many threads would succeed in each round.
  KOKKOS_FUNCTION State reserve_in_used(unsigned superblock, int least, int most) const {
    const auto has_room = [&](State state) {
      return least <= log2_of(state) && log2_of(state) <= most && blocks_in_use(state) < blocks_for(log2_of(state));
    };
    State* const state = &m_states(superblock);
    const State seen = atomic_load(state);
    if (blocks_in_use(seen) == 0 || !has_room(seen)) return refused;
    const State before = atomic_fetch_inc(state);
    if (has_room(before)) return before;
    atomic_dec(state);
    return refused;
  }

  /// Puts an empty superblock to use and reserves its first block. If another thread was quicker, it reserves the next.
  KOKKOS_FUNCTION State reserve_in_empty(unsigned superblock, int log2) const {
    State* const state = &m_states(superblock);
    const State opened = State(log2) << 32;
    for (State seen = atomic_load(state); blocks_in_use(seen) == 0;) {
      const State found = atomic_compare_exchange(state, seen, opened + 1);
      if (found == seen) return opened;
      seen = found;
    }
    return reserve_in_used(superblock, log2, log2);
  }

  /// Prefers a superblock in use with the right blocks, then an empty one, then one with larger blocks. All
  /// threads look for an empty one in the same order, so together they open no more of them than they fill.
  KOKKOS_FUNCTION Reservation reserve(int log2) const {
    const auto count = static_cast<unsigned>(m_states.size());
    const unsigned hint = atomic_load(&m_words(log2));
    enum { same_size, empty, larger_size };
    for (int pass = same_size; pass <= larger_size; ++pass) {
      const int most = pass == same_size ? log2 : m_max_log2;
      unsigned at = pass == same_size ? hint : 0;
      for (unsigned left = count; left > 0; --left, at = at + 1 < count ? at + 1 : 0) {
        const State before = pass == empty ? reserve_in_empty(at, log2) : reserve_in_used(at, log2, most);
        if (before == refused) continue;
        if (at != hint) atomic_store(&m_words(log2), at);
        return {at, before};
      }
    }
    return {0, refused};
  }

  /// Sets a free bit and returns its number. Until blocks are given back, the count before a thread's reservation is
  /// such a number. Otherwise each thread goes on from a word that it finds by hashing that count, so that few collide.
  KOKKOS_FUNCTION unsigned take_bit(const Reservation& reservation) const {
    unsigned* const bits = bits_of(reservation.superblock);
    const unsigned blocks = blocks_for(log2_of(reservation.before));
    const unsigned exists = blocks < 32 ? (1U << blocks) - 1 : ~0U;
    const unsigned place = blocks_in_use(reservation.before);
    unsigned hashed = place * 2654435761U >> 6;
    unsigned word = place / 32;
    for (unsigned available = exists;;) {
      if (available == 0) {
        word = hashed++ & (blocks - 1) / 32;
        available = ~atomic_load(bits + word) & exists;
        continue;
      }
      const int distance =
          Kokkos::countr_zero(Kokkos::rotr(available, place % 32));  // to the next free bit, going round
      const unsigned bit = (place + distance) % 32;
      available = ~atomic_fetch_or(bits + word, 1U << bit) & exists;
      if ((available >> bit & 1) != 0) return word * 32 + bit;
    }
  }

  template <class Visit>
  void for_each_in_use(const Visit& visit) const {
    const auto states = create_mirror_view_and_copy(HostSpace(), m_states);
    for (std::size_t i = 0; i < states.size(); ++i) {
      const int log2 = log2_of(states(i));
      if (blocks_in_use(states(i)) != 0) visit(i, std::size_t(1) << log2, blocks_in_use(states(i)), blocks_for(log2));
    }
  }

  Array<char> m_bytes;
  Array<State> m_states;
  Array<unsigned> m_words;
  int m_min_log2 = 0;
  int m_max_log2 = 0;
  int m_superblock_log2 = 0;
};

}  // namespace Kokkos
