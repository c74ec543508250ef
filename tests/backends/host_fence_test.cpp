// Fences and host kernels that other threads are running.
#include <atomic>
#include <chrono>
#include <thread>

#include "support/test.hpp"

#if !SPOROS_GPU_COMPILER
namespace {

using Kokkos::Experimental::partition_space;

/// A SPACE_TEST's space if that is a host's. Host kernels are what is tested here, in a GPU build too.
template <class Space>
using HostFor = std::conditional_t<test::is_gpu<Space>, Kokkos::Serial, Space>;

using Cell = Kokkos::View<int, Kokkos::HostSpace>;

void wait_until(const std::atomic<int>& count, int least) {
  while (count.load(std::memory_order_relaxed) < least) std::this_thread::yield();
}

template <class Space, class Body>
void run_once(const Space& space, const Body& body) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(space, 0, 1), [&](int) { body(); });
}

/// What `read` finds while another thread's kernel, which ends by writing 7, is running. The flag is relaxed, so only a
/// fence can order the write before the read for ThreadSanitizer.
template <class Space, class Read>
int read_during_a_kernel(const Space& space, const Read& read) {
  const Cell cell("cell");
  std::atomic<int> started{0};
  std::thread other([&] {
    run_once(space, [&] {
      started.store(1, std::memory_order_relaxed);
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      cell() = 7;
    });
  });
  wait_until(started, 1);
  const int seen = read(cell);
  other.join();
  return seen;
}

SPACE_TEST(HostFence, WaitsForAnotherThreadsKernel) {
  using Host = HostFor<Space>;
  const auto parts = partition_space(Host(), 1, 1);
  for (const Host& space : {Host(), parts[0], parts[1]}) {
    const auto global_fence = [](const Cell& cell) { return Kokkos::fence(), cell(); };
    const auto instance_fence = [&](const Cell& cell) { return space.fence(), cell(); };
    const auto copy = [](const Cell& cell) {
      int value = 0;
      Kokkos::deep_copy(value, cell);
      return value;
    };
    const auto copy_on_instance = [&](const Cell& cell) {
      int value = 0;
      Kokkos::deep_copy(space, value, cell);
      return value;
    };
    EXPECT_EQ(read_during_a_kernel(space, global_fence), 7);
    EXPECT_EQ(read_during_a_kernel(space, instance_fence), 7);
    EXPECT_EQ(read_during_a_kernel(space, copy), 7);
    EXPECT_EQ(read_during_a_kernel(space, copy_on_instance), 7);
  }
}

SPACE_TEST(HostFence, WaitsForAReductionsResultInAView) {
  using Host = HostFor<Space>;
  struct SlowToFinish {
    std::atomic<int>* started;
    void operator()(int /*i*/, int& sum) const { ++sum; }
    void final(int& /*sum*/) const {
      Kokkos::fence();  // the instance is still held, so this must not wait for it
      started->store(1, std::memory_order_relaxed);
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  };
  const Cell sum("sum");
  std::atomic<int> started{0};
  std::thread other([&] { Kokkos::parallel_reduce(Kokkos::RangePolicy<Host>(0, 1), SlowToFinish{&started}, sum); });
  wait_until(started, 1);
  Kokkos::fence();
  EXPECT_EQ(sum(), 1);
  other.join();
}

SPACE_TEST(HostFence, OfAnInstanceWaitsForNoOther) {
  using Host = HostFor<Space>;
  const auto parts = partition_space(Host(), 1, 1);
  std::atomic<int> step{0};
  std::thread other([&] {
    run_once(parts[0], [&] {
      ++step;
      wait_until(step, 2);
    });
  });
  wait_until(step, 1);
  const Kokkos::View<int*, Host> on_instance(Kokkos::view_alloc(parts[1], "on instance"), 100);
  const Kokkos::View<int*, Host> on_default("on default", 100);
  Kokkos::deep_copy(parts[1], on_instance, 3);
  parts[1].fence();
  Host().fence();
  ++step;
  other.join();
  EXPECT_EQ(on_instance(99) + on_default(99), 3);
}

SPACE_TEST(HostFence, MayBeCalledInsideTwoKernelsAtOnce) {
  using Host = HostFor<Space>;
  const Host spaces[] = {Host(), test::new_instance(Host())};
  std::atomic<int> inside{0}, copied{0};
  const auto work = [&](int own) {
    run_once(spaces[own], [&] {
      ++inside;
      wait_until(inside, 2);
      Kokkos::fence();
      for (const Host& space : spaces) space.fence();
      const Kokkos::View<int*, Host> view("view", 10);
      Kokkos::deep_copy(view, 5);
      copied += view(9);
      wait_until(copied, 10);
    });
  };
  std::thread other(work, 1);
  work(0);
  other.join();
  EXPECT_EQ(copied, 10);
}

SPACE_TEST(HostFence, ReturnsThoughOthersKeepLaunchingAndMakingInstances) {
  using Host = HostFor<Space>;
  std::atomic<int> started{0}, finished{0};
  std::atomic<bool> stop{false};
  const auto count = [&] {
    ++started;
    const Kokkos::Serial made_in_a_kernel(Kokkos::NewInstance{});
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    ++finished;
  };
  std::thread on_default([&] {
    while (!stop) run_once(Host(), count);
  });
  std::thread on_new_instances([&] {
    while (!stop) run_once(test::new_instance(Host()), count);
  });
  for (int round = 1; round <= 50; ++round) {
    wait_until(started, round);
    const int started_earlier = started;
    Kokkos::fence();
    EXPECT_GE(finished, started_earlier);
    Host().fence();
  }
  stop = true;
  on_default.join();
  on_new_instances.join();
}

}  // namespace
#endif
