// Seeded operands for the linear algebra tests. Values are small integers, so every order of summing is exact.
#pragma once

#include <sporos/linalg/csr_matrix.hpp>

#include "support/test.hpp"

namespace test {

using Z = Kokkos::complex<double>;

struct Dice {
  int roll(int sides) {
    state = state * 1664525 + 1013904223;
    return static_cast<int>((state >> 8) % sides);
  }

  template <class T>
  std::vector<T> values(std::size_t count) {
    std::vector<T> rolled(count);
    for (T& value : rolled) {
      value = T(roll(9) - 4);
      if constexpr (std::is_same_v<T, Z>) value.imag(roll(9) - 4);
    }
    return rolled;
  }

  unsigned state = 1;
};

enum class Order { left, right, gaps };

/// One type of View that stands for every layout, with a copy on the host. Its gaps hold values too.
template <class Space, class Data>
struct Tensor {
  using View = Kokkos::View<Data, Kokkos::LayoutStride, Space>;
  using T = typename View::value_type;

  Tensor(Dice& dice, Order order, const std::vector<int>& extents) {
    Kokkos::LayoutStride layout;
    std::size_t span = order == Order::gaps ? 2 : 1;
    for (std::size_t k = 0; k < extents.size(); ++k) {
      const std::size_t r = order == Order::right ? extents.size() - 1 - k : k;
      layout.dimension[r] = extents[r];
      layout.stride[r] = span;
      span *= extents[r] + (order == Order::gaps ? 1 : 0);
    }
    values = dice.values<T>(span);
    storage = to_view<Space>(values);
    view = View(storage.impl_handle(), storage.data(), View(storage.data(), layout).impl_mapping());
    host = decltype(host)(values.data(), layout);
  }
  Tensor(const Tensor&) = delete;
  Tensor& operator=(const Tensor&) = delete;

  void upload() const {
    Kokkos::deep_copy(storage, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  }
  void download() { Kokkos::deep_copy(Kokkos::View<T*, Kokkos::HostSpace>(values.data(), values.size()), storage); }
  bool matches_host() const { return to_vector(storage) == values; }

  std::vector<T> values;
  Kokkos::View<T*, Space> storage;
  View view;
  Kokkos::View<Data, Kokkos::LayoutStride, Kokkos::HostSpace> host;
};

template <class Scalar, class Offset = int>
struct HostMatrix {
  int rows = 0;
  int columns = 0;
  std::vector<Offset> offsets;
  std::vector<int> indices;
  std::vector<Scalar> values;

  template <class Space>
  sporos::linalg::CsrMatrix<Scalar, Space, int, Offset> on() const {
    return {rows, columns, to_view<Space>(offsets), to_view<Space>(indices), to_view<Space>(values)};
  }

  /// Calls `visit(row, column, value)` for each entry.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int row = 0; row < rows; ++row) {
      for (Offset k = offsets[row]; k < offsets[row + 1]; ++k) visit(row, indices[k], values[k]);
    }
  }

  std::vector<Scalar> times(const std::vector<Scalar>& x) const {
    std::vector<Scalar> y(rows);
    for_each([&](int row, int column, Scalar value) { y[row] += value * x[column]; });
    return y;
  }
};

/// Rows have `length(row)` entries, in any order and with repeats.
template <class Scalar = double, class Length>
HostMatrix<Scalar> random_matrix(Dice& dice, int rows, int columns, const Length& length) {
  HostMatrix<Scalar> matrix{rows, columns, {0}, {}, {}};
  for (int row = 0; row < rows; ++row) {
    for (int left = length(row); left > 0; --left) matrix.indices.push_back(dice.roll(columns));
    matrix.offsets.push_back(static_cast<int>(matrix.indices.size()));
  }
  matrix.values = dice.values<Scalar>(matrix.indices.size());
  return matrix;
}

}  // namespace test
