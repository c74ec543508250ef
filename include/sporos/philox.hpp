// A counter-based random number generator, which stores nothing between kernels.
#pragma once

#include <sporos/algorithms/random/distributions.hpp>
#include <sporos/algorithms/random/rand.hpp>
#include <sporos/numeric/array.hpp>

namespace Kokkos::Impl {

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011).
class PhiloxEngine {
 public:
  using Block = Array<std::uint32_t, 4>;

  KOKKOS_FUNCTION PhiloxEngine(std::uint64_t seed, std::uint64_t index, std::uint64_t block)
      : m_seed(seed), m_index(index), m_block(block) {}

  KOKKOS_FUNCTION static Block encrypt(std::uint64_t seed, std::uint64_t index, std::uint64_t block) {
    Block words{low(block), high(block), low(index), high(index)};
    std::uint32_t key[] = {low(seed), high(seed)};
    for (int round = 0; round < 10; ++round) {
      const auto first = multiply_wide(words[0], std::uint32_t(0xD2511F53));
      const auto second = multiply_wide(words[2], std::uint32_t(0xCD9E8D57));
      words = {second.high ^ words[1] ^ key[0], second.low, first.high ^ words[3] ^ key[1], first.low};
      key[0] += 0x9E3779B9;
      key[1] += 0xBB67AE85;
    }
    return words;
  }

  /// The words move up instead of being indexed, so that a kernel keeps them in registers.
  KOKKOS_FUNCTION std::uint32_t next32() {
    if (m_words_left == 0) {
      m_words = encrypt(m_seed, m_index, m_block++);
      m_words_left = 4;
    }
    const std::uint32_t word = m_words[0];
    m_words = {m_words[1], m_words[2], m_words[3], 0};
    --m_words_left;
    return word;
  }

  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t first = next32();
    return first | std::uint64_t(next32()) << 32;
  }

 private:
  KOKKOS_FUNCTION static std::uint32_t low(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }
  KOKKOS_FUNCTION static std::uint32_t high(std::uint64_t bits) { return low(bits >> 32); }

  std::uint64_t m_seed;
  std::uint64_t m_index;
  std::uint64_t m_block;
  Block m_words{};
  int m_words_left = 0;
};

}  // namespace Kokkos::Impl

namespace sporos {

/// The stream of random bits that `seed` and `index` name, the same on every back end and at every thread count. It has
/// the distributions of a Kokkos generator, and works with Kokkos::rand.
class Philox : public Kokkos::Impl::Distributions<Kokkos::Impl::PhiloxEngine> {
 public:
  /// A stream has 2^64 blocks of four 32-bit words, and starts at `first_block`.
  KOKKOS_FUNCTION Philox(std::uint64_t seed, std::uint64_t index, std::uint64_t first_block = 0)
      : Distributions({seed, index, first_block}) {}
};

}  // namespace sporos
