// What is particular to SYCL: a program's own queues, and the kinds of USM.
#include "support/test.hpp"

#if defined(KOKKOS_ENABLE_SYCL)
namespace sycl_queues {

using Kokkos::SYCL;

static_assert(std::is_same_v<Kokkos::Experimental::SYCL, Kokkos::DefaultExecutionSpace>);

sycl::queue new_queue(const sycl::property_list& properties) {
  const sycl::queue& known = SYCL().sycl_queue();
  return sycl::queue(known.get_context(), known.get_device(), properties);
}

struct Count {
  int* numbers;
  KOKKOS_FUNCTION void operator()(int i) const { numbers[i] += i; }
};

TEST(OwnQueue, CarriesKernelsInOrderWithTheProgramsCalls) {
  constexpr int size = 1'000'000;
  sycl::queue queue = new_queue({sycl::property::queue::in_order()});
  const SYCL space(queue);
  EXPECT_TRUE(space.sycl_queue() == queue);
  const Kokkos::View<int*> numbers("numbers", size);
  queue.fill(numbers.data(), 5, size);
  for (int round = 0; round < 20; ++round) {
    Kokkos::parallel_for(Kokkos::RangePolicy<>(space, 0, size), Count{numbers.data()});
  }
  int last = 0;
  queue.memcpy(&last, numbers.data() + size - 1, sizeof last).wait();
  EXPECT_EQ(last, 5 + 20 * (size - 1));
}

TEST(OwnQueue, IsAwaitedByAGlobalFenceAfterItsInstanceIsGone) {
  constexpr int size = 1'000'000;
  const Kokkos::View<int*, Kokkos::SharedHostPinnedSpace> numbers("numbers", size);
  {
    const SYCL space(new_queue({sycl::property::queue::in_order()}));
    for (int round = 0; round < 20; ++round) {
      Kokkos::parallel_for(Kokkos::RangePolicy<>(space, 0, size), Count{numbers.data()});
    }
  }
  Kokkos::fence();
  EXPECT_EQ(numbers(size - 1), 20 * (size - 1));
}

TEST(OwnQueue, MustBeInOrder) { EXPECT_ERROR(SYCL{new_queue({})}, "out of order", "in_order"); }

template <class Memory>
sycl::usm::alloc kind_of() {
  return sycl::get_pointer_type(Kokkos::View<int, Memory>("number").data(), SYCL().sycl_queue().get_context());
}

TEST(UsmSpaces, AllocateTheKindThatTheyName) {
  EXPECT_EQ(kind_of<Kokkos::SYCLDeviceUSMSpace>(), sycl::usm::alloc::device);
  EXPECT_EQ(kind_of<Kokkos::SYCLSharedUSMSpace>(), sycl::usm::alloc::shared);
  EXPECT_EQ(kind_of<Kokkos::SYCLHostUSMSpace>(), sycl::usm::alloc::host);
  EXPECT_EQ(kind_of<Kokkos::HostSpace>(), sycl::usm::alloc::unknown);
}

}  // namespace sycl_queues
#endif
