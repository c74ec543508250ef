// What waits for a GPU's streams and what does not, and when its freed memory is reused.
#include <cstdlib>

#include "support/gate.hpp"
#include "support/restart.hpp"

#if SPOROS_HAS_GPU
namespace waiting {

using Gpu = Kokkos::DefaultExecutionSpace;
using Kokkos::View;
using Kokkos::view_alloc;
using test::new_instance;

std::size_t cached_bytes() { return Gpu().impl_instance().shared.cache.bytes(); }

struct Add {
  View<long*> numbers;
  long amount;
  KOKKOS_FUNCTION void operator()(int i) const { numbers(i) += amount; }
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += numbers(i); }
};

struct Counted {
  KOKKOS_FUNCTION ~Counted() {
    if (count != nullptr) Kokkos::atomic_inc(count);
  }
  int* count = nullptr;
};

struct Connect {
  View<Counted*> elements;
  int* count;
  KOKKOS_FUNCTION void operator()(int i) const { elements(i).count = count; }
};

TEST(Freeing, OfAViewWithoutAnInstanceWaitsForAllStreams) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const auto waits = [](auto memory) {
    const test::Gate gate;
    const Gpu other = new_instance();
    View<int*, decltype(memory)> view("view", 10);
    gate.close(other);
    view = {};
    return gate.was_awaited();
  };
  EXPECT_TRUE(waits(Gpu::memory_space()));
  EXPECT_TRUE(waits(Kokkos::SharedHostPinnedSpace()));
  EXPECT_FALSE(waits(Kokkos::HostSpace()));
}

TEST(GivenAnInstance, ATemporaryWaitsForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const auto temporary_in = [](auto memory) {
    return [](const Gpu& on) { const View<double*, decltype(memory)> temporary(view_alloc(on, "temporary"), 1000); };
  };
  EXPECT_FALSE(test::waits_for_other_stream(temporary_in(Gpu::memory_space())));
  EXPECT_FALSE(test::waits_for_other_stream(temporary_in(Kokkos::SharedHostPinnedSpace())));
}

TEST(GivenAnInstance, ResizingWaitsForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  View<long*> resized[4], reallocated[4];
  for (auto& view : resized) view = View<long*>("resized", 100);
  for (auto& view : reallocated) view = View<long*>("reallocated", 100);
  int round = 0;
  EXPECT_FALSE(test::waits_for_other_stream([&](const Gpu& on) {
    Kokkos::resize(view_alloc(on), resized[round], 200);
    Kokkos::realloc(view_alloc(on), reallocated[round++], 200);
  }));
}

TEST(GivenAnInstance, CopiesAndTheirMirrorsWaitForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const View<double**, Kokkos::LayoutLeft> device("device", 30, 20);
  const View<double**, Kokkos::LayoutRight, Kokkos::HostSpace> transposed("transposed", 30, 20);
  const View<double***, Kokkos::LayoutRight, Kokkos::HostSpace> wide("wide", 30, 20, 2);
  EXPECT_FALSE(test::waits_for_other_stream([&](const Gpu& on) {
    Kokkos::deep_copy(on, device, transposed);
    Kokkos::deep_copy(on, device, Kokkos::subview(wide, Kokkos::ALL, Kokkos::ALL, 1));
    Kokkos::create_mirror_view_and_copy(view_alloc(on, Kokkos::HostSpace()), device);
  }));
}

TEST(GivenAnInstance, GrowingAndFreeingWorkingMemoryWaitForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const View<long*> numbers("numbers", 100000);
  EXPECT_FALSE(test::waits_for_other_stream([&](const Gpu& on) {
    long sum = 0;
    const Gpu short_lived = test::new_instance(on);
    Kokkos::parallel_reduce(Kokkos::RangePolicy<>(short_lived, 0, numbers.size()), Add{numbers, 0}, sum);
  }));
}

TEST(GivenAnInstance, DestructorsFollowItsWorkAndWaitForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const View<int> destroyed("destroyed");
  EXPECT_FALSE(test::waits_for_other_stream([&](const Gpu& on) {
    const View<Counted*> elements(view_alloc(on, "elements"), 10);
    Kokkos::parallel_for(Kokkos::RangePolicy<>(on, 0, 10), Connect{elements, destroyed.data()});
  }));
  EXPECT_EQ(test::on_host(destroyed)(), 40);

  View<Counted*> orphan;
  {
    const Gpu gone = new_instance();
    orphan = View<Counted*>(view_alloc(gone, "orphan"), 2);
    Kokkos::parallel_for(Kokkos::RangePolicy<>(gone, 0, 2), Connect{orphan, destroyed.data()});
  }
  orphan = {};
  EXPECT_EQ(test::on_host(destroyed)(), 42);
}

TEST(Freeing, OfHostMemoryWaitsOnlyForItsOwnCopies) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const Gpu other = new_instance();
  const test::Gate gate;
  const View<int*> device("device", 100);
  View<int*, Kokkos::HostSpace> source("source", 100), bystander("bystander", 100);
  Kokkos::deep_copy(source, 7);
  Kokkos::deep_copy(other, device, source);
  gate.close(other);
  bystander = {};
  EXPECT_FALSE(gate.was_awaited());

  Kokkos::deep_copy(device, 0);
  Kokkos::deep_copy(other, device, source);
  source = {};
  const View<int*, Kokkos::HostSpace> successor("successor", 100);
  EXPECT_EQ(test::to_vector(device), std::vector<int>(100, 7));
}

TEST(HostCopyLog, MissesNoCopyWhenItIsFull) {
  Kokkos::Impl::HostCopyLog log;
  const std::vector<char> memory(4000);
  for (int k = 0; k < 1000; ++k) log.add(1 + k % 2, &memory[4 * k], 2);
  EXPECT_EQ(log.user_of(&memory[4], 1), 2U);
  EXPECT_EQ(log.user_of(&memory[2], 2), log.no_instance);
  log.forget(log.copies(), 1);
  for (int k = 1; k < 1000; k += 2) ASSERT_NE(log.user_of(&memory[4 * k + 1], 1), log.no_instance) << k;
  log.forget(log.copies(), log.any_instance);
  EXPECT_EQ(log.user_of(memory.data(), memory.size()), log.no_instance);
}

/// Frees a View of `maker` while `user` has yet to write to it, and returns the sum of a new View like it.
long sum_of_successor(const Gpu& maker, const Gpu& user) {
  const int n = 30011;
  const test::Gate gate;
  View<long*> old(view_alloc(maker, "old"), n);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(user, 0, n), Add{old, 0});
  Kokkos::fence();
  gate.close(user);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(user, 0, n), Add{old, 1});
  old = {};
  std::vector<View<long*>> successors;
  for (int round = 0; round < 3; ++round) {
    successors.emplace_back(view_alloc(maker, "successor"), n);
    maker.fence();
  }
  EXPECT_FALSE(gate.was_awaited());
  long total = 0;
  for (const View<long*>& successor : successors) {
    for (const long number : test::to_vector(successor)) total += number;
  }
  return total;
}

TEST(DeviceCache, ReusesNoBlockThatAnotherInstanceStillWrites) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  EXPECT_EQ(sum_of_successor(new_instance(), new_instance()), 0);
#if defined(SPOROS_ENABLE_EMULATED_GPU)
  if (Kokkos::num_devices() > 1) {
    EXPECT_EQ(sum_of_successor(new_instance(), Gpu::on_device(1)), 0);
  }
#endif
}

using DeviceCacheCap = test::Restart;

TEST_F(DeviceCacheCap, HoldsAndTheCacheEmptiesBeforeRunningOut) {
  set_variable("SPOROS_DEVICE_CACHE_MB", "4");
  Kokkos::initialize();
  for (const int megabytes : {1, 2, 3, 9, 1}) {
    View<char*>("block", megabytes << 20).assign_data(nullptr);
    EXPECT_LE(cached_bytes(), 4U << 20);
    EXPECT_GT(cached_bytes(), 0U);
  }
  EXPECT_ERROR(View<char*>("huge", std::size_t(1) << 50), "Out of memory");
  EXPECT_EQ(cached_bytes(), 0U);

  View<char*>(view_alloc(new_instance(), "block"), 100).assign_data(nullptr);
  EXPECT_GT(cached_bytes(), 0U);
  sporos::empty_device_cache();
  EXPECT_EQ(cached_bytes(), 0U);
}

TEST_F(DeviceCacheCap, BoundsALoopOfTemporariesThatNeverFences) {
  set_variable("SPOROS_DEVICE_CACHE_MB", "4");
  Kokkos::initialize();
  const Gpu on = new_instance();
  std::size_t most = 0;
  for (int round = 0; round < 200; ++round) {
    View<char*>(view_alloc(on, "temporary"), (1 << 20) + (round % 8 << 17)).assign_data(nullptr);
    most = std::max(most, cached_bytes());
  }
  EXPECT_LE(most, 40U << 20);  // of 280 MB in all; a real GPU's marker may run late a few times
}

TEST_F(DeviceCacheCap, IsUnderAGibibyteByDefault) {
  set_variable("SPOROS_DEVICE_CACHE_MB", "");
  Kokkos::initialize();
  View<char*>("small", 1 << 20).assign_data(nullptr);
  EXPECT_GT(cached_bytes(), 0U);
  EXPECT_LT(Kokkos::Impl::Tuning::cache_bytes(std::size_t(1) << 40), std::size_t(1) << 30);
}

struct Complain {
  KOKKOS_FUNCTION void operator()(int i, int& count) const {
    if (i != 7) return;
    Kokkos::printf("bad cell\n");
    ++count;
  }
};

TEST(KernelOutput, IsOutWhenAWaitingReductionReturns) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const Gpu on = new_instance();
  const test::Gate gate;
  const auto expect_output = [&](int count) {
    int bad = 0;
    testing::internal::CaptureStdout();
    Kokkos::parallel_reduce(Kokkos::RangePolicy<>(on, 0, count), Complain(), bad);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "bad cell\n");
  };
  expect_output(8);
  gate.close(Gpu());
  for (int round = 0; round < 100; ++round) expect_output(8 << round % 14);
  EXPECT_FALSE(gate.was_awaited());
}

#if defined(KOKKOS_ENABLE_CUDA)
__global__ void run_gate(test::Gate::Kernel kernel) { kernel(0); }
__global__ void overwrite(long* number) { *number = 1; }

TEST(DeviceCache, ReusesNoBlockThatAStreamWithoutAnInstanceStillWrites) {
  if (!Gpu::impl_vendor::WorkMarker::sees_all_streams()) GTEST_SKIP() << "CUDA is older than 12.5";
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  const Gpu on = new_instance();
  const test::Gate gate;
  View<long> old(view_alloc(on, "old"));
  overwrite<<<1, 1, 0, stream>>>(old.data());
  Kokkos::fence();
  run_gate<<<1, 1, 0, stream>>>(gate.kernel());
  overwrite<<<1, 1, 0, stream>>>(old.data());
  const long* const address = old.data();
  old = {};
  std::vector<View<long>> successors;
  for (int round = 0; round < 1100; ++round) {
    ASSERT_NE(successors.emplace_back(view_alloc(on, "successor")).data(), address);
  }
  EXPECT_FALSE(gate.was_awaited());
  EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
}

TEST(DeviceCache, HandsOnNoAdviceAboutManagedMemory) {
  constexpr std::size_t bytes = 4 << 20;
  const auto attribute = [](const void* data, cudaMemRangeAttribute kind) {
    int value = 0;
    EXPECT_EQ(cudaMemRangeGetAttribute(&value, sizeof value, kind, data, bytes), cudaSuccess);
    return value;
  };
  for (int round = 0; round < 2; ++round) {
    const View<char*, Kokkos::SharedSpace> table("table", bytes);
    EXPECT_EQ(attribute(table.data(), cudaMemRangeAttributeReadMostly), 0);
    EXPECT_EQ(attribute(table.data(), cudaMemRangeAttributePreferredLocation), cudaInvalidDeviceId);
    EXPECT_EQ(attribute(table.data(), cudaMemRangeAttributeAccessedBy), cudaInvalidDeviceId);
    for (const auto advice :
         {cudaMemAdviseSetReadMostly, cudaMemAdviseSetPreferredLocation, cudaMemAdviseSetAccessedBy}) {
      EXPECT_EQ(Gpu::impl_vendor::advise(table.data(), bytes, advice, Kokkos::device_id()), cudaSuccess);
    }
  }
}
#endif

}  // namespace waiting
#endif
