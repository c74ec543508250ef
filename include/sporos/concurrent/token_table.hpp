// The flags behind a UniqueToken, and the tables that all tokens of Global scope share.
#pragma once

#include <sporos/concurrent/waiting.hpp>
#include <sporos/copy/elements.hpp>

namespace Kokkos::Impl {

/// A flag for each token, set while it is held, in zeroed memory that someone else owns.
template <class Space>
class TokenTable {
 public:
  static constexpr std::size_t words_for(int size) { return header_words + std::size_t(size) * spacing; }

  static constexpr int size_for(std::size_t words) { return static_cast<int>((words - header_words) / spacing); }

  TokenTable() = default;

  /// `is_scarce` says that more threads may run than there are tokens.
  TokenTable(unsigned* words, int size, bool is_scarce)
      : m_words(words), m_size(size), m_step(large_prime % m_size), m_has_queue(has_lanes<Space> && is_scarce) {}

  KOKKOS_FUNCTION const unsigned* words() const { return m_words; }
  KOKKOS_FUNCTION bool exists() const { return m_words != nullptr; }

  KOKKOS_FUNCTION int acquire() const {
    unsigned token = m_has_queue ? wait_in_queue() : thread_hint<Space>();
    if (token >= m_size) token %= m_size;
    Backoff backoff;
    for (unsigned tries = 1; !try_to_take(token); ++tries) {
      token += m_step;
      if (token >= m_size) token -= m_size;
      if (tries % m_size == 0) backoff.pause();
    }
    return static_cast<int>(token);
  }

  KOKKOS_FUNCTION void release(int token) const {
    if (static_cast<unsigned>(token) >= m_size) abort("UniqueToken::release got a value that is no token.");
    store_release(flag(token), 0);
    if (m_has_queue) atomic_inc(m_words + departures);
  }

 private:
  /// A host thread keeps the cache line of its flag to itself, while the lanes of a wave do best side by side.
  static constexpr int spacing = has_lanes<Space> ? 1 : memory_alignment / sizeof(unsigned);
  /// Before the flags stand the two counts of wait_in_queue, on different cache lines.
  static constexpr int arrivals = 0;
  static constexpr int departures = 32;
  static constexpr int header_words = 64;

  /// The step of the search for a free token. A prime visits every token, and a large one jumps out of a run of taken
  /// ones.
  static constexpr unsigned large_prime = 2654435761U;

  KOKKOS_FUNCTION unsigned* flag(unsigned token) const { return m_words + header_words + std::size_t(token) * spacing; }

  KOKKOS_FUNCTION bool try_to_take(unsigned token) const {
    if (atomic_exchange(flag(token), 1U) != 0) return false;
    load_acquire(flag(token));  // the exchange is relaxed, so this is what makes the last holder's writes visible
    return true;
  }

  /// Admits as many threads as there are tokens, in the order of their arrival, and returns the caller's number in
  /// that order. Lanes in lock step enter together: two waves that each held half of what they need would wait for
  /// ever.
  KOKKOS_FUNCTION unsigned wait_in_queue() const {
    const unsigned lanes = LockStep::count();
    const unsigned rank = LockStep::rank();
    if (lanes > m_size) {
      abort(
          "More lanes of one wave ask a UniqueToken for a token than it has, and on this GPU they cannot take turns. "
          "Give it at least 64 tokens.");
    }
    unsigned ticket = 0;
    if (rank == 0) {
      ticket = atomic_fetch_add(m_words + arrivals, lanes);
      for (Backoff backoff;;) {
        const unsigned admitted = m_size + atomic_load(m_words + departures);
        const auto ahead = static_cast<int>(ticket + lanes - admitted);  // right even when the counts wrap
        if (ahead <= 0) break;
        backoff.pause(ahead / m_size);
      }
    }
    return LockStep::of_first(ticket) + rank;
  }

  unsigned* m_words = nullptr;
  unsigned m_size = 0;
  unsigned m_step = 0;
  bool m_has_queue = false;
};

/// Zeroed words for a table of `size` tokens, ready for any instance on the device of `space`.
template <class Space>
Handle allocate_tokens(const Space& space, int size) {
  const View<unsigned*, Space> words(view_alloc(space, "Kokkos::UniqueToken"), TokenTable<Space>::words_for(size));
  space.fence("Kokkos::UniqueToken");
  return words.impl_handle();
}

/// The Global tokens of host spaces that one thread holds, at most one from each space. A thread that acquires again
/// gets the same token. Otherwise two libraries in one kernel would deadlock over Serial's only token.
class HeldHostTokens {
 public:
  template <class Table>
  static int acquire(const Table& table) {
    HeldToken& held = find(table.words());
    if (held.times++ == 0) held.token = table.acquire();
    return held.token;
  }

  template <class Table>
  static void release(const Table& table, int token) {
    HeldToken& held = find(table.words());
    if (held.times == 0 || held.token != token) abort("A thread released a UniqueToken that it does not hold.");
    if (--held.times == 0) table.release(token);
  }

 private:
  static HeldToken& find(const unsigned* table) {
    for (HeldToken& held : SPOROS_OF_THIS_THREAD(this_thread).held_tokens) {
      if (held.table == nullptr) held.table = table;
      if (held.table == table) return held;
    }
    abort("A thread used the Global UniqueTokens of more than 8 host back ends. Use UniqueTokenScope::Instance.");
  }
};

/// The Global tokens of one GPU. The list is guarded by the state's mutex, and emptied by finalize.
struct GpuTokens {
  int device;
  Handle words;
  GpuTokens* next;
};

SPOROS_PER_PROCESS GpuTokens* gpu_tokens;

template <class Space>
Handle global_gpu_tokens(const Space& space) {
  const int device = space.impl_device();
  Handle fresh;
  // An allocation may call a tool, so it is made outside the lock, and the list is then searched again.
  for (;; fresh = allocate_tokens(space, space.impl_concurrency())) {
    const std::lock_guard<std::mutex> lock(state().mutex);
    for (const GpuTokens* known = gpu_tokens; known != nullptr; known = known->next) {
      if (known->device == device) return known->words;
    }
    if (fresh.get() == nullptr) continue;
    gpu_tokens = new GpuTokens{device, fresh, gpu_tokens};
    break;
  }
  push_finalize_hook([] {
    const GpuTokens* const newest = gpu_tokens;
    gpu_tokens = newest->next;
    delete newest;
  });
  return fresh;
}

}  // namespace Kokkos::Impl
