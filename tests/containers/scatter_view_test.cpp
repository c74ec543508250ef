// ScatterView, with and without copies, against plain loops.
#include <Kokkos_ScatterView.hpp>

#include <algorithm>
#include <thread>

#include "support/test.hpp"

namespace {

namespace KE = Kokkos::Experimental;
using Kokkos::View;
using Counts = std::vector<int>;

template <class Space, class... Options>
using Scatter = KE::ScatterView<int*, typename Space::array_layout, Space, KE::ScatterSum, Options...>;

/// Enough for several blocks, and on a real GPU for all of its copies.
template <class Space>
constexpr int items = test::is_real_gpu<Space> ? 300'000 : 3000;

KOKKOS_FUNCTION int bin_of(int item, int bins) { return static_cast<int>(item * 2654435761U % 1000003 % bins); }

template <class Space>
Counts histogram(int bins, int times = 1, int start = 0) {
  Counts counts(bins, start);
  for (int i = 0; i < items<Space>; ++i) counts[bin_of(i, bins)] += times;
  return counts;
}

template <class Space, class ScatterType>
void count_into(const Space& space, const ScatterType& scatter, int bins) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(space, 0, items<Space>), KOKKOS_LAMBDA(int i) {
        auto access = scatter.access();
        access(bin_of(i, bins)) += 1;
      });
}

template <class Space, class ScatterType>
Counts contents(const ScatterType& scatter, int bins) {
  const View<int*, Space> out("out", bins);
  KE::contribute(out, scatter);
  return test::to_vector(out);
}

/// The loop that programs run, whichever way the ScatterView works.
template <class Space, class... Options>
void expect_histograms(int bins) {
  const View<int*, Space> counts("counts", bins);
  Kokkos::deep_copy(counts, 5);
  Scatter<Space, Options...> scatter(counts);
  for (int round = 1; round <= 2; ++round) {
    count_into(Space(), scatter, bins);
    KE::contribute(counts, scatter);
    EXPECT_EQ(test::to_vector(counts), histogram<Space>(bins, round, 5));
    scatter.reset_except(counts);
  }

  Kokkos::deep_copy(counts, 0);
  count_into(Space(), scatter, bins);
  scatter.reset();
  count_into(Space(), scatter, bins);
  EXPECT_EQ(contents<Space>(scatter, bins), histogram<Space>(bins));
  scatter.contribute_into(Space(), counts);
  EXPECT_EQ(test::to_vector(counts), histogram<Space>(bins));
}

/// Powers of two, whose sums and products are exact in any order.
KOKKOS_FUNCTION double term(int item) { return item % 97 == 0 ? -2.0 : item % 89 == 0 ? 0.5 : 1.0; }

template <class Space, class Op>
void expect_operation(double start, double (*combine)(double, double)) {
  constexpr int bins = 200;
  const View<double*, Space> target("target", bins);
  Kokkos::deep_copy(target, start);
  const auto scatter = KE::create_scatter_view(Op(), target);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, items<Space>),
      KOKKOS_LAMBDA(int i) { scatter.access()[bin_of(i, bins - 1)].update(term(i)); });
  KE::contribute(target, scatter);
  std::vector<double> expected(bins, start);
  for (int i = 0; i < items<Space>; ++i)
    expected[bin_of(i, bins - 1)] = combine(expected[bin_of(i, bins - 1)], term(i));
  EXPECT_EQ(test::to_vector(target), expected);
}

template <class Space, class... Options>
void expect_resizing() {
  Scatter<Space, Options...> scatter("tally", 10);
  count_into(Space(), scatter, 10);
  Counts expected = histogram<Space>(10);
  for (const int bins : {10, 14, 6}) {
    Kokkos::resize(scatter, bins);
    expected.resize(bins);
    EXPECT_EQ(contents<Space>(scatter, bins), expected);
  }
  scatter.resize(Kokkos::view_alloc(Space()), 8);
  expected.resize(8);
  EXPECT_EQ(contents<Space>(scatter, 8), expected);

  for (const int bins : {8, 0, 20}) {
    Kokkos::realloc(Kokkos::WithoutInitializing, scatter, bins);
    EXPECT_EQ(contents<Space>(scatter, bins), Counts(bins));
  }
  count_into(Space(), scatter, 20);
  const auto own = scatter.subview();
  KE::contribute(own, scatter);
  scatter.reset_except(own);
  EXPECT_EQ(own.label(), "tally");
  EXPECT_EQ(test::to_vector(own), histogram<Space>(20));
  EXPECT_EQ(contents<Space>(scatter, 20), histogram<Space>(20));
}

template <class Space, class Duplication, class Part>
void count_into_part(const Part& part) {
  const auto scatter = KE::create_scatter_view<KE::ScatterSum, Duplication>(part);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1200),
      KOKKOS_LAMBDA(int i) { scatter.access()(i % 3, i % 4) += 1 + i % 3 + 10 * (i % 4); });
  KE::contribute(part, scatter);
}

}  // namespace

SPACE_TEST(ScatterView, CountsAHistogram) {
  for (const int bins : {1, 1024, 100'000, 200'000}) expect_histograms<Space>(bins);  // 256, 256, 4 and no GPU copies
  expect_histograms<Space, KE::ScatterDuplicated>(37);
  expect_histograms<Space, KE::ScatterDuplicated>(200'000);
  expect_histograms<Space, KE::ScatterNonDuplicated>(37);
}

SPACE_TEST(ScatterView, HasEveryOperation) {
  expect_operation<Space, KE::ScatterSum>(3, [](double a, double b) { return a + b; });
  expect_operation<Space, KE::ScatterProd>(3, [](double a, double b) { return a * b; });
  expect_operation<Space, KE::ScatterMin>(0.75, [](double a, double b) { return std::min(a, b); });
  expect_operation<Space, KE::ScatterMax>(-1, [](double a, double b) { return std::max(a, b); });
}

SPACE_TEST(ScatterView, HasEveryOperator) {
  using Layout = typename Space::array_layout;
  const Scatter<Space> sums("sums", 4);
  const KE::ScatterView<double, Layout, Space, KE::ScatterProd> product("product");
  const KE::ScatterView<Kokkos::complex<double>[1], Layout, Space> wide("wide");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 600), KOKKOS_LAMBDA(int i) {
        auto plain = sums.access();
        auto atomic = sums.template access<KE::ScatterAtomic>();
        ++plain(0);
        atomic(0)++;
        --atomic(1);
        plain(1)--;
        plain(2) -= 3;
        if (i % 100 == 0) product.access()() *= 8;
        if (i % 200 == 1) product.access()() /= 2;
        wide.access()(0) += Kokkos::complex<double>(1, -2);
      });
  EXPECT_EQ(contents<Space>(sums, 4), (Counts{1200, -1200, -1800, 0}));
  KE::contribute(product.subview(), product);
  EXPECT_EQ(test::on_host(product.subview())(), 32768);
  KE::contribute(wide.subview(), wide);
  EXPECT_EQ(test::on_host(wide.subview())(0), Kokkos::complex<double>(600, -1200));
}

SPACE_TEST(ScatterView, NonDuplicatedWritesStraightToTheTarget) {
  const View<int*, Space> counts("counts", 9);
  auto scatter = KE::create_scatter_view(KE::ScatterSum(), KE::ScatterNonDuplicated(), KE::ScatterAtomic(), counts);
  count_into(Space(), scatter, 9);
  EXPECT_EQ(test::to_vector(counts), histogram<Space>(9));
  scatter.reset();
  EXPECT_EQ(test::to_vector(counts), Counts(9));
}

SPACE_TEST(ScatterView, ByDefaultOnlyAHostWithThreadsKeepsApartFromTheTarget) {
  const bool is_apart = !test::is_gpu<Space> && !std::is_same_v<Space, Kokkos::Serial>;
  const View<int*, Space> counts("counts", 9);
  Scatter<Space> scatter(Space(), counts);
  count_into(Space(), scatter, 9);
  KE::contribute(counts, scatter);
  KE::contribute(counts, scatter);
  EXPECT_EQ(test::to_vector(counts), histogram<Space>(9, is_apart ? 2 : 1));
  scatter.reset();
  EXPECT_EQ(test::to_vector(counts), histogram<Space>(9, is_apart ? 2 : 0));
}

SPACE_TEST(ScatterView, TargetMayHaveGaps) {
  const View<int***, Space> whole("whole", 5, 2, 6);
  count_into_part<Space, void>(Kokkos::subview(whole, std::pair(1, 4), 0, std::pair(2, 6)));
  count_into_part<Space, KE::ScatterDuplicated>(Kokkos::subview(whole, std::pair(1, 4), 1, std::pair(2, 6)));
  const auto host = test::on_host(whole);
  for (int n = 0; n < 60; ++n) {
    const int i = n % 5, j = n / 5 % 2, k = n / 10;
    EXPECT_EQ(host(i, j, k), i >= 1 && i < 4 && k >= 2 ? 100 * (i + 10 * (k - 2)) : 0);
  }
}

SPACE_TEST(ScatterView, Resizes) {
  expect_resizing<Space>();
  expect_resizing<Space, KE::ScatterDuplicated>();

  KE::ScatterView<int**, Kokkos::LayoutLeft, Space, KE::ScatterMin> least("least", 2, 3);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 600), KOKKOS_LAMBDA(int i) { least.access()(i % 2, i % 3).update(i + 1); });
  least.resize(3, 2);
  const View<int**, Kokkos::LayoutRight, Space> out("out", 3, 2);
  Kokkos::deep_copy(out, 99);
  KE::contribute(out, least);
  const auto host = test::on_host(out);
  EXPECT_EQ(Counts(host.data(), host.data() + 6), (Counts{1, 5, 4, 2, 99, 99}));
}

SPACE_TEST(ScatterView, ConversionsShareTheData) {
  Scatter<Space> scatter;
  EXPECT_FALSE(scatter.is_allocated());
  scatter.reset();
  EXPECT_EQ(contents<Space>(scatter, 3), Counts(3));

  const View<int[7], Space> counts("counts");
  const auto original = KE::create_scatter_view(counts);
  scatter = original;
  EXPECT_TRUE(scatter.is_allocated());
  count_into(Space(), scatter, 7);
  EXPECT_EQ(contents<Space>(original, 7), histogram<Space>(7));

  if constexpr (test::is_gpu<Space>) {  // under Kokkos these are one type
    const Scatter<Space, KE::ScatterNonDuplicated> direct = scatter;
    count_into(Space(), scatter, 7);
    count_into(Space(), direct, 7);
    EXPECT_EQ(contents<Space>(direct, 7), histogram<Space>(7, 3));
  }
}

SPACE_TEST(ScatterView, InstancesScatterAtOnce) {
  if (std::is_same_v<Space, Kokkos::Serial>) GTEST_SKIP() << "Serial's default has neither copies nor atomics";
  const View<int*, Space> counts("counts", 5);
  const Scatter<Space> scatter(counts);
  count_into(Space(), scatter, 5);  // on a host this claims every copy, so the others need spares
  for (int round = 1; round <= 2; ++round) {
    const auto instances = KE::partition_space(Space(), 1, 1);
    std::thread other([&] { count_into(instances[0], scatter, 5); });
    count_into(instances[1], scatter, 5);
    other.join();
    KE::contribute(counts, scatter);
    EXPECT_EQ(test::to_vector(counts), histogram<Space>(5, 2 * round + 1));
    scatter.reset_except(counts);
  }
}

TEST(ScatterView, AnyHostThreadMayScatter) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const Scatter<Host, KE::ScatterDuplicated> scatter("counts", 2);
  const auto count = [&] {
    for (int i = 0; i < 20000; ++i) scatter.access()(0) += 1;
  };
  std::thread first(count), second(count);
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 8), [&](int) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 5000), [&](int i) { scatter.access()(i % 2) += 1; });
  });
  first.join();
  second.join();
  EXPECT_EQ(contents<Host>(scatter, 2), (Counts{60000, 20000}));
}

TEST(ScatterView, HostThreadsMayShareAnAccessor) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const Scatter<Host, KE::ScatterDuplicated> scatter("counts", 1);
  const auto access = scatter.access();
  const int* theirs = nullptr;
  std::thread([&] { theirs = &access(0).reference(); }).join();
  EXPECT_NE(&access(0).reference(), theirs);
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, 100000), [=](int) { access(0) += 1; });
  EXPECT_EQ(contents<Host>(scatter, 1), Counts{100000});
}

TEST(ScatterView, ASpareCopyStartsAtTheIdentityAndIsReset) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const View<int*, Host> least = test::to_view<Host>(std::vector{9, 9});
  const auto scatter = KE::create_scatter_view<KE::ScatterMin, KE::ScatterDuplicated>(least);
  scatter.access()(0).update(1);
  scatter.reset();
  scatter.access()(0).update(4);
  KE::contribute(least, scatter);
  EXPECT_EQ(test::to_vector(least), (std::vector{4, 9}));

  const auto fresh = KE::create_scatter_view<KE::ScatterMin, KE::ScatterDuplicated>(least);
  fresh.access()(1).update(6);
  KE::contribute(least, fresh);
  EXPECT_EQ(test::to_vector(least), (std::vector{4, 6}));
}

SPACE_TEST(ScatterView, MisuseIsNamed) {
  Scatter<Space> scatter("tally", 4);
  count_into(Space(), scatter, 4);
  EXPECT_ERROR(KE::contribute(View<int*, Space>("short", 3), scatter), "\"tally\"", "(4)", "\"short\"", "(3)");
  EXPECT_ERROR(scatter.resize(-2), "\"tally\"", "(-2)");
  EXPECT_ERROR(scatter.realloc(-2), "\"tally\"", "(-2)");
  EXPECT_EQ(contents<Space>(scatter, 4), histogram<Space>(4));
}

namespace member_types {
template <class Layout, class Duplication>
using Scatter = Kokkos::Experimental::ScatterView<double* [3], Layout, Kokkos::DefaultExecutionSpace,
                                                  Kokkos::Experimental::ScatterSum, Duplication>;
using Left = Scatter<Kokkos::LayoutLeft, Kokkos::Experimental::ScatterDuplicated>;
using Right = Scatter<Kokkos::LayoutRight, Kokkos::Experimental::ScatterDuplicated>;
using Direct = Scatter<Kokkos::LayoutRight, Kokkos::Experimental::ScatterNonDuplicated>;
static_assert(std::is_same_v<Left::data_type_info::value_type, double***>);
static_assert(std::is_same_v<Right::internal_data_type, double** [3]> && Right::internal_view_type::rank() == 3);
static_assert(std::is_same_v<Direct::internal_view_type, Direct::original_view_type>);
}  // namespace member_types
