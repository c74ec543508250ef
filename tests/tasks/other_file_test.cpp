// Tasks of two files in one scheduler. A GPU cannot call the code of one file from a kernel of the other.
#include "support.hpp"

namespace {

using Space = Kokkos::DefaultExecutionSpace;

struct Double {
  using value_type = int;
  Kokkos::Future<int> earlier;
  Kokkos::Future<int> copy;

  KOKKOS_FUNCTION void operator()(test::TaskMember<Space>& member, int& result) {
    if (copy.is_null()) {
      copy = Kokkos::task_spawn(Kokkos::TaskSingle(member.scheduler()), test::Constant<Space>{earlier.get()});
      Kokkos::respawn(this, copy);
    } else {
      result = earlier.get() + copy.get();
    }
  }
};

TEST(Tasks, RunInASecondFile) {
  const auto scheduler = test::scheduler_with<Space>(1 << 16);
  const auto first = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), test::Constant<Space>{21});
  const auto second = test::double_in_another_file(first);
  Kokkos::wait(scheduler);
  EXPECT_EQ(second.get(), 42);
}

}  // namespace

Kokkos::Future<int> test::double_in_another_file(const Kokkos::Future<int>& earlier) {
  return Kokkos::host_spawn(Kokkos::TaskSingle(earlier), Double{earlier, {}});
}
