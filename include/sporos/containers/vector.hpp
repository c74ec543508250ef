// A rank-1 DualView with much of the interface of std::vector.
#pragma once

#include <sporos/containers/dual_view_functions.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace Kokkos {

/// Its elements, pointers and iterators are those of the host side. Copies share the elements, but not the size.
template <class Scalar, class Space = void>
class vector : public DualView<Scalar*, LayoutLeft, Space> {
  using Dual = DualView<Scalar*, LayoutLeft, Space>;

 public:
  using value_type = Scalar;
  using pointer = Scalar*;
  using const_pointer = const Scalar*;
  using reference = Scalar&;
  using const_reference = const Scalar&;
  using iterator = Scalar*;
  using const_iterator = const Scalar*;
  using size_type = std::size_t;

  vector() = default;
  vector(Impl::Index count, Scalar value = Scalar()) : Dual("Vector", 0) { assign(count, value); }

  KOKKOS_FUNCTION reference operator()(Impl::Index i) const { return this->h_view(i); }
  KOKKOS_FUNCTION reference operator[](Impl::Index i) const { return this->h_view(i); }
  pointer data() const { return this->h_view.data(); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + m_size; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reference front() { return *begin(); }
  reference back() { return *(end() - 1); }
  const_reference front() const { return *begin(); }
  const_reference back() const { return *(end() - 1); }

  KOKKOS_FUNCTION size_type size() const { return m_size; }
  KOKKOS_FUNCTION bool empty() const { return m_size == 0; }
  size_type max_size() const { return std::numeric_limits<Impl::Index>::max() / sizeof(Scalar) / 4; }

  /// Makes room for `count` elements and some spare ones. Both sides keep what they hold.
  void reserve(size_type count) {
    if (count <= this->span()) return;
    if (count > max_size())
      Impl::fail({"A Kokkos::vector cannot hold ", static_cast<Impl::Index>(count), " elements."});
    const bool device_was_ahead = this->need_sync_host();
    Dual::resize(count + static_cast<size_type>(Impl::min_of<double>(count * m_spare, max_size())));
    // Writes through operator[] leave no mark, and a later sync must not undo them.
    if (!device_was_ahead && this->need_sync_host()) this->clear_sync_state();
  }

  /// The share of spare elements that an allocation gets. It starts as 0.1.
  void set_overallocation(float share) { m_spare = Impl::max_of(0.0, share); }

  void resize(size_type count) {
    reserve(count);
    m_size = count;
  }

  /// Unlike std::vector's, this sets every element, as assign does.
  void resize(size_type count, const Scalar& value) { assign(count, value); }

  /// Leaves `count` copies of `value` on both sides.
  void assign(size_type count, Scalar value) {
    resize(count);
    Kokkos::deep_copy(this->h_view, value);
    if (this->d_view.data() != data()) Kokkos::deep_copy(this->d_view, value);
    this->clear_sync_state();
  }

  void clear() { m_size = 0; }
  void pop_back() {
    if (empty()) Impl::fail({"pop_back was called on an empty Kokkos::vector."});
    --m_size;
  }

  /// This and insert bring the host up to date first, and mark it as modified.
  void push_back(Scalar value) { *open_gap(end(), 1) = value; }

  iterator insert(const_iterator position, const Scalar& value) { return insert(position, 1, value); }
  iterator insert(const_iterator position, size_type count, Scalar value) {
    Scalar* const gap = open_gap(position, count);
    std::fill_n(gap, count, value);
    return gap;
  }
  template <class Iterator, std::enable_if_t<!std::is_arithmetic_v<Iterator>, int> = 0>
  iterator insert(const_iterator position, Iterator first, Iterator last) {
    this->sync_host();
    const std::vector<Scalar> values(first, last);  // the range may lie in this vector, or be readable only once
    Scalar* const gap = open_gap(position, values.size());
    std::copy(values.begin(), values.end(), gap);
    return gap;
  }

  /// In the sorted part [start, stop), the index of the first element that is not below `value`, or else `stop`. It is
  /// never past the vector's last element.
  size_type lower_bound(size_type start, size_type stop, const Scalar& value) const {
    stop = Impl::min_of(stop, empty() ? 0 : m_size - 1);
    return stop <= start ? stop : std::lower_bound(begin() + start, begin() + stop, value) - begin();
  }

  bool is_sorted() const { return std::is_sorted(begin(), end()); }

  /// In a sorted vector, the first element equal to `value`, or end().
  iterator find(Scalar value) const {
    Scalar* const found = std::lower_bound(begin(), end(), value);
    return found != end() && *found == value ? found : end();
  }

  /// These two copy whatever the marks say, and clear them.
  void device_to_host() {
    Kokkos::deep_copy(this->h_view, this->d_view);
    this->modified_flags.clear();
  }
  void host_to_device() const {
    Kokkos::deep_copy(this->d_view, this->h_view);
    this->modified_flags.clear();
  }

  /// These two declare which side is ahead, and copy nothing.
  void on_host() {
    this->clear_sync_state();
    this->modify_host();
  }
  void on_device() {
    this->clear_sync_state();
    this->modify_device();
  }

 private:
  /// Moves the elements from `position` on by `count` places. Doubling keeps a run of insertions linear in time.
  iterator open_gap(const_iterator position, size_type count) {
    const auto index = static_cast<size_type>(position - cbegin());
    if (index > m_size || count > max_size()) {
      Impl::fail({"A Kokkos::vector of size ", m_size, " cannot insert ", count, " element(s) at index ",
                  static_cast<Impl::Index>(index), "."});
    }
    this->sync_host();
    if (m_size + count > this->span()) reserve(Impl::max_of(m_size + count, 2 * m_size));
    this->modify_host();
    std::copy_backward(begin() + index, end(), end() + count);
    m_size += count;
    return begin() + index;
  }

  size_type m_size = 0;
  double m_spare = 0.1;
};

}  // namespace Kokkos
