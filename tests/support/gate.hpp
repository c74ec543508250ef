// Keeps an instance busy, to show whether a call waits for it.
#pragma once

#include "test.hpp"

namespace test {

/// Stands for a collective that waits for a peer: its kernel ends when the gate opens, or after about two seconds. The
/// emulator runs a kernel only when something waits for it, so there it need not spin.
class Gate {
 public:
  struct Kernel {
    volatile int* flags;
    int most_spins;

    KOKKOS_FUNCTION void operator()(int /*index*/) const {
      for (int spins = 0; spins < most_spins && flags[is_open] == 0;) ++spins;
      flags[has_ended] = 1;
    }
  };

  void close(const Kokkos::DefaultExecutionSpace& space) const {
    kernel().flags[is_open] = 0;
    kernel().flags[has_ended] = 0;
    Kokkos::parallel_for("gate", Kokkos::RangePolicy<>(space, 0, 1), kernel());
  }

  /// Opens it, and says whether something had waited for it.
  bool was_awaited() const {
    const bool had_ended = kernel().flags[has_ended] != 0;
    kernel().flags[is_open] = 1;
    Kokkos::fence();
    return had_ended;
  }

  Kernel kernel() const { return {m_flags.data(), spins_in_two_seconds()}; }

 private:
  enum Flag { is_open, has_ended };

  /// Each spin of a real GPU is a read across the bus.
  static int spins_in_two_seconds() {
#if defined(KOKKOS_ENABLE_SYCL)
    if (Kokkos::SYCL().sycl_queue().get_device().is_cpu()) return INT32_MAX;
#endif
    return SPOROS_GPU_COMPILER ? 1'000'000 : 0;
  }

  Kokkos::View<int[2], Kokkos::SharedHostPinnedSpace> m_flags{"gate"};
};

/// Whether `work(instance)` waits for another instance. It runs once before that is watched, since loading a kernel may
/// wait, and three times after.
template <class Work>
bool waits_for_other_stream(Work work) {
  const auto [mine, other] = Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), 1, 1);
  const Gate gate;
  work(mine);
  gate.close(other);
  for (int round = 0; round < 3; ++round) work(mine);
  return gate.was_awaited();
}

}  // namespace test
