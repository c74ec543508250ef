// Who keeps what alive, what a full pool does, and how mistakes are reported.
#include "support.hpp"

namespace {

using Kokkos::Future;
using Kokkos::TaskSingle;
using test::TaskMember;

/// Its pool has `blocks` blocks, each of which holds any task of this file.
template <class Space>
Kokkos::TaskScheduler<Space> scheduler_for(std::size_t blocks) {
  return {typename Kokkos::TaskScheduler<Space>::memory_space(), blocks * 256, 256, 256, blocks * 256};
}

template <class Space>
struct Count {
  using value_type = void;
  Kokkos::View<int, Space> counter;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/) const { Kokkos::atomic_inc(counter.data()); }
};

SPACE_TEST(TaskPool, ThatIsFullGivesANullFutureAndKeepsItsTasks) {
  const auto scheduler = scheduler_for<Space>(8);
  const Count<Space> task{Kokkos::View<int, Space>("counter")};
  for (int round = 1; round <= 2; ++round) {
    for (int i = 0; i < 8; ++i) EXPECT_FALSE(Kokkos::host_spawn(TaskSingle(scheduler), task).is_null());
    EXPECT_TRUE(Kokkos::host_spawn(TaskSingle(scheduler), task).is_null());
    bool has_asked = false;
    const auto future_of = [&](int) {
      has_asked = true;
      return Future<Space>();
    };
    EXPECT_TRUE(scheduler.when_all(1, future_of).is_null());
    EXPECT_FALSE(has_asked);
    Kokkos::wait(scheduler);
    EXPECT_EQ(test::on_host(task.counter)(), 8 * round);
  }
}

template <class Space>
struct SpawnMany {
  using value_type = void;
  Count<Space> child;
  int left;
  bool tries_again;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& member) {
    for (; left > 0; --left) {
      const auto future = Kokkos::task_spawn(TaskSingle(member.scheduler()), child);
      if (tries_again && future.is_null()) return Kokkos::respawn(this, member.scheduler());
    }
  }
};

SPACE_TEST(TaskPool, LosesNoTaskThatIsSpawnedAgain) {
  const auto scheduler = scheduler_for<Space>(4);
  const Count<Space> child{Kokkos::View<int, Space>("counter")};
  Kokkos::host_spawn(TaskSingle(scheduler), SpawnMany<Space>{child, 100, true});
  Kokkos::wait(scheduler);
  EXPECT_EQ(test::on_host(child.counter)(), 100);
  EXPECT_EQ(test::blocks_in_use(scheduler), 0U);
}

SPACE_TEST(TaskPool, ThatWasFullUnseenIsReportedByWait) {
  const auto scheduler = scheduler_for<Space>(1);
  const Count<Space> child{Kokkos::View<int, Space>("counter")};
  Kokkos::host_spawn(TaskSingle(scheduler), SpawnMany<Space>{child, 5, false});
  EXPECT_ERROR(Kokkos::wait(scheduler), "pool of 256 bytes was full for 5 spawn(s)");
  Kokkos::host_spawn(TaskSingle(scheduler), child);
  Kokkos::wait(scheduler);
  EXPECT_EQ(test::on_host(child.counter)(), 1);
}

SPACE_TEST(TaskPool, RunsNoSuccessorOfATaskThatItRefused) {
  const auto scheduler = scheduler_for<Space>(1);
  const Count<Space> task{Kokkos::View<int, Space>("counter")};
  Kokkos::host_spawn(TaskSingle(scheduler), task);
  const auto refused = Kokkos::host_spawn(TaskSingle(scheduler), test::Constant<Space>{1});
  EXPECT_FALSE(refused.is_ready());
  EXPECT_ERROR(refused.get(), "pool full");
  EXPECT_ERROR(Kokkos::wait(scheduler), "full for 1 spawn(s)");

  EXPECT_TRUE(Kokkos::host_spawn(TaskSingle(refused), task).is_null());
  EXPECT_TRUE(Kokkos::host_spawn(TaskSingle(scheduler.when_all(&refused, 1)), task).is_null());
  Kokkos::wait(scheduler);
  EXPECT_EQ(test::on_host(task.counter)(), 1);
}

template <class Space>
struct ReadElement {
  using value_type = int;
  Kokkos::View<int*, Space> values;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/, int& result) const { result = values(1); }
};

SPACE_TEST(TaskLifetime, ViewsLastUntilWaitAndFuturesOutliveTheScheduler) {
  const auto kept = test::to_view<Space, int>({0, 1});
  Future<int, Space> future;
  {
    const auto scheduler = scheduler_for<Space>(4);
    future = Kokkos::host_spawn(TaskSingle(scheduler), ReadElement<Space>{test::to_view<Space, int>({4, 5})});
    const auto in_its_place = test::to_view<Space, int>({6, 7});
    Kokkos::host_spawn(TaskSingle(scheduler), ReadElement<Space>{kept});
    EXPECT_GT(kept.use_count(), 1);
    Kokkos::wait(scheduler);
    EXPECT_EQ(kept.use_count(), 1);
    Kokkos::host_spawn(TaskSingle(future), ReadElement<Space>{kept});
  }
  EXPECT_EQ(kept.use_count(), 1);
  EXPECT_EQ(future.get(), 5);
  EXPECT_ERROR(Kokkos::host_spawn(TaskSingle(future), ReadElement<Space>{kept}),
               "TaskScheduler of this future is gone");
}

#if !SPOROS_GPU_COMPILER  // which would compile the task for the device too
struct ReturnOwnView {
  using value_type = Kokkos::View<int*, Kokkos::HostSpace>;
  value_type view;

  void operator()(Kokkos::TaskScheduler<Kokkos::Serial>::member_type& /*member*/, value_type& result) const {
    result = view;
  }
};

TEST(TaskLifetime, OnAHostAResultKeepsAViewOfItsFunctorAlive) {
  const auto scheduler = scheduler_for<Kokkos::Serial>(4);
  const auto future = Kokkos::host_spawn(TaskSingle(scheduler), ReturnOwnView{ReturnOwnView::value_type("passed", 3)});
  Kokkos::wait(scheduler);
  EXPECT_EQ(future.get().use_count(), 1);
  EXPECT_EQ(future.get().label(), "passed");
}
#endif

/// Its result has a destructor, which frees another task.
template <class Space>
struct ReturnAFuture {
  using value_type = Future<int, Space>;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& member, value_type& result) const {
    result = Kokkos::task_spawn(TaskSingle(member.scheduler()), test::Constant<Space>{9});
  }
};

SPACE_TEST(TaskLifetime, ResultsAreDestroyed) {
  const auto scheduler = scheduler_for<Space>(4);
  Kokkos::host_spawn(TaskSingle(scheduler), ReturnAFuture<Space>());
  auto outer = Kokkos::host_spawn(TaskSingle(scheduler), ReturnAFuture<Space>());
  Kokkos::wait(scheduler);
  EXPECT_EQ(outer.get().get(), 9);
  EXPECT_EQ(test::blocks_in_use(scheduler), 2U);
  outer.clear();
  Kokkos::wait(scheduler);
  EXPECT_EQ(test::blocks_in_use(scheduler), 0U);
}

/// Respawns behind a task that waits for it.
template <class Space>
struct WaitInACycle {
  using value_type = void;
  const Future<Space>* successor;

  KOKKOS_FUNCTION void operator()(TaskMember<Space>& /*member*/) { Kokkos::respawn(this, *successor); }
};

SPACE_TEST(TaskErrors, ACycleIsReported) {
  const auto scheduler = scheduler_for<Space>(4);
  void* const block = scheduler.memory()->allocate(sizeof(Future<Space>));
  auto* const successor = ::new (block) Future<Space>();
  const auto first = Kokkos::host_spawn(TaskSingle(scheduler), WaitInACycle<Space>{successor});
  *successor = scheduler.when_all(&first, 1);
  EXPECT_ERROR(Kokkos::wait(scheduler), "2 task(s)", "cycle");
  std::destroy_at(successor);
}

SPACE_TEST(TaskErrors, NameTheirCause) {
  using Scheduler = Kokkos::TaskScheduler<Space>;
  const Scheduler scheduler = scheduler_for<Space>(4);
  const test::Constant<Space> task{1};
  EXPECT_ERROR(Kokkos::host_spawn(TaskSingle(Scheduler()), task), "no TaskScheduler");
  EXPECT_ERROR(Kokkos::host_spawn(TaskSingle(Future<Space>()), task), "future that has no task");
  EXPECT_ERROR(Kokkos::wait(Scheduler()), "no TaskScheduler");
  EXPECT_ERROR(Kokkos::task_spawn(TaskSingle(scheduler), task), "Use host_spawn");
  EXPECT_ERROR(Future<Space>().get(), "has no task");

  const Future<Space> many[100];
  EXPECT_ERROR(scheduler.when_all(many), "larger than the blocks");
  EXPECT_ERROR(scheduler.when_all(many, -1), "negative");

  const auto future = Kokkos::host_spawn(TaskSingle(scheduler), task);
  EXPECT_ERROR(future.get(), "not ready");
  const Scheduler other = scheduler_for<Space>(4);
  EXPECT_ERROR(Kokkos::host_spawn(TaskSingle(other, future), task), "another scheduler");
  Kokkos::wait(scheduler);
  const auto next = Kokkos::host_spawn(TaskSingle(other, future), test::Increment<Space>{future});
  Kokkos::wait(other);
  EXPECT_EQ(next.get(), 2);
}

using Host = Kokkos::DefaultHostExecutionSpace;

struct CallFunction {
  using value_type = void;
  std::function<void(CallFunction*, TaskMember<Host>&)> function;

  void operator()(TaskMember<Host>& member) { function(this, member); }
};

TEST(TaskErrors, OfAHostTaskAreThrownByWait) {
  const auto scheduler = scheduler_for<Host>(16);
  const auto run = [&](const CallFunction& task) {
    Kokkos::host_spawn(TaskSingle(scheduler), task);
    Kokkos::wait(scheduler);
  };
  EXPECT_ERROR(run({[&](auto*, auto&) { Kokkos::wait(scheduler); }}), "use respawn");
  EXPECT_ERROR(run({[&](auto* self, auto&) { Kokkos::host_spawn(TaskSingle(scheduler), *self); }}), "Use task_spawn");
  const auto respawn_twice = [&](auto* self, auto& member) {
    Kokkos::respawn(self, member.scheduler());
    Kokkos::respawn(self, member.scheduler());
  };
  EXPECT_ERROR(run({respawn_twice}), "respawn twice");
  const std::vector<char> no_task(8192);
  EXPECT_ERROR(run({[&](auto*, auto&) { Kokkos::respawn(&no_task.back(), scheduler); }}), "`this` of the task");

  const Count<Host> count{Kokkos::View<int, Host>("counter")};
  const CallFunction thrower{[](auto*, auto&) { throw std::domain_error("out of range"); }};
  Kokkos::host_spawn(TaskSingle(scheduler), count);
  Kokkos::host_spawn(TaskSingle(Kokkos::host_spawn(TaskSingle(scheduler), thrower)), count);
  EXPECT_THROW(Kokkos::wait(scheduler), std::domain_error);
  EXPECT_EQ(count.counter(), 1);
}

TEST(TaskLifetime, FunctorsAreDestroyedWhetherOrNotTheyRun) {
  const auto shared = std::make_shared<int>(0);
  const CallFunction task{[shared](auto*, auto&) { ++*shared; }};
  {
    const auto scheduler = scheduler_for<Host>(4);
    Kokkos::host_spawn(TaskSingle(scheduler), task);
    Kokkos::wait(scheduler);
    EXPECT_EQ(shared.use_count(), 2);
    Kokkos::host_spawn(TaskSingle(scheduler), task);
  }
  EXPECT_EQ(shared.use_count(), 2);
  EXPECT_EQ(*shared, 1);
}

TEST(TaskLifetime, FunctorsThatWaitForATaskThatThrowsAreDestroyed) {
  const auto shared = std::make_shared<int>(0);
  const CallFunction task{[shared](auto*, auto&) { ++*shared; }};
  const CallFunction thrower{[](auto*, auto&) { throw std::domain_error("out of range"); }};
  const auto scheduler = scheduler_for<Host>(16);
  const Future<Host> thrown = Kokkos::host_spawn(TaskSingle(scheduler), thrower);
  const Future<Host> successors[] = {Kokkos::host_spawn(TaskSingle(thrown), task),
                                     Kokkos::host_spawn(TaskSingle(thrown), task)};
  const auto last = Kokkos::host_spawn(TaskSingle(scheduler.when_all(successors)), task);
  EXPECT_THROW(Kokkos::wait(scheduler), std::domain_error);
  EXPECT_EQ(shared.use_count(), 2);

  Kokkos::host_spawn(TaskSingle(last), task);
  EXPECT_ERROR(Kokkos::wait(scheduler), "can never finish");
  EXPECT_EQ(shared.use_count(), 2);
  EXPECT_EQ(*shared, 0);
}

}  // namespace
