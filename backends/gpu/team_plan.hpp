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

  SPOROS_SHARED static TeamSizes sizes(const TeamRequest& request, const GpuDevice<Gpu>& device,
                                       const KernelProperties& kernel) {
    const GpuProperties& gpu = device.properties;
    const int log2 = lanes_log2(request, gpu);
    const Index room = gpu.shared_bytes_per_block - kernel.static_shared_bytes;
    int most = kernel.max_threads >> log2;
    while (most > 0 &&
           (request.pool_size(0, most) > room || request.pool_size(1, most) > 2 * Tuning::level_1_scratch_bytes))
      --most;

    int lanes = Tuning::team_lanes;
    while (lanes < Tuning::small_league_team_lanes &&
           request.league_size * lanes < gpu.multiprocessors * Index(Tuning::team_lanes))
      lanes *= 2;
    int recommended = greater(lanes >> log2, 1);
    while (recommended > 1 && recommended > most) recommended /= 2;
    return {most, lesser(recommended, most)};
  }

  Work work;
  LaunchShape shape;

 private:
  /// The vector length is advice. It becomes a power of two that fits in a wave.
  static int lanes_log2(const TeamRequest& request, const GpuProperties& gpu) {
    int log2 = 0;
    while (2 << log2 <= lesser(request.vector_length.value, gpu.wave_width)) ++log2;
    return log2;
  }

  SPOROS_SHARED void plan(Label label, const TeamRequest& request, GpuInstance<Gpu>& instance,
                          const KernelProperties& kernel, LaunchNeeds needs) {
    const GpuDevice<Gpu>& device = instance.device;
    const int team_size = choose_team_size(label, Gpu::name, request, sizes(request, device, kernel));
    work.league_size = static_cast<int>(request.league_size);
    work.lanes_log2 = lanes_log2(request, device.properties);
    work.level_0_bytes = static_cast<unsigned>(request.pool_size(0, team_size));
    work.level_1_bytes = static_cast<unsigned>(request.pool_size(1, team_size));
    shape.threads = request.league_size > 0 ? team_size << work.lanes_log2 : 1;
    shape.shared_bytes = work.level_0_bytes;

    Index blocks = lesser(request.league_size, device.max_blocks(shape.threads));
    const Index slots = device.resident_blocks(kernel, shape.threads, shape.shared_bytes);
    if (needs.reduces) blocks = greater(lesser(blocks, slots * Tuning::team_reduce_blocks_per_slot), 1);
    if (work.level_1_bytes > 0) {
      blocks = lesser(blocks, lesser(slots, greater(Tuning::level_1_scratch_bytes / work.level_1_bytes, 1)));
      m_level_1 = instance.team_scratch.lease(label, static_cast<std::size_t>(blocks) * with_guard(work.level_1_bytes));
      work.level_1 = m_level_1.data;
    }
    shape.blocks = static_cast<unsigned>(blocks);
  }

  typename StreamBuffer<Gpu>::Lease m_level_1;
};

}  // namespace Kokkos::Impl
