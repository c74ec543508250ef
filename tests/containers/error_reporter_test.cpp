// ErrorReporter keeps as many reports as fit, each whole, and counts all.
#include <Kokkos_ErrorReporter.hpp>

#include <set>

#include "support/test.hpp"

namespace {

struct Report {
  int cell;
  double value;
};

template <class Space>
using Reporter = Kokkos::Experimental::ErrorReporter<Report, Space>;

/// Reports the cells from `first` up to `last`, and returns how many were stored.
template <class Space>
int report(const Reporter<Space>& errors, int first, int last) {
  int stored = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(first, last),
      KOKKOS_LAMBDA(int i, int& sum) {
        if (errors.add_report(i, {-i, 0.5 * i})) {
          ++sum;
        } else if (!errors.full()) {
          sum += 1'000'000;
        }
      },
      stored);
  return stored;
}

template <class Space>
void expect_reports(const Reporter<Space>& errors, int count, int attempts) {
  EXPECT_EQ(errors.num_reports(), count);
  EXPECT_EQ(errors.num_report_attempts(), attempts);
  EXPECT_EQ(errors.full(), attempts >= errors.capacity());
  const auto [ids, reports] = errors.get_reports();
  ASSERT_EQ(static_cast<int>(reports.size()), count);
  EXPECT_EQ(std::set<int>(ids.begin(), ids.end()).size(), reports.size());
  for (int i = 0; i < count; ++i) EXPECT_TRUE(reports[i].cell == -ids[i] && reports[i].value == 0.5 * ids[i]);
}

SPACE_TEST(ErrorReporter, KeepsWhatFitsAndCountsTheRest) {
  Reporter<Space> errors("errors", 10);
  expect_reports(errors, 0, 0);
  EXPECT_EQ(report(errors, 1, 5), 4);
  expect_reports(errors, 4, 4);
  EXPECT_EQ(report(errors, 5, 5001), 6);
  expect_reports(errors, 10, 5000);

  errors.resize(30);
  expect_reports(errors, 10, 10);
  EXPECT_EQ(report(errors, 6000, 6005), 5);
  errors.resize(12);
  expect_reports(errors, 12, 12);
  EXPECT_ERROR(errors.resize(std::size_t(1) << 40), "\"errors\"", "1099511627776");
  EXPECT_ERROR(Reporter<Space>(-3), "-3 reports");
  errors.clear();
  expect_reports(errors, 0, 0);
}

#if defined(KOKKOS_HAS_SHARED_SPACE)
/// Pinned memory belongs to a host space, but a GPU's kernels write to it too.
SPACE_TEST(ErrorReporter, InPinnedMemoryWaitsForKernels) {
  const Reporter<Kokkos::SharedHostPinnedSpace> errors(9);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 5), KOKKOS_LAMBDA(int i) { errors.add_report(i, {-i, 0.5 * i}); });
  expect_reports(errors, 5, 5);
}
#endif

SPACE_TEST(ErrorReporter, HasItsOldSpellings) {
  const Reporter<Space> errors(3);
  report(errors, 8, 9);
  EXPECT_TRUE(errors.getCapacity() == 3 && errors.getNumReports() == 1 && errors.getNumReportAttempts() == 1);
  std::vector<int> ids;
  std::vector<Report> reports;
  errors.getReports(ids, reports);
  EXPECT_EQ(ids, std::vector<int>{8});
  typename Kokkos::View<int*, Space>::HostMirror id_view;
  typename Kokkos::View<Report*, Space>::HostMirror report_view;
  errors.getReports(id_view, report_view);
  EXPECT_EQ(test::to_vector(id_view), ids);
  EXPECT_EQ(report_view(0).value, 4.0);
}

}  // namespace
