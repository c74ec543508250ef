// A scan with no barrier. Each thread totals a run of indices, those totals are scanned in the same way, and each
// thread goes through its run again from what came before it.
#pragma once

#include "backend.hpp"
#include "box_work.hpp"

namespace Kokkos::Impl {

template <class Work, class Body, class R>
struct ScanRuns {
  using T = typename R::value_type;

  Work work;
  Body body;
  R reduction;
  Index length;  // of a run
  T* runs;       // the first pass leaves their totals here, and the final one finds what comes before each
  T* total;      // or null
  bool is_final;

  Index count() const { return max_of(divide_up(work.size(), length), 1); }

  void operator()(Index run) const {
    const Index first = run * length;
    const Index end = first + min_of(length, work.size() - first);
    T value = run > 0 && is_final ? runs[run] : Impl::identity(reduction);
    for (Index position = first; position < end; ++position) work.visit(position, body, value, bool(is_final));
    if (!is_final) ::new (static_cast<void*>(runs + run)) T(value);
    if (is_final && end == work.size() && total != nullptr) ::new (static_cast<void*>(total)) T(value);
  }
};

/// The body that replaces each total with the join of those before it.
template <class R, class T = typename R::value_type>
struct ScanTotals {
  R reduction;
  T* totals;

  void operator()(Index run, T& running, bool is_final) const {
    const T own = totals[run];
    if (is_final) totals[run] = running;
    reduction.join(running, own);
  }
};

/// `total` is in the device's memory, or null.
template <class Directive, class Work, class Body, class R, class T = typename R::value_type>
void scan_in_runs(Label label, const DirectiveLock<Directive>& lock, const Work& work, const Body& body,
                  const R& reduction, T* total) {
  const Index most_runs = max_of(DirectiveTuning::most_working_bytes / Index(sizeof(T)), 1);
  const Index length = max_of(divide_up(work.size(), most_runs), DirectiveTuning::scan_run);
  const Index runs = max_of(divide_up(work.size(), length), 1);
  const LaunchMemory<Directive> memory(label, runs * sizeof(T));
  T* const totals = memory.template as<T>();

  auto kernel = borrowing_kernel<ScanRuns<Work, Body, R>>(work, body, reduction, length, totals, total, false);
  if (runs > 1) {
    launch_each(lock, kernel);
    const CollapsedBox<Index, Iterate::Left, 1> each_run(Box<1>{{0}, {runs}});
    scan_in_runs(label, lock, each_run, ScanTotals<R>{reduction, totals}, reduction, static_cast<T*>(nullptr));
  }
  kernel.is_final = true;
  launch_each(lock, kernel);
}

}  // namespace Kokkos::Impl
