// The steps that put a list of entries into the order of a CSR matrix, on a device.
#pragma once

#include <Kokkos_Sort.hpp>
#include <sporos/linalg/csr_matrix.hpp>

namespace Kokkos::Impl::Linalg {

/// Builds the arrays of a `Matrix`, on the default instance of its execution space.
template <class Matrix>
struct CsrBuilder {
  using Space = typename Matrix::execution_space;
  using Ordinal = typename Matrix::ordinal_type;
  using Offset = typename Matrix::offset_type;
  template <class T>
  using Array = View<T*, typename Matrix::values_type::device_type>;

  const char* label;

  template <class T>
  Array<T> array(const char* part, Index count) const {
    return Array<T>(view_alloc(Space(), WithoutInitializing, std::string(label) + part), count);
  }

  /// 0, 1, 2 and so on.
  Array<Offset> positions(Index count) const {
    const auto numbers = array<Offset>(" positions", count);
    Kokkos::parallel_for(label, RangePolicy<Space>(0, count), KOKKOS_LAMBDA(Index k) { numbers(k) = Offset(k); });
    return numbers;
  }

  /// The elements of `from` at `places`.
  template <class T, class From>
  Array<T> gather(const char* part, const From& from, const Array<const Offset>& places) const {
    const auto to = array<T>(part, static_cast<Index>(places.size()));
    Kokkos::parallel_for(
        label, RangePolicy<Space>(0, places.size()), KOKKOS_LAMBDA(Index k) { to(k) = T(from(places(k))); });
    return to;
  }

  /// Sorts `places` by the keys at them, and returns those keys. Equal ones keep their order.
  template <class Keys>
  Array<Ordinal> sort_by(const Keys& keys, const Array<Offset>& places) const {
    const auto sorted = gather<Ordinal>(" keys", keys, places);
    Experimental::sort_by_key(Space(), sorted, places);
    return sorted;
  }

  /// The row offsets for entries in these rows, which ascend.
  Array<Offset> offsets(Index rows, const Array<Ordinal>& row_of_entry) const {
    const auto starts = array<Offset>(" row offsets", rows + 1);
    const auto entries = static_cast<Index>(row_of_entry.size());
    Kokkos::parallel_for(
        label, RangePolicy<Space>(0, rows + 1), KOKKOS_LAMBDA(Index row) {
          starts(row) = Offset(first_where(entries, [&](Index k) { return row_of_entry(k) >= row; }));
        });
    return starts;
  }
};

}  // namespace Kokkos::Impl::Linalg
