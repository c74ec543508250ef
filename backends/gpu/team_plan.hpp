// Chooses the team size and the grid for a TeamPolicy, and finds its scratch.
#pragma once

#include <sporos/dispatch/backend.hpp>

#include "box_plan.hpp"
#include "team_work.hpp"

namespace Kokkos::Impl {

template <class Gpu>
struct TeamPlan {
  using Work = TeamWork<Gpu>;

  template <class Policy>
  TeamPlan(Label label, const Policy& policy, GpuInstance<Gpu>& instance, const KernelProperties& kernel,
           LaunchNeeds needs) {
    plan(label, policy.impl_request(), instance, kernel, needs);
  }

  SPOROS_NOINLINE static TeamSizes sizes(const TeamRequest& request, const GpuDevice<Gpu>& device,
                                         const KernelProperties& kernel) {
    const GpuProperties& gpu = device.properties;
    const int log2 = lanes_log2(request, gpu, kernel);
    const Index room = gpu.shared_bytes_per_block - kernel.static_shared_bytes;
    int most = kernel.max_threads >> log2;
    while (most > 0 &&
           (request.pool_size(0, most) > room || request.pool_size(1, most) > 2 * Tuning::level_1_scratch_bytes))
      --most;

    int recommended = max_of(choose_lanes(request, log2, device, kernel) >> log2, 1);
    while (recommended > 1 && recommended > most) recommended /= 2;
    return {most, min_of(recommended, most)};
  }

  /// The vector length is advice. It becomes a power of two that fits in a wave.
  static int lanes_log2(const TeamRequest& request, const GpuProperties& gpu) {
    int log2 = 0;
    while (2 << log2 <= min_of(request.vector_length.value, gpu.wave_width)) ++log2;
    return log2;
  }
  static int lanes_log2(const TeamRequest& request, const GpuProperties& gpu, const KernelProperties& kernel) {
    return kernel.is_scalar ? 0 : lanes_log2(request, gpu);
  }

  /// Moves on to the teams that one grid could not hold. False if there are none.
  bool advance() {
    work.first_team += static_cast<int>(shape.blocks);
    shape.blocks = min_of(shape.blocks, work.league_size - work.first_team);
    return shape.blocks > 0;
  }

  Work work;
  LaunchShape shape;

 private:
  /// The lanes of a team of size AUTO. Nothing says how long its nested loops are, and lanes beyond their end hold
  /// registers for nothing. So a team is as small as it can be while the league keeps the device as full.
  static int choose_lanes(const TeamRequest& request, int log2, const GpuDevice<Gpu>& device,
                          const KernelProperties& kernel) {
    const GpuProperties& gpu = device.properties;
    if (request.league_size < gpu.multiprocessors) return 2 * Tuning::team_lanes;
    const auto slots = [&](int lanes) {
      return device.resident_blocks(kernel, lanes, request.pool_size(0, max_of(lanes >> log2, 1)));
    };
    const bool is_heavy = device.is_heavy(kernel);
    const int least_threads = is_heavy ? Tuning::heavy_team_least_threads : Tuning::team_least_threads;
    Index rounds = is_heavy ? 1 : Tuning::team_rounds;
    int lanes = Tuning::team_lanes;
    for (; lanes > least_threads << log2; lanes /= 2, rounds *= Tuning::team_rounds_growth) {
      const bool stays_full = 10 * slots(lanes / 2) >= 9 * (2 * slots(lanes));
      if (!stays_full || request.league_size < rounds * slots(lanes / 2)) break;
    }
    return lanes;
  }

  SPOROS_NOINLINE void plan(Label label, const TeamRequest& request, GpuInstance<Gpu>& instance,
                            const KernelProperties& kernel, LaunchNeeds needs) {
    const GpuDevice<Gpu>& device = instance.device;
    const int team_size = choose_team_size(label, Gpu::name, request, sizes(request, device, kernel));
    work.league_size = static_cast<int>(request.league_size);
    work.lanes_log2 = lanes_log2(request, device.properties, kernel);
    work.level_0_bytes = static_cast<unsigned>(request.pool_size(0, team_size));
    work.level_1.bytes = static_cast<unsigned>(request.pool_size(1, team_size));
    shape.threads = request.league_size > 0 ? team_size << work.lanes_log2 : 1;
    shape.shared_bytes = work.level_0_bytes;

    Index blocks = min_of(request.league_size, device.max_blocks(shape.threads));
    const Index slots = device.resident_blocks(kernel, shape.threads, shape.shared_bytes);
    if (needs.reduces) blocks = max_of(min_of(blocks, slots * Tuning::team_reduce_blocks_per_slot), 1);
    if (work.level_1.bytes > 0) {
      const Index wished = needs.reduces ? slots : slots + slots / Tuning::spare_pools_divisor;
      const Index pools = min_of(min_of(blocks, wished), max_of(Tuning::level_1_scratch_bytes / work.level_1.bytes, 1));
      if (needs.reduces || !Gpu::blocks_may_wait) blocks = pools;
      lease_pools(label, instance, static_cast<unsigned>(pools), pools < blocks);
    }
    shape.blocks = static_cast<unsigned>(blocks);
  }

  void lease_pools(Label label, GpuInstance<Gpu>& instance, unsigned count, bool are_borrowed) {
    m_pools = instance.team_scratch.lease(label, count * with_guard(work.level_1.bytes));
    if (are_borrowed) m_flags = instance.team_scratch_flags.lease(label, count * sizeof(unsigned));
    work.level_1 = {m_pools.data, work.level_1.bytes, count, reinterpret_cast<unsigned*>(m_flags.data)};
  }

  typename StreamBuffer<Gpu>::Lease m_pools, m_flags;
};

}  // namespace Kokkos::Impl
