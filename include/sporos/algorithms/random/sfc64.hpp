// Doty-Humphrey's Small Fast Counting generator, and its pool.
#pragma once

#include <sporos/algorithms/random/pool.hpp>

namespace Kokkos {

namespace Impl {

struct Sfc64 {
  std::uint64_t a, b, c, counter;

  /// The words are scrambled, so no first numbers need be thrown away.
  KOKKOS_FUNCTION static Sfc64 seeded(std::uint64_t seed) {
    const std::uint64_t first = scramble(seed);
    return {first, scramble(first + golden_step), scramble(first + 2 * golden_step), 1};
  }

  KOKKOS_FUNCTION std::uint64_t next64() {
    const std::uint64_t result = a + b + counter++;
    a = b ^ b >> 11;
    b = c + (c << 3);
    c = (c << 24 | c >> 40) + result;
    return result;
  }

  KOKKOS_FUNCTION std::uint32_t next32() { return static_cast<std::uint32_t>(next64() >> 32); }
};

}  // namespace Impl

/// A generator with 256 bits of state and a period of at least 2^64.
template <class DeviceType>
class Random_SFC64 : public Impl::PoolGenerator<Impl::Sfc64, DeviceType> {
 public:
  using Impl::PoolGenerator<Impl::Sfc64, DeviceType>::PoolGenerator;
};

/// Hands Random_SFC64 generators to the threads of kernels. Copies are the same pool.
template <class DeviceType = DefaultExecutionSpace>
class Random_SFC64_Pool : public Impl::RandomPool<Random_SFC64<DeviceType>, DeviceType> {
  using Base = Impl::RandomPool<Random_SFC64<DeviceType>, DeviceType>;

 public:
  using Base::Base;
  Random_SFC64_Pool() = default;

  /// Here get_state(i) gives what get_state(first_state + i) gives in a pool that starts at 0. Pools that start at
  /// different states have no other streams in common.
  Random_SFC64_Pool(std::uint64_t seed, std::uint64_t first_state, std::uint64_t num_states) : Base(seed, num_states) {
    this->start_at(seed, first_state);
  }
  Random_SFC64_Pool(const typename Base::execution_space& space, std::uint64_t seed, std::uint64_t first_state,
                    std::uint64_t num_states)
      : Base(space, seed, num_states) {
    this->start_at(seed, first_state);
  }
};

}  // namespace Kokkos
