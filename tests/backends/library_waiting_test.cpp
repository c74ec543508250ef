// The containers, algorithms and linear algebra wait for no other stream when they are given an instance.
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <sporos/linalg.hpp>

#include "support/gate.hpp"

#if SPOROS_HAS_GPU
namespace library_waiting {

using Gpu = Kokkos::DefaultExecutionSpace;
using Kokkos::View;
using Kokkos::view_alloc;

/// The statements are given an instance `on`, and a `round` from 0 to 3.
#define EXPECT_NO_WAIT(...)                                                         \
  EXPECT_FALSE(test::waits_for_other_stream([&, calls = 0](const Gpu& on) mutable { \
    [[maybe_unused]] const int round = calls++;                                     \
    __VA_ARGS__;                                                                    \
  }))

struct Descending {
  KOKKOS_FUNCTION bool operator()(double a, double b) const { return a > b; }
};

TEST(GivenAnInstance, AlgorithmsWaitForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const View<double*> keys("keys", 5000);
  const Kokkos::Random_XorShift64_Pool<> pool(1);
  EXPECT_NO_WAIT(Kokkos::fill_random(on, keys, pool, 1.0));
  EXPECT_NO_WAIT(Kokkos::Random_XorShift64_Pool<>(on, 1));
  EXPECT_NO_WAIT(Kokkos::sort(on, keys));
  EXPECT_NO_WAIT(Kokkos::sort(on, keys, Descending()));
  using Bins = Kokkos::BinOp1D<View<double*>>;
  EXPECT_NO_WAIT(Kokkos::BinSort<View<double*>, Bins> sorter(on, keys, Bins(10, 0, 1));
                 sorter.create_permute_vector(on); sorter.sort(on, keys));
  EXPECT_NO_WAIT(Kokkos::Experimental::rotate(on, keys, 7));
}

TEST(GivenAnInstance, ContainersWaitForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  if (test::is_diagnosed()) GTEST_SKIP() << "the diagnosis runs all queued work before it compares a DualView's sides";
  Kokkos::DualView<double*> dual[4];
  Kokkos::DynRankView<double> any_rank[4];
  Kokkos::Experimental::ScatterView<double*> scatter[4];
  const auto renew = [&] {
    for (auto& each : dual) each = {"dual", 100};
    for (auto& each : any_rank) each = Kokkos::DynRankView<double>("any rank", 100);
    for (auto& each : scatter) each = Kokkos::Experimental::ScatterView<double*>("scatter", 100);
  };
  renew();
  EXPECT_NO_WAIT(dual[round].modify_host(); dual[round].sync_device(on));
  EXPECT_NO_WAIT(dual[round].resize(view_alloc(on), 200));
  EXPECT_NO_WAIT(Kokkos::resize(view_alloc(on), any_rank[round], 200));
  EXPECT_NO_WAIT(scatter[round].resize(view_alloc(on), 200));
  renew();
  EXPECT_NO_WAIT(dual[round].realloc(view_alloc(on), 200));
  EXPECT_NO_WAIT(dual[round].realloc(view_alloc(on), 200));  // now in place
  EXPECT_NO_WAIT(Kokkos::realloc(view_alloc(on), any_rank[round], 200));
  EXPECT_NO_WAIT(scatter[round].realloc(view_alloc(on), 200));

  const View<double*> target("target", 100);
  EXPECT_NO_WAIT(const Kokkos::Experimental::ScatterView<double*> temporary(on, target);
                 Kokkos::Experimental::contribute(on, target, temporary));
  EXPECT_NO_WAIT(Kokkos::DualView<double*>(view_alloc(on, "dual"), 100));
  EXPECT_NO_WAIT(Kokkos::UnorderedMap<int, int>(view_alloc(on), 100));
  EXPECT_NO_WAIT(Kokkos::Experimental::UniqueToken<Gpu>(10, on));
}

TEST(GivenAnInstance, ResizingADualViewKeepsWhatItIsStillCopying) {
  const Gpu on = test::new_instance();
  Kokkos::DualView<double*> dual("dual", 100);
  Kokkos::deep_copy(on, dual.view_device(), 7.0);
  dual.modify_device();
  dual.sync_host(on);
  dual.resize(view_alloc(on), 200);
  EXPECT_EQ(dual.view_host()(99), 7.0);
}

TEST(GivenAnInstance, LinearAlgebraWaitsForNoOtherStream) {
  SKIP_IF_QUEUES_TAKE_TURNS();
  const View<double**> wide("wide", 2, 100000);
  const View<double*> x("x", 100000), y("y", 2);
  EXPECT_NO_WAIT(sporos::linalg::gemv(on, 1.0, wide, x, 0.0, y));
  EXPECT_NO_WAIT(sporos::linalg::norm2(on, x));
}

}  // namespace library_waiting
#endif
