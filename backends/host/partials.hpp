// The partial results of a host reduction or scan, each on cache lines of its own.
#pragma once

#include <sporos/reduce/reduction.hpp>

#include "working_memory.hpp"

namespace Kokkos::Impl {

/// A handle to raw memory. The thread that computes a partial also constructs it, so no cache line travels to it.
template <class R>
class Partials {
  using T = typename R::value_type;

  /// A value with a destructor is constructed and destroyed by a Lifetime instead. That is on the launching thread, so
  /// a program can catch what a constructor throws.
  static constexpr bool own_resources = !std::is_trivially_destructible_v<T>;
  /// These values are updated in place. Others are local variables while the body runs, and so can stay in registers.
  static constexpr bool stay_in_memory = R::is_array || sizeof(T) > 1024 || changes_rarely<T> || own_resources;

 public:
  /// The scope in which `count` partials may be made and used.
  class Lifetime {
   public:
    Lifetime(const Partials& partials, [[maybe_unused]] Index count) : Lifetime(partials) {
      if constexpr (own_resources) {
        for (; m_count < count; ++m_count) Impl::construct_identity(partials.m_reduction, partials.slot(m_count));
      }
    }
    ~Lifetime() {
      if constexpr (own_resources) {
        for (Index k = 0; k < m_count; ++k) {
          for (int i = 0; i < m_partials.m_reduction.length(); ++i) m_partials.slot(k)[i].~T();
        }
      }
    }
    Lifetime(const Lifetime&) = delete;
    Lifetime& operator=(const Lifetime&) = delete;

   private:
    /// Once this has run, the destructor does too, even if the other constructor throws.
    explicit Lifetime(const Partials& partials) : m_partials(partials) {}

    const Partials& m_partials;
    Index m_count = 0;
  };

  /// How many partials a thread may have, up to `most`. Each is held, initialised and joined in full, so with large
  /// values that would cost more than an uneven load does. A value with a destructor may own any amount of memory.
  static int affordable_per_thread(const R& reduction, int most) {
    constexpr std::size_t bytes_per_thread = 65536;
    if (own_resources) return 1;
    const std::size_t value_bytes = max_of(sizeof(T) * reduction.length(), 1);
    const std::size_t fitting = bytes_per_thread / value_bytes;
    return static_cast<int>(max_of(min_of(fitting, most), 1));
  }

  static std::size_t bytes(const R& reduction, Index count) { return stride(reduction) * count; }

  Partials(const R& reduction, char* memory) : m_reduction(reduction), m_memory(memory) {}

  decltype(auto) operator[](Index k) const { return value_at<R>(slot(k)); }

  /// Partial `k` becomes what `work(value)` makes of the identity.
  template <class Work>
  SPOROS_ALWAYS_INLINE void make(Index k, const Work& work) const {
    if constexpr (stay_in_memory) {
      if constexpr (!own_resources) Impl::construct_identity(m_reduction, slot(k));
      auto&& value = (*this)[k];
      work(value);
    } else {
      T value = Impl::identity(m_reduction);
      work(value);
      ::new (static_cast<void*>(slot(k))) T(value);
    }
  }

  /// Sets `value` to the first `count` partials, joined in order. With none, it stays as it is.
  SPOROS_ALWAYS_INLINE void join_first(Index count, T& value) const {
    if (count > 0) value = (*this)[0];
    for (Index k = 1; k < count; ++k) m_reduction.join(value, (*this)[k]);
  }

  /// Joins `count` partials in order, and writes the final value to `place` unless that is null.
  void deliver(Index count, T* place) const {
    for (Index k = 1; k < count; ++k) m_reduction.join((*this)[0], (*this)[k]);
    m_reduction.final((*this)[0]);
    for (int i = 0; place != nullptr && i < m_reduction.length(); ++i) place[i] = slot(0)[i];
  }

 private:
  static std::size_t stride(const R& reduction) {
    const std::size_t size = sizeof(T) * reduction.length();
    return stay_in_memory ? stride_between_threads(size) : round_up(size, memory_alignment);
  }
  T* slot(Index k) const { return reinterpret_cast<T*>(m_memory + k * stride(m_reduction)); }

  const R& m_reduction;
  char* m_memory;
};

}  // namespace Kokkos::Impl
