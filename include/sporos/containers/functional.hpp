// Hashes and comparisons as function objects that kernels can call.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

namespace Impl {

/// The bytes of a value, eight at a time and filled up with zeros.
template <class T>
struct ByteChunks {
  static constexpr std::size_t count = divide_up(sizeof(T), sizeof(std::uint64_t));
  KOKKOS_FUNCTION explicit ByteChunks(const T& value) { __builtin_memcpy(words, &value, sizeof(T)); }
  std::uint64_t words[count] = {};
};

}  // namespace Impl

/// A hash of the bytes of a value, the same on the host and on a GPU. The type must have no padding.
template <class T>
struct pod_hash {
  KOKKOS_FUNCTION std::uint32_t operator()(const T& value) const {
    // Any odd number with well-mixed bits serves. These are the fractions of the golden ratio and of the root of 3.
    std::uint64_t hash = 0;
    const Impl::ByteChunks<T> chunks(value);
    for (const std::uint64_t word : chunks.words) {
      hash ^= word;
      hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
      hash = (hash ^ hash >> 29) * 0xbb67ae8584caa73bU;
    }
    return static_cast<std::uint32_t>(hash >> 32);
  }
};

/// Whether two values have the same bytes.
template <class T>
struct pod_equal_to {
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    std::uint64_t difference = 0;
    const Impl::ByteChunks<T> first(a);
    const Impl::ByteChunks<T> second(b);
    for (std::size_t i = 0; i < Impl::ByteChunks<T>::count; ++i) difference |= first.words[i] ^ second.words[i];
    return difference == 0;
  }
};

template <class T>
struct pod_not_equal_to {
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const { return !pod_equal_to<T>()(a, b); }
};

// Like their namesakes in <functional>.
#define SPOROS_COMPARISON(name, op)                                                  \
  template <class T>                                                                 \
  struct name {                                                                      \
    KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const { return a op b; } \
  };
SPOROS_COMPARISON(equal_to, ==)
SPOROS_COMPARISON(not_equal_to, !=)
SPOROS_COMPARISON(less, <)
SPOROS_COMPARISON(less_equal, <=)
SPOROS_COMPARISON(greater, >)
SPOROS_COMPARISON(greater_equal, >=)
#undef SPOROS_COMPARISON

}  // namespace Kokkos
