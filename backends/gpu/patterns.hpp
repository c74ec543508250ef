// parallel_for, parallel_reduce and parallel_scan on a GPU: plan the launch, find its memory, and queue the kernel.
#pragma once

#include "backend.hpp"
#include "launch_bounds.hpp"
#include "reduce_kernel.hpp"
#include "scan_kernel.hpp"

namespace Kokkos::Impl {

template <class Gpu, class Policy, class Loop>
using GpuPlan = std::conditional_t<is_team_policy<Policy>, TeamPlan<Gpu>, BoxPlan<Gpu, Policy, Loop>>;

template <class Work>
struct ForKernel {
  Work work;

  template <class Thread, class Body>
  SPOROS_DEVICE void operator()(Thread me, const Body& body) const {
    work.for_each_owned(me, body);
  }
};

template <class Policy, class Gpu>
struct ParallelFor<Policy, GpuBackend<Gpu>> {
  template <class Body>
  static TeamSizes sizes(const Policy& policy, const Body& /*body*/) {
    return team_sizes<Gpu, ForKernel<TeamWork<Gpu>>, Body>(policy);
  }

  template <class Loop, class Body>
  static void run(Label label, const Policy& policy, const Body& body) {
    GpuInstance<Gpu>& instance = policy.space().impl_instance("Kernel", label);
    with_launch_bounds<Gpu>(policy, [&](auto bounds) {
      using Plan = GpuPlan<Gpu, Policy, Loop>;
      using Launch = Launcher<Gpu, ForKernel<typename Plan::Work>, Body, decltype(bounds)>;
      Plan plan(label, policy, instance, Launch::properties(instance), {});
      if (plan.shape.blocks == 0) return;
      do {
        Launch::launch(label, instance, plan.shape, {plan.work}, body);
      } while (plan.advance());
    });
  }
};

template <class Policy, class Gpu>
struct ParallelReduce<Policy, GpuBackend<Gpu>> {
  template <class R>
  static constexpr bool in_memory = R::is_array || sizeof(typename R::value_type) > Tuning::largest_value_in_registers;

  template <class Work, class R>
  using KernelOf = std::conditional_t<in_memory<R>, ReduceInMemoryKernel<Gpu, Work, R>, ReduceKernel<Gpu, Work, R>>;

  template <class Body, class R>
  static TeamSizes sizes(const Policy& policy, const Body& /*body*/, const R& /*reduction*/) {
    return team_sizes<Gpu, KernelOf<TeamWork<Gpu>, R>, Body>(policy);
  }

  template <class Loop, class Body, class R>
  static void run(Label label, const Policy& policy, const Body& body, const R& reduction,
                  const Destination<typename R::value_type>& result) {
    GpuInstance<Gpu>& instance = policy.space().impl_instance("Kernel", label);
    Mailbox<Gpu> mailbox(label, instance, result, reduction.length());
    const auto delivery = mailbox.template delivery<typename R::value_type>();
    with_launch_bounds<Gpu>(policy, [&](auto bounds) {
      queue<Loop, decltype(bounds)>(label, policy, instance, body, reduction, delivery);
    });
    mailbox.collect_when_announced();
  }

 private:
  template <class Loop, class Bounds, class Body, class R, class T>
  static void queue(Label label, const Policy& policy, GpuInstance<Gpu>& instance, const Body& body, const R& reduction,
                    Delivery<T> delivery) {
    using Plan = GpuPlan<Gpu, Policy, Loop>;
    using Kernel = KernelOf<typename Plan::Work, R>;
    using Launch = Launcher<Gpu, Kernel, Body, Bounds>;
    const KernelProperties& properties = Launch::properties(instance);
    Index slot_bytes = 0;
    if constexpr (in_memory<R>) slot_bytes = Kernel::pitch(reduction) * Index(sizeof(T));

    const Plan plan(label, policy, instance, properties, {true, slot_bytes});
    const ReductionMemory memory(instance.device, properties, plan.shape, Index(sizeof(T)) * reduction.length(),
                                 slot_bytes);
    const auto buffer = instance.reduction_partials.lease(label, memory.bytes);
    const Published<Gpu, T> published{reinterpret_cast<unsigned*>(buffer.data),
                                      reinterpret_cast<T*>(buffer.data + memory.partials_offset)};
    Kernel kernel{plan.work, published, delivery, reduction};
    if constexpr (in_memory<R>) {
      kernel.shared_offset = memory.slots_offset;
      if (!memory.slots_are_shared) kernel.device_slots = reinterpret_cast<T*>(buffer.data + memory.slots_offset);
    }
    Launch::launch(label, instance, memory.shape, kernel, body);
  }
};

template <class... Args, class Gpu>
struct ParallelScan<RangePolicy<Args...>, GpuBackend<Gpu>> {
  template <class Loop, class Body, class R>
  static void run(Label label, const RangePolicy<Args...>& policy, const Body& body, const R& reduction,
                  const Destination<typename R::value_type>& total) {
    GpuInstance<Gpu>& instance = policy.space().impl_instance("Kernel", label);
    Mailbox<Gpu> mailbox(label, instance, total, 1);
    queue<Loop>(label, policy.impl_box(), instance, body, reduction,
                mailbox.template delivery<typename R::value_type>().place);
    mailbox.collect_when_idle();  // the block with the total need not be the last to finish
  }

 private:
  template <class Loop, class Body, class R, class T>
  static void queue(Label label, const Box<1>& range, GpuInstance<Gpu>& instance, const Body& body, const R& reduction,
                    T* total) {
    using Kernel = ScanKernel<Gpu, Loop, R>;
    using Board = ScanBoard<Gpu, T>;
    const Index count = range.extent(0);
    const GpuProperties& gpu = instance.device.properties;
    const Index tile_bytes =
        min_of(gpu.shared_bytes_per_multiprocessor / Tuning::scan_tiles_per_multiprocessor, Tuning::scan_tile_bytes);
    const Index longest_run = min_of(tile_bytes / (Kernel::threads * Index(sizeof(T))), 64) - 1;
    const Index run_to_fill_device = count / (Index(Kernel::threads) * gpu.multiprocessors);
    const Index run = max_of(min_of(max_of(run_to_fill_device, 3), longest_run), 1) | 1;
    const Index tiles = max_of(divide_up(count, run * Kernel::threads), 1);
    if (tiles > instance.device.max_blocks(Kernel::threads)) {
      fail({"Kernel ", label, " scans ", count, " terms, more than one launch can cover. Split it."});
    }

    const auto buffer = instance.scan_board.lease(label, Board::bytes(tiles));
    const LaunchShape shape{static_cast<unsigned>(tiles), Kernel::threads, run * Kernel::threads * Index(sizeof(T))};
    using Launch = Launcher<Gpu, Kernel, Body, LaunchBounds<Kernel::threads>>;
    Kernel kernel{range.lower[0], count, static_cast<int>(run), Board(buffer.data), total, reduction};
    if constexpr (Gpu::blocks_may_wait) {
      if (++instance.scans % Board::scans_between_clearings == 0) Gpu::zero(instance.use(), buffer.data, buffer.bytes);
    } else if (tiles > 1) {
      kernel.board.is_first_pass = true;
      Launch::launch(label, instance, shape, kernel, body);
      kernel.board.is_first_pass = false;
    }
    Launch::launch(label, instance, shape, kernel, body);
  }
};

}  // namespace Kokkos::Impl
