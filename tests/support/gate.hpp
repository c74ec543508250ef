// Keeps an instance busy, to show whether a call waits for it.
#pragma once

#include "test.hpp"

namespace test {

/// Closing it queues a kernel that spins until it is opened, or for about two seconds, as a collective waits for its
/// peers. The emulator runs a kernel only when something waits for it, so there it need not spin.
class Gate {
 public:
  struct Kernel {
    volatile int* flags;

    KOKKOS_FUNCTION void operator()(int /*index*/) const {
      for (int spins = 0; SPOROS_GPU_COMPILER && spins < 1000000 && flags[is_open] == 0;) ++spins;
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

  Kernel kernel() const { return {m_flags.data()}; }

 private:
  enum Flag { is_open, has_ended };

  Kokkos::View<int[2], Kokkos::SharedHostPinnedSpace> m_flags{"gate"};
};

/// Whether any of three calls of `work(instance)` waits for another instance. One more call comes first and does not
/// count, since loading a kernel may wait.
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

/// Starts a test that needs work to go on beside a closed gate.
#define SKIP_IF_QUEUES_TAKE_TURNS() \
  if (test::device_is_cpu()) GTEST_SKIP() << "the queues of a CPU device may wait for each other"
