// The partial results of a host reduction or scan, each on cache lines of its own.
#pragma once

#include <sporos/reduce/reduction.hpp>

#include "block.hpp"

namespace Kokkos::Impl {

/// A handle to raw memory. The thread that computes a partial also constructs it, so no cache line travels to it.
template <class R>
class Partials {
  using T = typename R::value_type;

 public:
  static std::size_t bytes(const R& reduction, Index count) { return stride(reduction) * count; }

  Partials(const R& reduction, char* memory) : m_reduction(reduction), m_memory(memory) {}

  decltype(auto) operator[](Index k) const { return value_at<R>(slot(k)); }

  /// Constructs partial `k` as what `work(value)` makes of the identity.
  template <class Work>
  SPOROS_ALWAYS_INLINE void make(Index k, const Work& work) const {
    if constexpr (stays_in_memory) {
      construct_identity(m_reduction, slot(k));
      auto&& value = (*this)[k];
      work(value);
    } else {
      T value = identity(m_reduction);
      work(value);
      keep(k, value);
    }
  }

  /// Constructs partial `k` as a copy.
  SPOROS_ALWAYS_INLINE void keep(Index k, const T& value) const { ::new (static_cast<void*>(slot(k))) T(value); }

  /// The partials before number `end`, joined in order.
  T before(Index end) const {
    T value = end == 0 ? identity(m_reduction) : (*this)[0];
    for (Index k = 1; k < end; ++k) m_reduction.join(value, (*this)[k]);
    return value;
  }

  /// Joins `count` partials in order, and writes the final value to `place` unless that is null.
  void deliver(Index count, T* place) const {
    for (Index k = 1; k < count; ++k) m_reduction.join((*this)[0], (*this)[k]);
    m_reduction.final((*this)[0]);
    for (int i = 0; place != nullptr && i < m_reduction.length(); ++i) place[i] = slot(0)[i];
  }

  void destroy([[maybe_unused]] Index count) const {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (Index k = 0; k < count; ++k) {
        for (int i = 0; i < m_reduction.length(); ++i) slot(k)[i].~T();
      }
    }
  }

 private:
  /// Other values are local variables while they run, so that they can stay in registers.
  static constexpr bool stays_in_memory = R::is_array || sizeof(T) > 1024 || changes_rarely<T>;

  static std::size_t stride(const R& reduction) {
    const std::size_t size = sizeof(T) * reduction.length();
    return stays_in_memory ? kept_apart(size) : round_up(size, memory_alignment);
  }
  T* slot(Index k) const { return reinterpret_cast<T*>(m_memory + k * stride(m_reduction)); }

  const R& m_reduction;
  char* m_memory;
};

}  // namespace Kokkos::Impl
