// Tokens for threads that are in no kernel: those of a program's own OpenMP regions, and its std::threads.
#pragma once

#include <sporos/concurrent/waiting.hpp>
#include <sporos/runtime/handle.hpp>

namespace Kokkos::Impl {

/// Whether `Space` runs on a pool that can have several threads.
template <class Space, class = void>
inline constexpr bool has_parallel_pool = false;
template <class Space>
inline constexpr bool has_parallel_pool<Space, std::void_t<typename Space::impl_pool>> = Space::impl_pool::is_parallel;

/// A thread's number will not do as its token. It may be beyond the instance's threads, it repeats in nested regions,
/// and all std::threads have 0. So it only says where the search for a free token starts.
class OwnThreadTokens : public Counted {
 public:
  explicit OwnThreadTokens(int size) : m_size(size), m_tokens(new Token[size]) {}
  ~OwnThreadTokens() { delete[] m_tokens; }
  OwnThreadTokens(const OwnThreadTokens&) = delete;
  OwnThreadTokens& operator=(const OwnThreadTokens&) = delete;

  /// Takes the first token from `hint` on that is free or that the caller holds. While there is none, it waits.
  SPOROS_NOINLINE int acquire(int hint) {
    for (Backoff backoff;; backoff.pause()) {
      for (int step = 0; step < m_size; ++step) {
        const int number = (hint + step) % m_size;
        Token& token = m_tokens[number];
        const ThreadState* holder = nullptr;
        const bool was_free = token.holder.compare_exchange_strong(holder, &this_thread, std::memory_order_acquire);
        if (!was_free && holder != &this_thread) continue;
        ++token.times;
        return number;
      }
    }
  }

  /// A token that the caller does not hold here is one from a kernel, and needs no release.
  SPOROS_NOINLINE void release(int number) {
    if (number < 0 || number >= m_size) return;
    Token& token = m_tokens[number];
    if (token.holder.load(std::memory_order_relaxed) != &this_thread) return;
    if (--token.times == 0) token.holder.store(nullptr, std::memory_order_release);
  }

 private:
  struct alignas(memory_alignment) Token {
    std::atomic<const ThreadState*> holder{nullptr};
    int times = 0;
  };

  int m_size;
  Token* m_tokens;
};

}  // namespace Kokkos::Impl
