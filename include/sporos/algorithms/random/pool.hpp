// Pools of generators. get_state() locks nothing: it starts a stream that no call has had before.
#pragma once

#include <sporos/algorithms/random/tickets.hpp>
#include <sporos/algorithms/random/xorshift.hpp>

namespace Kokkos {

namespace Impl {

template <class Generator, class DeviceType>
class RandomPool {
 public:
  using device_type = typename DeviceType::device_type;
  using execution_space = typename DeviceType::execution_space;
  using generator_type = Generator;

  RandomPool() = default;

  /// Any seed will do. `num_states` counts the states of get_state(index), and is the concurrency unless given.
  RandomPool(std::uint64_t seed) : RandomPool(seed, execution_space().concurrency()) {}
  RandomPool(std::uint64_t seed, std::uint64_t num_states) : RandomPool(execution_space(), seed, num_states) {
    execution_space().fence("Kokkos::Random: construction");
  }

  /// These queue their work on `space`, and do not wait.
  RandomPool(const execution_space& space, std::uint64_t seed)
      : RandomPool(space, seed, execution_space::concurrency(space)) {}
  RandomPool(const execution_space& space, std::uint64_t seed, std::uint64_t num_states)
      : m_seeds(seed),
        m_numbered_seeds(m_seeds.from(stream(Use::numbered, 0))),
        m_states(view_alloc(space, "Kokkos::Random::states"), num_states),
        m_gpu_tickets(space, "Kokkos::Random::tickets"),
        m_host_tickets("Kokkos::Random::tickets", has_lanes<execution_space> ? 1 : execution_space::concurrency(space)),
        m_fills(view_alloc(Serial(), "Kokkos::Random::fills")) {}

  /// Starts again as a new pool. Copies of the old one carry on as they were.
  void init(std::uint64_t seed, std::uint64_t num_states) { *this = RandomPool(seed, num_states); }
  void init(const execution_space& space, std::uint64_t seed, std::uint64_t num_states) {
    *this = RandomPool(space, seed, num_states);
  }

  /// A generator on a new stream. It never waits, and a thread may hold any number.
  KOKKOS_FORCEINLINE_FUNCTION Generator get_state() const {
    if (!m_fills.is_allocated()) abort("get_state was called on a random pool with no seed. Construct it with one.");
    return Generator(Engine::seeded(m_seeds[new_stream()]), Generator::impl_unnumbered);
  }

  /// The generator with this number, where free_state last left it. Only one thread at a time may hold it.
  KOKKOS_FUNCTION Generator get_state(Index index) const {
    const Stored& stored = state_at(index);
    return Generator(stored.is_started ? stored.engine : Engine::seeded(m_numbered_seeds[index]), index);
  }

  KOKKOS_FORCEINLINE_FUNCTION void free_state(const Generator& generator) const {
    const Index index = generator.impl_index();
    if (index != Generator::impl_unnumbered) state_at(index) = {generator.impl_engine(), true};
  }

  /// A family of streams that nothing else draws from.
  StreamSeeds impl_new_family(Label view) const {
    if (!m_fills.is_allocated())
      fail({"fill_random of ", view, " was given a pool with no seed. Construct it with one."});
    return StreamSeeds(scramble(m_seeds[stream(Use::family, atomic_fetch_inc(m_fills.data()))]));
  }

 protected:
  void start_at(std::uint64_t seed, std::uint64_t first_state) {
    m_numbered_seeds = m_numbered_seeds.from(first_state);
    m_seeds = StreamSeeds(seed + scramble(first_state));
  }

 private:
  using Engine = typename Generator::impl_engine_type;

  /// The thread that first asks for a state seeds it. On a host each has cache lines of its own.
  struct alignas(has_lanes<execution_space> ? alignof(Engine) : memory_alignment) Stored {
    Engine engine;
    bool is_started;
  };

  /// Each has a quarter of the stream numbers.
  enum class Use : std::uint64_t { gpu, host, numbered, family };

  KOKKOS_FUNCTION static std::uint64_t stream(Use use, std::uint64_t number) {
    return static_cast<std::uint64_t>(use) << 62 | number;
  }

  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t new_stream() const {
#if !SPOROS_DEVICE_PASS
    if (!on_gpu()) return stream(Use::host, m_host_tickets.take());
#endif
    return stream(Use::gpu, m_gpu_tickets.take());
  }

  KOKKOS_FUNCTION Stored& state_at(Index index) const {
    if (static_cast<std::size_t>(index) >= m_states.size()) {
      abort("A random pool has no state with this index. Construct it with a larger num_states.");
    }
    return m_states(index);
  }

  StreamSeeds m_seeds;
  StreamSeeds m_numbered_seeds;
  View<Stored*, device_type> m_states;
  GpuTicketsIn<typename DeviceType::memory_space> m_gpu_tickets;
  HostTickets m_host_tickets;
  View<std::uint64_t, HostSpace> m_fills;
};

}  // namespace Impl

/// Hands Random_XorShift64 generators to the threads of kernels. Copies are the same pool.
template <class DeviceType = DefaultExecutionSpace>
class Random_XorShift64_Pool : public Impl::RandomPool<Random_XorShift64<DeviceType>, DeviceType> {
 public:
  using Impl::RandomPool<Random_XorShift64<DeviceType>, DeviceType>::RandomPool;
};

/// Hands Random_XorShift1024 generators to the threads of kernels. Copies are the same pool.
template <class DeviceType = DefaultExecutionSpace>
class Random_XorShift1024_Pool : public Impl::RandomPool<Random_XorShift1024<DeviceType>, DeviceType> {
 public:
  using Impl::RandomPool<Random_XorShift1024<DeviceType>, DeviceType>::RandomPool;
};

}  // namespace Kokkos
