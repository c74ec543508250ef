// The steps that put a list of entries into the order of a CSR matrix, on a device.
#pragma once

#include <Kokkos_Sort.hpp>
#include <sporos/linalg/csr_matrix.hpp>

namespace Kokkos::Impl::Linalg {

/// The kernel that sets `to(k)` to `source(k)`.
template <class To, class Source>
struct Tabulate {
  To to;
  Source source;

  KOKKOS_FUNCTION void operator()(Index k) const { to(k) = ScalarOf<To>(source(k)); }
};

struct Position {
  KOKKOS_FUNCTION Index operator()(Index k) const { return k; }
};

template <class From, class Places>
struct Gathered {
  From from;
  Places places;

  KOKKOS_FUNCTION auto operator()(Index k) const { return from(places(k)); }
};

template <class Rows>
struct StartOfRow {
  Rows row_of_entry;

  KOKKOS_FUNCTION Index operator()(Index row) const {
    return first_where(static_cast<Index>(row_of_entry.size()), [&](Index k) { return row_of_entry(k) >= row; });
  }
};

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

  /// `source(0)`, `source(1)` and so on.
  template <class T, class Source>
  Array<T> tabulate(const char* part, Index count, const Source& source) const {
    const auto to = array<T>(part, count);
    Kokkos::parallel_for(label, RangePolicy<Space>(0, count), Tabulate<Array<T>, Source>{to, source});
    return to;
  }

  Array<Offset> positions(Index count) const { return tabulate<Offset>(" positions", count, Position()); }

  /// The elements of `from` at `places`.
  template <class T, class From>
  Array<T> gather(const char* part, const From& from, const Array<const Offset>& places) const {
    return tabulate<T>(part, static_cast<Index>(places.size()), Gathered<From, Array<const Offset>>{from, places});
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
    return tabulate<Offset>(" row offsets", rows + 1, StartOfRow<Array<Ordinal>>{row_of_entry});
  }
};

}  // namespace Kokkos::Impl::Linalg
