// Runs a function of one value inside a kernel, and brings its results back for the host to check.
#pragma once

#include <cmath>
#include <vector>

#include "test.hpp"

namespace test {

/// Collects one input's results.
template <class Out>
struct Row {
  template <class... Values>
  KOKKOS_FUNCTION void add(Values... more) {
    if (size + int(sizeof...(more)) > room) Kokkos::abort("This test gives more results than its row has room for.");
    ((values[size++] = static_cast<Out>(more)), ...);
  }

  Out* values;
  int room;
  int size = 0;
};

template <class Space, class Out, class In, class Body>
struct Tabulate {
  KOKKOS_FUNCTION void operator()(int i) const {
    Row<Out> row{&results(i * columns), columns};
    body(inputs(i), row);
    sizes(i) = row.size;
  }

  Kokkos::View<In*, Space> inputs;
  Kokkos::View<Out*, Space> results;
  Kokkos::View<int*, Space> sizes;
  int columns;
  Body body;
};

/// For each input, what `body(input, row)` put in its row, which has room for `columns` results.
template <class Space, class Out, class In, class Body>
std::vector<std::vector<Out>> tabulate(const std::vector<In>& inputs, const Body& body, int columns = 128) {
  const int count = static_cast<int>(inputs.size());
  const Kokkos::View<Out*, Space> results("results", count * columns);
  const Kokkos::View<int*, Space> sizes("sizes", count);
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, count),
                       Tabulate<Space, Out, In, Body>{to_view<Space>(inputs), results, sizes, columns, body});
  const std::vector<Out> flat = to_vector(results);
  std::vector<std::vector<Out>> rows;
  for (const int size : to_vector(sizes)) {
    const Out* first = flat.data() + rows.size() * columns;
    rows.emplace_back(first, first + size);
  }
  return rows;
}

/// Whether two numbers differ by at most `tolerance` of the expected one. Infinities and NaNs must match.
inline testing::AssertionResult close(double found, double expected, double tolerance) {
  const bool same = found == expected || (std::isnan(found) && std::isnan(expected));
  if (same || (std::isfinite(expected) && std::fabs(found - expected) <= tolerance * std::fabs(expected))) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << found << " should be " << expected;
}

inline testing::AssertionResult all_close(const std::vector<double>& found, const std::vector<double>& expected,
                                          double tolerance = 0) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "there are " << found.size() << " results";
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (auto result = close(found[i], expected[i], tolerance); !result) return result << " in column " << i;
  }
  return testing::AssertionSuccess();
}

/// Numbers of any types as doubles.
template <class... Values>
std::vector<double> doubles(Values... values) {
  return {static_cast<double>(values)...};
}

}  // namespace test
