// The kernels of a sparse product. A team takes a tile, and finishes the rows that end in it. The part of a row that
// runs on into the next tile is carried: a second kernel adds such parts, in a fixed order.
#pragma once

#include <sporos/linalg/csr_matrix.hpp>
#include <sporos/linalg/parts.hpp>

namespace Kokkos::Impl::Linalg {

/// Loads a part of the matrix, which a product needs only once. It is then the first to carry_over the GPU's cache, and
/// x stays.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T load_once(const T& place) {
#if defined(__NVCC__) && SPOROS_DEVICE_PASS
  if constexpr (std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)) {
    using Bits = std::conditional_t<sizeof(T) == 4, int, long long>;
    return Kokkos::bit_cast<T>(__ldcs(reinterpret_cast<const Bits*>(&place)));
  }
#endif
  return place;
}

/// Element `i` of vector `j`, where a View of rank 1 is one vector.
template <class Vectors>
KOKKOS_FORCEINLINE_FUNCTION decltype(auto) element(const Vectors& vectors, Index i, [[maybe_unused]] int j) {
  if constexpr (Vectors::rank == 1) {
    return vectors(i);
  } else {
    return vectors(i, j);
  }
}

// What a kernel needs of a sparse operand. transpose.hpp has the same two for a transpose.
template <class... Args>
KOKKOS_FUNCTION const auto& pattern_of(const sporos::linalg::CsrMatrix<Args...>& a) {
  return a;
}
template <class... Args>
KOKKOS_FORCEINLINE_FUNCTION auto value_of(const sporos::linalg::CsrMatrix<Args...>& a, Index entry) {
  return load_once(a.values()(entry));
}

/// y = alpha A x + beta y. As the body of a reduction, it also adds up the dot product of x and A x.
template <class Space, class A, class X, class Y>
struct Spmv {
  using Sum = ScalarOf<Y>;
  using Value = std::remove_const_t<typename A::value_type>;
  using Ordinal = typename A::ordinal_type;
  using Offset = typename A::offset_type;
  using Cut = CsrCut<Ordinal, Offset>;

  static constexpr int threads = has_large_teams<Space> ? Tuning::spmv_threads : 1;
  static constexpr int scratch_count = has_large_teams<Space> ? tile_capacity + tile_capacity / Tuning::spmv_run : 0;

  A a;
  X x;
  Y y;
  Scaling<Sum> scaling;
  Sum* carries;  // one for each tile and vector, or null if no row is cut

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team) const {
    multiply(team, [](Ordinal, const Sum&) {});
  }

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team, Sum& dot) const {
    Sum local_dot = Sum();  // a local, which a store to y cannot alias
    multiply(team, [&](Ordinal row, const Sum& part) { local_dot += conjugate(element(x, row, 0)) * part; });
    dot += local_dot;
  }

  /// A thread takes a tile. If a row that began earlier ends there, its lanes add what the earlier tiles carried.
  KOKKOS_FUNCTION void add_carries(const TeamOf<Space>& team) const {
    const Index tile = item_of(team);
    if (tile >= tiles().count) return;
    const Ordinal row = tiles().cuts(tile).row;
    if (tiles().cuts(tile + 1).row == row) return;
    const Index first = (static_cast<Index>(offset(row)) + row) / tile_capacity;
    for (int j = 0; first < tile && j < vectors(); ++j) {
      const Sum sum = sum_of(PerThread(team), tile - first, [&](Index k) { return carry(first + k, j); });
      Kokkos::single(PerThread(team), [&] { element(y, row, j) += scaling.alpha * sum; });
    }
  }

  KOKKOS_FUNCTION const auto& tiles() const { return pattern_of(a).impl_tiles(); }
  KOKKOS_FUNCTION int vectors() const { return y.extent_int(1); }

 private:
  KOKKOS_FORCEINLINE_FUNCTION Offset offset(Index row) const { return pattern_of(a).row_offsets()(row); }
  KOKKOS_FORCEINLINE_FUNCTION Ordinal column(Index entry) const {
    return load_once(pattern_of(a).column_indices()(entry));
  }
  KOKKOS_FORCEINLINE_FUNCTION Sum& carry(Index tile, int j) const { return carries[j * tiles().count + tile]; }

  /// Calls `observe(row, part)` with each part of a row of A x that the team finds.
  template <class Observe>
  KOKKOS_FORCEINLINE_FUNCTION void multiply(const TeamOf<Space>& team, const Observe& observe) const {
    const int tile = team.league_rank();
    const Cut start = tiles().cuts(tile);
    const Cut end = tiles().cuts(tile + 1);
    const Scaling<Sum> local_scaling = scaling;  // a local, which a store to y cannot alias
    const auto finish = [&](Ordinal row, int j, const Sum& sum) {
      local_scaling.store(element(y, row, j), sum);
      observe(row, sum);
    };
    const auto carry_over = [&](int j, const Sum& sum) {
      if (carries == nullptr) return;
      carry(tile, j) = sum;
      if (end.entry > offset(end.row)) observe(end.row, sum);
    };
    if constexpr (has_large_teams<Space>) {
      through_scratch(team, start, end, finish, carry_over);
    } else if (is_large_graph()) {
      row_by_row<true>(start, end, finish, carry_over);
    } else {
      row_by_row<false>(start, end, finish, carry_over);
    }
  }

  KOKKOS_FUNCTION bool is_large_graph() const {
    if (x.extent(0) * sizeof(ScalarOf<X>) <= Tuning::host_spmv_cached_bytes) return false;
    const Index mean_row = static_cast<Index>(pattern_of(a).num_entries()) / max_of<Index>(a.num_rows(), 1);
    return tiles().longest_row > Tuning::host_spmv_uneven * mean_row;
  }

  KOKKOS_FORCEINLINE_FUNCTION void fetch_x_for([[maybe_unused]] Index entry, [[maybe_unused]] int j) const {
#if !SPOROS_DEVICE_PASS
    __builtin_prefetch(x.data() + Index(column(entry)) * x.stride(0) + j * x.stride(1));
#endif
  }

  /// The tile stays in cache from one vector to the next.
  template <bool FetchesAhead, class Finish, class CarryOver>
  KOKKOS_FORCEINLINE_FUNCTION void row_by_row(Cut start, Cut end, const Finish& finish,
                                              const CarryOver& carry_over) const {
    for (int j = 0; j < vectors(); ++j) {
      auto k = static_cast<Index>(start.entry);
      const auto term = [&](Index entry) {
        if constexpr (FetchesAhead) fetch_x_for(min_of(entry + Tuning::host_spmv_ahead, Index(end.entry) - 1), j);
        return Sum(value_of(a, entry) * element(x, column(entry), j));
      };
      const auto sum_until = [&](Offset offset_of_end) {
        const auto stop = static_cast<Index>(offset_of_end);
        Sum sum = Sum();
        if (stop - k >= Tuning::host_spmv_long_row) {
          for (; k + 3 < stop; k += 4) sum += (term(k) + term(k + 1)) + (term(k + 2) + term(k + 3));
        }
        for (; k < stop; ++k) sum += term(k);
        return sum;
      };
      for (Ordinal row = start.row; row < end.row; ++row) finish(row, j, sum_until(offset(Index(row) + 1)));
      carry_over(j, sum_until(end.entry));
    }
  }

  /// First the threads multiply entries, whatever their rows, so that every load is coalesced and none waits for
  /// another. Then each adds up a row from team scratch. The entries stay in registers from one vector to the next.
  template <class Finish, class CarryOver>
  KOKKOS_FORCEINLINE_FUNCTION void through_scratch(const TeamOf<Space>& team, Cut start, Cut end, const Finish& finish,
                                                   const CarryOver& carry_over) const {
    constexpr int loads = Tuning::spmv_loads;
    const int thread = team.team_rank();
    const auto count = static_cast<int>(end.entry - start.entry);
    const auto rows = static_cast<int>(end.row - start.row);
    const Index last_row = min_of<Index>(Index(end.row) + 1, a.num_rows());
    // Where the tile's row `r` starts among its terms. It has no branch, so that its load overlaps the others.
    const auto boundary = [&](int r) {
      const Offset entry = offset(min_of(Index(start.row) + r, last_row));
      return static_cast<int>(min_of(max_of(entry, start.entry), end.entry) - start.entry);
    };
    const int first_begin = boundary(thread);
    const int first_end = boundary(thread + 1);

    Ordinal columns[loads];
    Value values[loads];
    SPOROS_UNROLL
    for (int s = 0; s < loads; ++s) {
      const bool exists = thread + s * threads < count;
      columns[s] = exists ? column(static_cast<Index>(start.entry) + thread + s * threads) : 0;
      values[s] = exists ? value_of(a, static_cast<Index>(start.entry) + thread + s * threads) : Value();
    }

    Sum* const terms = scratch_array<Sum>(team, scratch_count);
    for (int j = 0; j < vectors(); ++j) {
      if (j > 0) team.team_barrier();  // the last vector's terms are read
      ScalarOf<X> factors[loads];
      SPOROS_UNROLL
      for (int s = 0; s < loads; ++s)
        factors[s] = thread + s * threads < count ? element(x, columns[s], j) : ScalarOf<X>();
      SPOROS_UNROLL
      for (int s = 0; s < loads; ++s) terms[thread + s * threads] = values[s] * factors[s];
      team.team_barrier();
      const bool has_runs = tiles().longest_row > Tuning::spmv_short_row;
      if (has_runs) add_up_runs(team, terms);

      SPOROS_NO_UNROLL
      for (int r = thread; r <= rows; r += threads) {
        const int begin = r == thread ? first_begin : boundary(r);
        const int stop = r == thread ? first_end : boundary(r + 1);
        const Sum sum = has_runs ? sum_by_runs(terms, begin, stop) : sum_skewed(terms + begin, stop - begin, thread);
        if (r < rows) finish(Ordinal(start.row + r), j, sum);
        if (r == rows) carry_over(j, sum);
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static Sum plain_sum(const Sum* terms, int begin, int end) {
    Sum sum = Sum();
    for (int k = begin; k < end; ++k) sum += terms[k];
    return sum;
  }

  /// Rows of an even length start in only a few banks. Threads that would share a bank start at different terms.
  KOKKOS_FORCEINLINE_FUNCTION static Sum sum_skewed(const Sum* terms, int length, int thread) {
    constexpr int banks = 16;  // of 8 bytes
    if (length % 2 != 0) return plain_sum(terms, 0, length);
    Sum sum = Sum();
    const int threads_per_bank = min_of(length & -length, banks);  // the largest power of two that divides the length
    int k = thread % banks * threads_per_bank / banks;
    for (int left = length; left > 0; --left) {
      sum += terms[k];
      k = k + 1 < length ? k + 1 : 0;
    }
    return sum;
  }

  /// Adds up each run of terms, and stores those sums after the terms in scratch.
  KOKKOS_FORCEINLINE_FUNCTION static void add_up_runs(const TeamOf<Space>& team, Sum* terms) {
    constexpr int length = Tuning::spmv_run;
    for (int run = team.team_rank(); run < tile_capacity / length; run += threads) {
      terms[tile_capacity + run] = plain_sum(terms + run * length, 0, length);
    }
    team.team_barrier();
  }

  KOKKOS_FORCEINLINE_FUNCTION static Sum sum_by_runs(const Sum* terms, int begin, int end) {
    constexpr int length = Tuning::spmv_run;
    const int first = divide_up(begin, length);
    const int last = end / length;
    if (first >= last) return plain_sum(terms, begin, end);
    return plain_sum(terms, begin, first * length) + plain_sum(terms + tile_capacity, first, last) +
           plain_sum(terms, last * length, end);
  }
};

template <class Space, class Product>
struct AddCarries {
  Product product;

  KOKKOS_FUNCTION void operator()(const TeamOf<Space>& team) const { product.add_carries(team); }
};

}  // namespace Kokkos::Impl::Linalg
