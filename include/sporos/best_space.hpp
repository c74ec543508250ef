// Runs work on the CPU or on the GPU, whichever is faster for that much of it.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/best_space/cost_model.hpp>

namespace Kokkos::Impl {

// Lambdas, as most users' kernels are: under nvcc, that makes a light loop several times slower on the host. They are
// in static functions because nvcc's lambdas crash if the linker merges two files' copies.

template <class Space>
static void sample_axpy(const View<double*, Space>& x, const View<double*, Space>& y) {
  const auto body = KOKKOS_LAMBDA(int i) { y(i) += 0.5 * x(i); };
  Kokkos::parallel_for("sporos::Work::loop", RangePolicy<Space>(0, x.size()), body);
}

template <class Space>
static void sample_dot(const View<double*, Space>& x, const View<double*, Space>& y, double& result) {
  const auto body = KOKKOS_LAMBDA(int i, double& sum) { sum += x(i) * y(i); };
  Kokkos::parallel_reduce("sporos::Work::reduction", RangePolicy<Space>(0, x.size()), body, result);
}

// The built-in kinds of work are measured on these. A call of each moves `bytes`.

template <class Space>
struct SampleLoop {
  explicit SampleLoop(Index bytes) : x("sporos::Work x", bytes / 24), y("sporos::Work y", bytes / 24) {}
  void run() const { Impl::sample_axpy(x, y); }

  View<double*, Space> x, y;
};

template <class Space>
struct SampleReduction {
  explicit SampleReduction(Index bytes) : x("sporos::Work x", bytes / 16), y("sporos::Work y", bytes / 16) {}
  void run() { Impl::sample_dot(x, y, result); }

  View<double*, Space> x, y;
  double result = 0;
};

template <class Space>
struct SampleTransfer {
  explicit SampleTransfer(Index bytes) : from("sporos::Work x", bytes / 8), to(create_mirror_view(Space(), from)) {}
  void run() const {
    if constexpr (has_separate_memory<Space>) Kokkos::deep_copy(to, from);
  }

  View<double*, HostSpace> from;
  View<double*, Space> to;
};

/// The model is measured when a choice first depends on it.
template <template <class> class Sample>
sporos::Work work_like(double bytes) {
  checked_amount("size", bytes);
  if constexpr (SPOROS_HAS_GPU) {
    if (space_choice() != SpaceChoice::faster) return {};
    static const sporos::CostModel model(1 << 12, 1 << 28, [](auto space, Index size) {
      return [sample = Sample<decltype(space)>(size)]() mutable { sample.run(); };
    });
    return model(bytes);
  } else {
    return {};
  }
}

}  // namespace Kokkos::Impl

namespace sporos {

inline Work Work::loop(double bytes) { return Kokkos::Impl::work_like<Kokkos::Impl::SampleLoop>(bytes); }
inline Work Work::reduction(double bytes) { return Kokkos::Impl::work_like<Kokkos::Impl::SampleReduction>(bytes); }
inline Work Work::transfer(double bytes) { return Kokkos::Impl::work_like<Kokkos::Impl::SampleTransfer>(bytes); }

/// Whether with_best_space gives `work` to the GPU. The same Work gets the same answer for as long as the process runs.
inline bool prefers_gpu(const Work& work) {
  using Kokkos::Impl::SpaceChoice;
  const SpaceChoice choice = Kokkos::Impl::space_choice();
  return choice == SpaceChoice::faster ? work.gpu_seconds() < work.cpu_seconds() : choice == SpaceChoice::gpu;
}

/// Calls `action` with a DefaultHostExecutionSpace or a DefaultExecutionSpace, whichever would finish `work` first,
/// waits for that space, and returns what `action` did. SPOROS_BEST_SPACE=cpu or gpu overrides the choice.
template <class Action>
auto with_best_space(const Work& work, Action&& action) {
  using Result = decltype(action(Kokkos::DefaultHostExecutionSpace()));
  static_assert(std::is_same_v<Result, decltype(action(Kokkos::DefaultExecutionSpace()))>,
                "The callable of with_best_space must return the same type for both spaces, such as a number or a "
                "View in HostSpace.");
  const auto run_on = [&](auto space) {
    if constexpr (std::is_void_v<Result>) {
      action(decltype(space)());
      space.fence("sporos::with_best_space");
    } else {
      auto result = action(decltype(space)());
      space.fence("sporos::with_best_space");
      return result;
    }
  };
  return prefers_gpu(work) ? run_on(Kokkos::DefaultExecutionSpace()) : run_on(Kokkos::DefaultHostExecutionSpace());
}

}  // namespace sporos
