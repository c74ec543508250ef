// Collects the first few reports that the threads of a kernel make, and counts the rest.
#pragma once

#include <sporos/copy/mirror.hpp>
#include <sporos/copy/resize.hpp>
#include <sporos/numeric/atomic.hpp>

#include <climits>
#include <vector>

namespace Kokkos::Experimental {

/// A handle to a fixed number of places for reports. Copies share them. The host waits for all kernels before it reads.
template <class ReportType, class DeviceType = typename DefaultExecutionSpace::device_type>
class ErrorReporter {
 public:
  using report_type = ReportType;
  using device_type = DeviceType;
  using execution_space = typename DeviceType::execution_space;

  ErrorReporter(const std::string& label, int size)
      : m_reporters(label, checked(label, size)),
        m_reports(label + " - reports", size),
        m_attempts(label + " - count") {}
  ErrorReporter(int size) : ErrorReporter("ErrorReporter", size) {}

  KOKKOS_FUNCTION int capacity() const { return m_reports.extent_int(0); }

  /// Stores a report, if there is room.
  KOKKOS_FUNCTION bool add_report(int reporter_id, report_type report) const {
    const std::uint64_t place = Kokkos::atomic_fetch_inc(m_attempts.data());
    if (place >= m_reports.size()) return false;
    m_reporters(place) = reporter_id;
    m_reports(place) = report;
    return true;
  }

  /// The calls of add_report, or INT_MAX if there were more.
  KOKKOS_FUNCTION int num_report_attempts() const {
#if !SPOROS_DEVICE_PASS
    if (!Kokkos::Impl::on_gpu()) return capped(attempts_from_host());
#endif
    return capped(Kokkos::atomic_load(m_attempts.data()));
  }
  KOKKOS_FUNCTION int num_reports() const { return Kokkos::Impl::min_of(num_report_attempts(), capacity()); }
  KOKKOS_FUNCTION bool full() const { return num_report_attempts() >= capacity(); }

  /// The ids of the reporters, and their reports in the same order.
  std::pair<std::vector<int>, std::vector<report_type>> get_reports() const {
    const int count = num_reports();
    return {first(m_reporters, count), first(m_reports, count)};
  }

  void clear() const { set_attempts(m_attempts, 0); }

  /// Moves this handle to `size` new places, with the stored reports that fit. Only those then count as attempts.
  void resize(std::size_t size) {
    ErrorReporter resized = *this;
    Kokkos::resize(resized.m_reporters, checked(m_reporters.label(), size));
    if (resized.m_reporters == m_reporters) return;
    Kokkos::resize(resized.m_reports, size);
    resized.m_attempts = Counter(m_attempts.label());
    set_attempts(resized.m_attempts, Kokkos::Impl::min_of(num_reports(), resized.capacity()));
    *this = std::move(resized);
  }

  // The spellings of Kokkos 4.
  int getCapacity() const { return capacity(); }
  int getNumReports() const { return num_reports(); }
  int getNumReportAttempts() const { return num_report_attempts(); }
  void getReports(std::vector<int>& reporters, std::vector<report_type>& reports) const {
    auto both = get_reports();
    reporters = std::move(both.first);
    reports = std::move(both.second);
  }
  template <class... A, class... B>
  void getReports(View<int*, A...>& reporters, View<report_type*, B...>& reports) const {
    const int count = num_reports();
    reporters = View<int*, A...>(m_reporters.label(), count);
    reports = View<report_type*, B...>(m_reports.label(), count);
    Kokkos::deep_copy(reporters, View<const int*, DeviceType>(m_reporters.data(), count));
    Kokkos::deep_copy(reports, View<const report_type*, DeviceType>(m_reports.data(), count));
  }

 private:
  using Counter = View<std::uint64_t, DeviceType>;

  template <class Size>
  static int checked(const std::string& label, Size size) {
    if (Kokkos::Impl::fits_in<int>(size) && static_cast<int>(size) >= 0) return static_cast<int>(size);
    Kokkos::Impl::fail({"ErrorReporter ", Kokkos::Impl::Label(label), " cannot hold ", size,
                        " reports. Give it a size from 0 to ", INT_MAX, "."});
  }

  KOKKOS_FUNCTION static int capped(std::uint64_t count) {
    return static_cast<int>(Kokkos::Impl::min_of(count, INT_MAX));
  }

  /// Waits if a GPU may still be writing. It asks the memory space, because pinned memory has a host execution space.
  std::uint64_t attempts_from_host() const {
    using Memory = typename DeviceType::memory_space;
    if constexpr (Kokkos::Impl::host_can_reach<Memory>) {
      const bool waits = Kokkos::Impl::device_can_reach<Memory> && !Kokkos::Impl::this_thread.in_host_kernel;
      if (!waits) return Kokkos::atomic_load(m_attempts.data());
    }
    std::uint64_t count = 0;
    Kokkos::deep_copy(count, m_attempts);
    return count;
  }

  static void set_attempts(const Counter& counter, std::uint64_t count) {
    Kokkos::deep_copy(counter, View<const std::uint64_t, HostSpace>(&count));
  }

  template <class T>
  static std::vector<T> first(const View<T*, DeviceType>& view, int count) {
    const auto host = create_mirror_view_and_copy(HostSpace(), View<T*, DeviceType>(view.data(), count));
    return {host.data(), host.data() + count};
  }

  View<int*, DeviceType> m_reporters;
  View<report_type*, DeviceType> m_reports;
  Counter m_attempts;  // wide, so that it never wraps round to a place that is taken
};

}  // namespace Kokkos::Experimental
