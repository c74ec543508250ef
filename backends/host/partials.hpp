// The partial results of a host reduction or scan, each on cache lines of its own.
#pragma once

#include <sporos/reduce/reduction.hpp>

#include "block.hpp"

namespace Kokkos::Impl {

template <class R>
class Partials {
  using T = typename R::value_type;

 public:
  static std::size_t bytes(const R& reduction, Index count) { return stride(reduction) * count; }

  /// Makes `count` identities in `memory`.
  Partials(const R& reduction, Index count, char* memory) : m_reduction(reduction), m_count(count), m_memory(memory) {
    for (Index k = 0; k < count; ++k) construct_identity(reduction, slot(k));
  }
  ~Partials() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (Index k = 0; k < m_count; ++k) {
        for (int i = 0; i < m_reduction.length(); ++i) slot(k)[i].~T();
      }
    }
  }
  Partials(const Partials&) = delete;
  Partials& operator=(const Partials&) = delete;

  decltype(auto) operator[](Index k) const { return value_at<R>(slot(k)); }

  /// Calls `work(value)` on partial `k`: on a local copy if that is small, so that it can stay in registers.
  template <class Work>
  __attribute__((always_inline)) void update(Index k, const Work& work) const {
    if constexpr (R::is_array || sizeof(T) > 1024) {
      auto&& value = (*this)[k];
      work(value);
    } else {
      T value = *slot(k);
      work(value);
      *slot(k) = value;
    }
  }

  /// Joins all in order, and writes the final value to `place` unless that is null.
  void deliver(T* place) const {
    for (Index k = 1; k < m_count; ++k) m_reduction.join((*this)[0], (*this)[k]);
    m_reduction.final((*this)[0]);
    for (int i = 0; place != nullptr && i < m_reduction.length(); ++i) place[i] = slot(0)[i];
  }

 private:
  static std::size_t stride(const R& reduction) { return round_up(sizeof(T) * reduction.length(), memory_alignment); }
  T* slot(Index k) const { return reinterpret_cast<T*>(m_memory + k * stride(m_reduction)); }

  const R& m_reduction;
  Index m_count;
  char* m_memory;
};

}  // namespace Kokkos::Impl
