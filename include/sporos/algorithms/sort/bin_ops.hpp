// BinOp1D and BinOp3D, which tell BinSort the bin of a key.
#pragma once

#include <sporos/algorithms/sort/order.hpp>
#include <sporos/base/error.hpp>

#include <climits>

namespace Kokkos {

namespace Impl::Sorting {

/// Cuts [min, max] into equal steps. A greater key never has a lower step, even outside that range.
template <class Key>
class Steps {
 public:
  Steps() = default;
  Steps(int count, Key min, Key max)
      : m_min(min), m_width(distance(min, max)), m_count(count), m_is_reversed(max < min) {}

  /// Makes a step of each integer, if there are steps enough.
  void match_integers() {
    if (std::is_integral_v<Key> && m_width < m_count) m_width = m_count;
  }

  KOKKOS_FUNCTION int count() const { return m_count; }
  KOKKOS_FUNCTION bool is_reversed() const { return m_is_reversed; }

  /// 0 for `min` and below, and `count()` for `max` and above.
  KOKKOS_FUNCTION int operator()(Key key) const {
    if (!Ascending()(m_min, key)) return 0;
    // Multiplying first is exact for integers on the edge of a step.
    const double offset = distance(m_min, key);
    const double step = offset < m_width ? offset * m_count / m_width : m_count;
    return step < m_count ? static_cast<int>(step) : m_count;
  }

 private:
  /// For `from <= to`. Integers are subtracted before they are rounded, so large ones that lie close stay apart.
  KOKKOS_FUNCTION static double distance(Key from, Key to) {
    if constexpr (std::is_integral_v<Key>) {
      return static_cast<double>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from));
    } else {
      return static_cast<double>(to) - static_cast<double>(from);
    }
  }

  Key m_min{};
  double m_width = 0;
  int m_count = 0;
  bool m_is_reversed = false;
};

}  // namespace Impl::Sorting

/// Bins of equal width for the keys of a rank-1 View. Keys outside [min, max] go to the first or the last bin.
template <class KeyViewType>
class BinOp1D {
  using Key = typename KeyViewType::non_const_value_type;

 public:
  BinOp1D() = default;

  /// `bins` bins for [min, max), and one more for `max`.
  BinOp1D(int bins, Key min, Key max) : m_steps(bins, min, max) {
    if (bins < 0 || bins == INT_MAX) Impl::fail({"BinOp1D was given ", bins, " bins. Give it 0 to ", INT_MAX - 1, "."});
    m_steps.match_integers();
  }

  KOKKOS_FUNCTION int max_bins() const { return m_steps.count() + 1; }

  /// -1 if `min` is above `max`. That is no error until there is a key: it is what MinMax gives for none.
  template <class ViewType>
  KOKKOS_FUNCTION int bin(const ViewType& keys, Impl::Index i) const {
    return m_steps.is_reversed() ? -1 : m_steps(keys(i));
  }

  /// Whether key `i` comes before key `j` within a bin.
  template <class ViewType>
  KOKKOS_FUNCTION bool operator()(const ViewType& keys, Impl::Index i, Impl::Index j) const {
    return Impl::Sorting::Ascending().operator()<Key>(keys(i), keys(j));
  }

 private:
  Impl::Sorting::Steps<Key> m_steps;
};

/// A grid of bins for the points `keys(i, 0..2)`, numbered with the last coordinate fastest. Points outside the box go
/// to the nearest bin.
template <class KeyViewType>
class BinOp3D {
  using Key = typename KeyViewType::non_const_value_type;

 public:
  BinOp3D() = default;

  BinOp3D(const int bins[], const Key min[], const Key max[]) {
    Impl::Index total = 1;
    for (int axis = 0; axis < 3; ++axis) {
      m_axes[axis] = {bins[axis], min[axis], max[axis]};
      total *= bins[axis];
      if (bins[axis] >= 1 && total <= INT_MAX) continue;
      Impl::fail({"BinOp3D was given ", bins[0], " x ", bins[1], " x ", bins[2],
                  " bins. Give it at least 1 along each axis, and at most ", INT_MAX, " in all."});
    }
  }

  KOKKOS_FUNCTION int max_bins() const { return m_axes[0].count() * m_axes[1].count() * m_axes[2].count(); }

  /// -1 if a `min` is above its `max`.
  template <class ViewType>
  KOKKOS_FUNCTION int bin(const ViewType& keys, Impl::Index i) const {
    int number = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const auto& steps = m_axes[axis];
      if (steps.is_reversed()) return -1;
      number = number * steps.count() + Impl::min_of(steps(keys(i, axis)), steps.count() - 1);
    }
    return number;
  }

  /// Whether point `i` comes before point `j` within a bin: by the first coordinate in which they differ.
  template <class ViewType>
  KOKKOS_FUNCTION bool operator()(const ViewType& keys, Impl::Index i, Impl::Index j) const {
    const Impl::Sorting::Ascending before;
    for (int axis = 0; axis < 3; ++axis) {
      const Key a = keys(i, axis);
      const Key b = keys(j, axis);
      if (before(a, b) || before(b, a)) return before(a, b);
    }
    return false;
  }

 private:
  Impl::Sorting::Steps<Key> m_axes[3];
};

}  // namespace Kokkos
