// Which side of a DualView is ahead of the other.
#pragma once

#include <sporos/copy/deep_copy.hpp>

namespace Kokkos::Impl {

/// One of the two Views of a DualView. The values are those that get_device_side returns.
enum class Side { none = -1, host = 0, device = 1 };

/// The side that a space stands for, in a DualView with these `Traits`.
template <class Traits, class Space>
KOKKOS_FUNCTION constexpr Side side_of() {
  static_assert(is_space_v<Space>, "A DualView's side is named by an execution space, a memory space or a Device.");
  using Execution = typename Space::execution_space;
  if (has_separate_memory<Execution>)
    return can_access<Execution, typename Traits::memory_space> ? Side::device : Side::none;
  return has_separate_memory<typename Traits::execution_space> ? Side::host : Side::device;
}

/// One mark for each side, in host memory, shared by the copies and subviews of a DualView. Until there is data to
/// mark, it is unallocated.
class DualMarks : public View<unsigned[2], LayoutLeft, HostSpace> {
 public:
  static DualMarks create() {
    DualMarks marks;
    static_cast<View&>(marks) = View(view_alloc("DualView::modified_flags", WithoutInitializing));
    marks.clear();
    return marks;
  }

  /// The marks for a resized copy of the data. If neither side was ahead, Kokkos resizes on the device and marks that
  /// as ahead: see DualView.ResizeKeepsValuesAndMarks. Here both sides keep their elements, so the device's mark is
  /// only `presumed`, and a later mark on the host replaces it without an error.
  DualMarks after_resize() const {
    DualMarks marks = create();
    const bool host_is_ahead = is_ahead(Side::host);
    const bool device_is_ahead = is_ahead(Side::device);
    if (host_is_ahead) marks.of(Side::host) = of(Side::host);
    if (device_is_ahead) marks.of(Side::device) = of(Side::device);
    if (!host_is_ahead && !device_is_ahead) marks.of(Side::device) = presumed;
    return marks;
  }

  unsigned& of(Side side) const { return (*this)(static_cast<int>(side)); }
  bool is_ahead(Side side) const {
    if (!is_allocated()) return false;
    return of(side) == presumed ? of(other(side)) == unmarked : of(side) != unmarked;
  }

  void clear() const {
    if (is_allocated()) of(Side::host) = of(Side::device) = unmarked;
  }

  void mark(Side side) const {
    if (of(other(side)) == presumed) clear();
    of(side) = modified;
  }

  /// Fails while each side holds changes that a copy from the other would overwrite.
  void require_one_ahead(Label label, const char* call) const {
    if (!is_ahead(Side::host) || !is_ahead(Side::device)) return;
    fail({call, " found DualView ", label, " modified on both the host and the device. Neither was overwritten. ",
          "Sync a side before modifying it, or call clear_sync_state() and mark the side to keep."});
  }

  static constexpr Side other(Side side) { return side == Side::host ? Side::device : Side::host; }

 private:
  /// Code for Kokkos 2 sets a side's mark to the other's plus 1, so `presumed + 1` must not wrap round to `unmarked`:
  /// see DualView.AfterAResizeTheHostMayBeMarkedByAssignment.
  static constexpr unsigned unmarked = 0, modified = 1, presumed = 1U << 30;
};

}  // namespace Kokkos::Impl
