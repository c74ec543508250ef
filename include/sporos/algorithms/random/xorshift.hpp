// The generators xorshift64* and xorshift1024* (Vigna, "An experimental exploration of Marsaglia's xorshift generators,
// scrambled", 2014), and how they are seeded.
#pragma once

#include <sporos/algorithms/random/distributions.hpp>

namespace Kokkos {

namespace Impl {

/// A one-to-one map under which numbers that are alike come out unrelated: the output function of SplitMix64.
KOKKOS_FUNCTION constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// 2^64 over the golden ratio. It is odd, so its multiples visit every 64-bit number.
inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// Gives each numbered stream a different seed. The step depends on the family's own seed too, so that one family is
/// no shifted copy of another.
class StreamSeeds {
 public:
  StreamSeeds() = default;
  explicit StreamSeeds(std::uint64_t seed)
      : m_first(scramble(seed + golden_step)), m_step(scramble(seed + 2 * golden_step) | 1) {}

  KOKKOS_FUNCTION std::uint64_t operator[](std::uint64_t stream) const { return m_first + stream * m_step; }

  /// The same seeds, counted from `stream`.
  StreamSeeds from(std::uint64_t stream) const {
    StreamSeeds later = *this;
    later.m_first = (*this)[stream];
    return later;
  }

 private:
  std::uint64_t m_first = 0;
  std::uint64_t m_step = 1;
};

struct XorShift64 {
  std::uint64_t state;

  /// A state of zero would stay zero.
  KOKKOS_FUNCTION static XorShift64 seeded(std::uint64_t seed) { return {scramble(seed != 0 ? seed : golden_step)}; }

  KOKKOS_FUNCTION std::uint64_t next64() {
    state ^= state >> 12;
    state ^= state << 25;
    state ^= state >> 27;
    return state * 2685821657736338717;
  }

  /// The high half is the better one.
  KOKKOS_FUNCTION std::uint32_t next32() { return static_cast<std::uint32_t>(next64() >> 32); }
};

struct XorShift1024 {
  std::uint64_t words[16];
  unsigned position;

  KOKKOS_FUNCTION static XorShift1024 seeded(std::uint64_t seed) {
    XorShift1024 engine{};
    std::uint64_t counter = scramble(seed);
    for (std::uint64_t& word : engine.words) word = scramble(counter += golden_step);
    return engine;
  }

  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t newest = words[position];
    position = (position + 1) % 16;
    const std::uint64_t oldest = words[position] ^ words[position] << 31;
    words[position] = oldest ^ oldest >> 11 ^ newest ^ newest >> 30;
    return words[position] * 1181783497276652981;
  }

  KOKKOS_FUNCTION std::uint32_t next32() { return static_cast<std::uint32_t>(next64() >> 32); }
};

/// A generator that knows which of a pool's numbered states it goes back to.
template <class Engine, class DeviceType>
class PoolGenerator : public Distributions<Engine> {
 public:
  using device_type = DeviceType;
  using impl_engine_type = Engine;

  static constexpr int impl_unnumbered = -1;

  /// A generator that needs no pool. Any seed will do.
  KOKKOS_FUNCTION PoolGenerator(std::uint64_t seed, int index = 0) : PoolGenerator(Engine::seeded(seed), index) {}
  KOKKOS_FUNCTION PoolGenerator(const Engine& engine, Index index) : Distributions<Engine>(engine), m_index(index) {}

  KOKKOS_FUNCTION Index impl_index() const { return m_index; }

 private:
  Index m_index;
};

}  // namespace Impl

/// A generator with 64 bits of state and a period of 2^64 - 1.
template <class DeviceType>
class Random_XorShift64 : public Impl::PoolGenerator<Impl::XorShift64, DeviceType> {
 public:
  using Impl::PoolGenerator<Impl::XorShift64, DeviceType>::PoolGenerator;
};

/// A generator with 1024 bits of state and a period of 2^1024 - 1.
template <class DeviceType>
class Random_XorShift1024 : public Impl::PoolGenerator<Impl::XorShift1024, DeviceType> {
 public:
  using Impl::PoolGenerator<Impl::XorShift1024, DeviceType>::PoolGenerator;
};

}  // namespace Kokkos
