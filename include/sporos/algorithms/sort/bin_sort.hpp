// BinSort: finds the permutation that groups keys by bin, and applies it to any number of Views. It is a stable sort of
// the bin numbers, so the result is the same on every run.
#pragma once

#include <sporos/algorithms/sort/sort.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/reduce/reducers.hpp>

namespace Kokkos {

namespace Impl::Sorting {

/// Lists each key's bin and row, and finds the first row whose bin does not exist.
template <class Keys, class BinOp, class Number>
struct FindBin {
  Keys keys;
  BinOp bin_op;
  Index first;
  unsigned bin_count;
  Items<unsigned, Number> list;

  KOKKOS_FUNCTION void operator()(Index i, Index& first_unbinned) const {
    const auto row = static_cast<int>(first + i);
    list.keys[i] = static_cast<unsigned>(bin_op.bin(keys, row));
    list.values[i] = static_cast<Number>(row);
    if (list.keys[i] >= bin_count) first_unbinned = min_of(first_unbinned, row);
  }
};

/// Finds where a bin starts and ends in the sorted list, and the size of the largest.
template <class Number>
struct MeasureBin {
  const unsigned* bins;
  Index count;
  Number* offsets;
  int* sizes;

  KOKKOS_FUNCTION void operator()(Index bin, int& largest) const {
    const Index start = start_of(bin, 0, count);
    Index reach = 1;
    while (start + reach < count && bins[start + reach] == bin) reach *= 2;
    offsets[bin] = static_cast<Number>(start);
    sizes[bin] = static_cast<int>(start_of(bin + 1, start, min_of(start + reach, count)) - start);
    largest = max_of(largest, sizes[bin]);
  }

  KOKKOS_FUNCTION Index start_of(Index bin, Index least, Index most) const {
    while (least < most) {
      const Index guess = least + (most - least) / 2;
      if (bins[guess] < bin) {
        least = guess + 1;
      } else {
        most = guess;
      }
    }
    return least;
  }
};

/// Orders the rows of one bin by insertion, which beats any other sort while bins are small.
template <class Keys, class BinOp, class Number>
struct SortSmallBin {
  static constexpr int most_rows = 64;

  Keys keys;
  BinOp bin_op;
  Number* rows;
  const Number* offsets;
  const int* sizes;

  KOKKOS_FUNCTION void operator()(Index bin) const {
    Number* const bin_rows = rows + offsets[bin];
    for (int next = 1; next < sizes[bin]; ++next) {
      auto row = static_cast<int>(bin_rows[next]);
      int at = next;
      for (; at > 0; --at) {
        auto before = static_cast<int>(bin_rows[at - 1]);
        if (!bin_op(keys, row, before)) break;
        bin_rows[at] = bin_rows[at - 1];
      }
      bin_rows[at] = static_cast<Number>(row);
    }
  }
};

/// Orders rows by bin, and within one as the BinOp says.
template <class Keys, class BinOp>
struct ByBinThenKey {
  Keys keys;
  BinOp bin_op;

  template <class Number>
  KOKKOS_FUNCTION bool operator()(Number first, Number second) const {
    auto a = static_cast<int>(first);
    auto b = static_cast<int>(second);
    const int bin_of_a = bin_op.bin(keys, a);
    const int bin_of_b = bin_op.bin(keys, b);
    return bin_of_a != bin_of_b ? bin_of_a < bin_of_b : bin_op(keys, a, b);
  }
};

}  // namespace Impl::Sorting

/// Groups rows by the bins of their keys. `BinSortOp` has `max_bins()`, `bin(keys, i)`, and `operator()(keys, i, j)`
/// for the order within a bin.
template <class KeyViewType, class BinSortOp, class Space = typename KeyViewType::device_type,
          class SizeType = typename KeyViewType::memory_space::size_type>
class BinSort {
 public:
  using execution_space = typename Space::execution_space;
  using exec_space = execution_space;
  using bin_op_type = BinSortOp;
  using size_type = SizeType;
  using value_type = SizeType;
  using offset_type = View<size_type*, Space>;
  using bin_count_type = View<const int*, Space>;
  using key_view_type = KeyViewType;
  using const_key_view_type = typename KeyViewType::const_type;

  BinSort() = default;

  /// Prepares to sort by the keys [begin, end). They are read by create_permute_vector.
  template <class Instance, Impl::IfExecutionSpace<Instance> = 0>
  BinSort(const Instance& space, const const_key_view_type& keys, int begin, int end, const BinSortOp& bin_op,
          bool sort_within_bins = false)
      : m_keys(keys), m_bin_op(bin_op), m_begin(begin), m_sorts_within_bins(sort_within_bins) {
    Impl::Sorting::check_range("Kokkos::BinSort", keys, begin, end);
    if (!Impl::fits_in<size_type>(end)) {
      Impl::fail({"Kokkos::BinSort cannot count to row ", end, " of View ", Impl::Label(keys.label()),
                  " in a SizeType of ", sizeof(size_type), " byte(s). Give it a wider one."});
    }
    const int bins = bin_op.max_bins();
    if (bins < 1) Impl::fail({"Kokkos::BinSort needs at least 1 bin, but its BinOp's max_bins() is ", bins, "."});
    m_counts = View<int*, Space>(view_alloc(space, "Kokkos::BinSort counts"), bins);
    m_offsets = offset_type(view_alloc(space, "Kokkos::BinSort offsets"), bins);
    m_permutation = offset_type(view_alloc(space, "Kokkos::BinSort permutation"), end - begin);
  }

  BinSort(const const_key_view_type& keys, int begin, int end, const BinSortOp& bin_op, bool sort_within_bins = false)
      : BinSort(execution_space(), keys, begin, end, bin_op, sort_within_bins) {
    execution_space().fence("Kokkos::BinSort: after");
  }

  /// Prepares to sort by all keys.
  template <class Instance, Impl::IfExecutionSpace<Instance> = 0>
  BinSort(const Instance& space, const const_key_view_type& keys, const BinSortOp& bin_op,
          bool sort_within_bins = false)
      : BinSort(space, keys, 0, count_of(keys), bin_op, sort_within_bins) {}

  BinSort(const const_key_view_type& keys, const BinSortOp& bin_op, bool sort_within_bins = false)
      : BinSort(keys, 0, count_of(keys), bin_op, sort_within_bins) {}

  /// Finds the permutation, and the bins' sizes and offsets, from the keys as they are now.
  template <class Instance, Impl::IfExecutionSpace<Instance> = 0>
  void create_permute_vector(const Instance& space) {
    namespace Sorting = Impl::Sorting;
    static_assert(Impl::can_access<Instance, typename KeyViewType::memory_space> &&
                      Impl::can_access<Instance, typename Space::memory_space>,
                  "This execution space cannot reach the keys or the memory of the BinSort.");
    m_has_permutation = false;
    const auto bins = Sorting::temporary<unsigned>(space, key_count());
    const Sorting::Items<unsigned, size_type> list{bins.data(), m_permutation.data()};
    const auto bin_count = static_cast<unsigned>(m_counts.size());
    find_bins(space, list);

    Sorting::sort_items(space, list, key_count(), Sorting::Ascending(), Kokkos::bit_width(bin_count));
    const RangePolicy<Instance> each_bin(space, 0, bin_count);
    const Sorting::MeasureBin<size_type> measure{list.keys, key_count(), m_offsets.data(), m_counts.data()};
    int largest = 0;
    Kokkos::parallel_reduce(Sorting::sort_label, each_bin, measure, Max<int>(largest));

    using SortSmall = Sorting::SortSmallBin<const_key_view_type, BinSortOp, size_type>;
    if (m_sorts_within_bins && largest <= SortSmall::most_rows) {
      Kokkos::parallel_for(Sorting::sort_label, each_bin,
                           SortSmall{m_keys, m_bin_op, list.values, m_offsets.data(), m_counts.data()});
    } else if (m_sorts_within_bins) {
      Sorting::merge_sort(space, Sorting::Items<size_type, void>{list.values, nullptr}, key_count(),
                          Sorting::ByBinThenKey<const_key_view_type, BinSortOp>{m_keys, m_bin_op});
    }
    m_has_permutation = true;
  }

  void create_permute_vector() {
    Impl::Sorting::synchronously<execution_space>([this](const auto& space) { this->create_permute_vector(space); });
  }

  /// Permutes the rows [begin, end) of `values`, which has any rank, and as many rows there as there are keys.
  template <class Instance, class Values, Impl::IfExecutionSpace<Instance> = 0>
  void sort(const Instance& space, const Values& values, int begin, int end) const {
    if (values.extent(0) == 0) return;
    const auto rows = Impl::Sorting::checked_rows<Instance>("Kokkos::BinSort::sort", values, begin, end);
    check_can_permute(values.label(), rows.count);
    Impl::Sorting::permute(space, rows, Impl::Sorting::Permutation<size_type>{m_permutation.data(), m_begin});
  }

  template <class Values>
  void sort(const Values& values, int begin, int end) const {
    Impl::Sorting::synchronously<execution_space>([&](const auto& space) { this->sort(space, values, begin, end); });
  }

  /// Permutes the first rows of `values`, one for each key.
  template <class Instance, class Values, Impl::IfExecutionSpace<Instance> = 0>
  void sort(const Instance& space, const Values& values) const {
    sort(space, values, 0, key_count());
  }

  template <class Values>
  void sort(const Values& values) const {
    sort(values, 0, key_count());
  }

  /// For each place in sorted order, the index in the View of keys of the key that belongs there.
  KOKKOS_FUNCTION offset_type get_permute_vector() const { return m_permutation; }
  /// For each bin, where it starts in the permutation.
  KOKKOS_FUNCTION offset_type get_bin_offsets() const { return m_offsets; }
  /// For each bin, how many keys it has.
  KOKKOS_FUNCTION bin_count_type get_bin_count() const { return m_counts; }

 private:
  int key_count() const { return m_permutation.extent_int(0); }

  static int count_of(const const_key_view_type& keys) {
    if (Impl::fits_in<int>(keys.extent(0))) return static_cast<int>(keys.extent(0));
    Impl::fail({"Kokkos::BinSort counts keys in an int, but View ", Impl::Label(keys.label()), " has ", keys.extent(0),
                ". Use sort_by_key."});
  }

  void check_can_permute(Impl::Label values, Impl::Index rows) const {
    const int keys = key_count();
    if (rows != keys) {
      Impl::fail({"Kokkos::BinSort::sort was given ", rows, " row(s) of View ", values, " for ", keys,
                  " key(s). Give a row for each key."});
    }
    if (!m_has_permutation && rows > 0) {
      Impl::fail({"Kokkos::BinSort::sort has no permutation for View ", values, ". Call create_permute_vector first."});
    }
  }

  template <class Instance>
  void find_bins(const Instance& space, Impl::Sorting::Items<unsigned, size_type> list) const {
    using Kernel = Impl::Sorting::FindBin<const_key_view_type, BinSortOp, size_type>;
    const Kernel kernel{m_keys, m_bin_op, m_begin, static_cast<unsigned>(m_counts.size()), list};
    Impl::Index first_unbinned = 0;
    Kokkos::parallel_reduce(Impl::Sorting::sort_label, RangePolicy<Instance>(space, 0, key_count()), kernel,
                            Min<Impl::Index>(first_unbinned));
    if (first_unbinned >= m_begin + key_count()) return;
    Impl::fail({"Kokkos::BinSort: the BinOp puts key ", first_unbinned, " of View ", Impl::Label(m_keys.label()),
                " in none of its ", m_counts.size(),
                " bin(s). Give it a min that is not above its max, and a bin() in [0, max_bins())."});
  }

  const_key_view_type m_keys;
  BinSortOp m_bin_op;
  int m_begin = 0;
  bool m_sorts_within_bins = false;
  bool m_has_permutation = false;
  View<int*, Space> m_counts;
  offset_type m_offsets;
  offset_type m_permutation;
};

}  // namespace Kokkos
