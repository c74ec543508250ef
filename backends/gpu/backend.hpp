// The limits of a GPU back end, and its copies and fills.
#pragma once

#include "copy_kernel.hpp"
#include "graph.hpp"
#include "launch.hpp"
#include "team_plan.hpp"

namespace Kokkos::Impl {

template <class Gpu>
struct GpuBackend {
  using Space = typename Gpu::Space;
  using TeamMember = GpuTeamMember<Gpu>;
  using Graph = GpuGraph<Gpu>;

  static constexpr int max_tile_size = 1024;
  static int vector_length_max() { return default_properties().wave_width; }
  static int scratch_size_max(int level) {
    return static_cast<int>(level == 0 ? default_properties().shared_bytes_per_block - Tuning::collective_shared_bytes
                                       : Tuning::level_1_scratch_bytes);
  }

  template <Iterate Order, int N>
  static void recommend_tile(const Box<N>& box, Index* tile) {
    Index extents[N];
    Index threads[N];
    for (int k = 0; k < N; ++k) extents[k] = box.extent(by_speed<Order, N>(k));
    choose_tile(N, extents, Tuning::block_size, threads);
    for (int k = 0; k < N; ++k) tile[by_speed<Order, N>(k)] = threads[k];
  }

  SPOROS_NOINLINE static void copy_bytes(const Space& space, void* to, const void* from, std::size_t bytes) {
    if (bytes == 0) return;
    GpuInstance<Gpu>& instance = space.impl_instance();
    const bool may_stage = bytes >= Tuning::least_staged_bytes && instance.device.properties.wants_staging;
    if (!may_stage || !instance.shared.try_staged_copy(instance, to, from, bytes))
      Gpu::copy(instance.use(), to, from, bytes);
  }

  /// Follows a copy_bytes that touches ordinary host memory, whose freeing must then wait for it.
  static void note_host_copy(const Space& space, const void* data, std::size_t bytes) {
    space.impl_instance().note_host_copy(data, bytes);
  }

  /// Whether kernels can read and write the memory at `address`.
  static bool can_reach(const void* address) { return state().device_id >= 0 && Gpu::can_reach(address); }

  static void zero_bytes(const Space& space, void* to, std::size_t bytes) {
    if (bytes > 0) Gpu::zero(space.impl_instance().use(), to, bytes);
  }

  /// Elements of one type move as words, so that all such types share five kernels.
  template <class To, class From>
  static void copy_elements(const Space& space, const CopyPlan& plan, To* to, const From* from) {
    if constexpr (!std::is_same_v<To, From>) {
      launch_copy(space, plan, to, from);
    } else if constexpr (Gpu::can_launch) {
      launch_copy(space, plan.in_words(words_in<To>), reinterpret_cast<WordOf<To>*>(to),
                  reinterpret_cast<const WordOf<To>*>(from));
    } else {
      copy_without_kernel(space, plan.in_words(sizeof(To)), reinterpret_cast<char*>(to),
                          reinterpret_cast<const char*>(from));
    }
  }

  template <class T>
  static void copy_elements(const Space& space, const CopyPlan& plan, T* to, const Repeated<T>& from) {
    using Element = Bytes<sizeof(T), alignof(T)>;
    if constexpr (Gpu::can_launch) {
      launch_copy(space, plan, reinterpret_cast<Element*>(to), Repeated<Element>{copy_bits<Element>(from.value)});
    } else {
      fill_without_kernel(space, plan, reinterpret_cast<char*>(to), {&from.value, sizeof(T)});
    }
  }

  template <class T>
  static void fill_run(const Space& space, T* to, Index count, const T& value) {
    copy_elements(space, CopyPlan(count), to, Repeated<T>{value});
  }

 private:
  static const GpuProperties& default_properties() { return Space().impl_instance().device.properties; }

  template <class To, class Source>
  static void launch_copy(const Space& space, const CopyPlan& plan, To* to, const Source& from) {
    using Kernel = CopyKernel<Gpu, To>;
    using Bounds = LaunchBounds<Gpu::needs_launch_bounds ? Kernel::threads : 0>;
    GpuInstance<Gpu>& instance = space.impl_instance();
    Kernel kernel(plan, to);
    for (const Index tiles = kernel.tiling.count(); kernel.first_tile < tiles;) {
      const Index blocks = min_of(tiles - kernel.first_tile, instance.device.max_blocks(Kernel::threads));
      const LaunchShape shape{static_cast<unsigned>(blocks), Kernel::threads, kernel.shared_bytes()};
      Launcher<Gpu, Kernel, Source, Bounds>::launch("Kokkos::deep_copy", instance, shape, kernel, from);
      kernel.first_tile += blocks;
    }
  }

  /// For a file that a host compiler builds: the vendor's two-dimensional copy, once for each plane. `plan` is in
  /// bytes.
  static void copy_without_kernel(const Space& space, const CopyPlan& plan, char* to, const char* from) {
    const CopyPlan::Dimension* const dimensions = plan.dimensions;
    const bool rows_are_solid = dimensions[0].to_stride == 1 && dimensions[0].from_stride == 1;
    const Index width = rows_are_solid ? dimensions[0].extent : 1;
    const CopyPlan::Dimension& rows = dimensions[rows_are_solid ? 1 : 0];
    for (Index plane = 0; plane < plan.size / width / rows.extent; ++plane) {
      Index to_offset = 0;
      Index from_offset = 0;
      Index rest = plane;
      for (int r = rows_are_solid ? 2 : 1; r < plan.rank; rest /= dimensions[r++].extent) {
        to_offset += rest % dimensions[r].extent * dimensions[r].to_stride;
        from_offset += rest % dimensions[r].extent * dimensions[r].from_stride;
      }
      Gpu::copy_rows(space.impl_instance().use(), to + to_offset, max_of(rows.to_stride, width), from + from_offset,
                     max_of(rows.from_stride, width), width, rows.extent);
    }
  }

  static void fill_without_kernel(const Space& space, CopyPlan plan, char* to, Argument value) {
    std::string values;
    values.reserve(plan.size * value.bytes);
    for (Index i = 0; i < plan.size; ++i) values.append(static_cast<const char*>(value.data), value.bytes);
    for (Index r = 0, stride = 1; r < plan.rank; stride *= plan.dimensions[r++].extent)
      plan.dimensions[r].from_stride = stride;
    copy_without_kernel(space, plan.in_words(static_cast<Index>(value.bytes)), to, values.data());
    space.impl_wait();
  }
};

}  // namespace Kokkos::Impl
