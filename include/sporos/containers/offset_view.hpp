// A View whose indices need not start at zero.
#pragma once

#include <sporos/containers/index_list.hpp>
#include <sporos/containers/view_wrapper.hpp>

namespace Kokkos::Experimental {

using index_list_type = std::initializer_list<std::int64_t>;

/// Takes the template arguments of a View. Dimension `r` is indexed from begin(r) to end(r) - 1.
template <class DataType, class... Properties>
class OffsetView
    : public Kokkos::Impl::ViewWrapper<ViewTraits<DataType, Properties...>, View<DataType, Properties...>> {
  using Base = Kokkos::Impl::ViewWrapper<ViewTraits<DataType, Properties...>, View<DataType, Properties...>>;
  using Index = Kokkos::Impl::Index;
  using List = Kokkos::Impl::IndexList;

 public:
  using typename Base::array_layout;
  using typename Base::pointer_type;
  using typename Base::reference_type;
  using typename Base::traits;
  using view_type = View<DataType, Properties...>;
  using begins_type = Array<std::int64_t, traits::rank>;

  using type = OffsetView<DataType, array_layout, typename traits::device_type, typename traits::memory_traits>;
  using array_type = type;
  using const_type = OffsetView<typename traits::const_data_type, Properties...>;
  using non_const_type = OffsetView<typename traits::non_const_data_type, Properties...>;
  using host_mirror_type =
      OffsetView<typename traits::non_const_data_type, array_layout, typename traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  static constexpr Kokkos::Impl::CallableConstant<traits::rank> rank{};
  static constexpr unsigned Rank = traits::rank;

  OffsetView() = default;

  /// Allocates and initialises, given a label or view_alloc, and `{first, last}` for each dimension, both included.
  template <class Name, std::enable_if_t<Kokkos::Impl::names_allocation<Name, pointer_type>, int> = 0>
  explicit OffsetView(Name&& name, const List& r0 = {}, const List& r1 = {}, const List& r2 = {}, const List& r3 = {},
                      const List& r4 = {}, const List& r5 = {}, const List& r6 = {}, const List& r7 = {}) {
    const auto options = Kokkos::Impl::options_from(name);
    const Kokkos::Impl::OffsetBox box(options.label, Rank, {r0, r1, r2, r3, r4, r5, r6, r7});
    *this = OffsetView(options, Kokkos::Impl::layout_between<array_layout>(Rank, box.begins, box.ends), box.begins);
  }

  /// The same, given a layout and the first index of each dimension.
  template <class Name, class Layout,
            std::enable_if_t<Kokkos::Impl::names_allocation<Name, pointer_type> && is_array_layout_v<Layout>, int> = 0>
  OffsetView(Name&& name, const Layout& layout, const List& begins) : OffsetView(view_type(name, layout), begins) {}

  /// Wraps memory that the caller keeps alive. Here the `ends` are not included.
  template <class Pointer, std::enable_if_t<std::is_convertible_v<Pointer, pointer_type>, int> = 0>
  KOKKOS_FUNCTION OffsetView(Pointer&& memory, const List& begins, const List& ends)
      : OffsetView(view_type(memory, Kokkos::Impl::layout_between<array_layout>(Rank, begins, ends)), begins) {}

  /// Shares the data of a View, and indexes it from 0.
  template <class D, class... P, std::enable_if_t<Kokkos::Impl::may_assign<traits, ViewTraits<D, P...>>, int> = 0>
  KOKKOS_FUNCTION OffsetView(const View<D, P...>& other) : Base(other) {}

  /// Shares the data of a View, and indexes it from `begins`.
  template <class D, class... P>
  KOKKOS_FUNCTION OffsetView(const View<D, P...>& other, const List& begins) : Base(other) {
    Kokkos::Impl::check_count(other, begins);
    for (unsigned r = 0; r != Rank; ++r) m_begins[r] = begins.values[r];
  }

  template <class D, class... P, std::enable_if_t<Kokkos::Impl::may_assign<traits, ViewTraits<D, P...>>, int> = 0>
  KOKKOS_FUNCTION OffsetView(const OffsetView<D, P...>& other) : Base(other.impl_view()), m_begins(other.begins()) {}

  /// The element at these indices. Only a checked build checks them.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank, "An OffsetView takes one index for each of its dimensions.");
    static_assert((!std::is_floating_point_v<Indices> && ...), "An OffsetView's indices must be integers.");
    return at(std::index_sequence_for<Indices...>(), static_cast<Index>(indices)...);
  }
  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](I index) const {
    return (*this)(index);
  }

  /// The first index of dimension `r`, or 0 beyond the rank.
  template <class I>
  KOKKOS_FUNCTION constexpr std::int64_t begin(I r) const {
    return static_cast<std::int64_t>(r) < std::int64_t(Rank) ? m_begins[r] : 0;
  }
  /// One more than the last index.
  template <class I>
  KOKKOS_FUNCTION constexpr std::int64_t end(I r) const {
    return begin(r) + static_cast<std::int64_t>(this->extent(r));
  }
  KOKKOS_FUNCTION constexpr begins_type begins() const { return m_begins; }

  /// The same elements, indexed from 0.
  KOKKOS_FUNCTION view_type view() const { return this->m_view; }
  KOKKOS_FUNCTION constexpr auto layout() const { return this->m_view.layout(); }

  template <class Space, class Options>
  auto impl_allocate_like(const Options& options) const {
    using Result = OffsetView<typename traits::non_const_data_type, array_layout, Space>;
    if (!this->is_allocated() && this->size() > 0) return Result();
    const typename Result::view_type elements(options, this->m_view.impl_mapping().without_pitch().layout());
    return Result(elements, m_begins);
  }

 private:
  template <std::size_t... R, class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type at(std::index_sequence<R...>, Indices... indices) const {
    SPOROS_IF_BOUNDS_CHECKED(Kokkos::Impl::check_indices<Rank>(this->m_view.impl_handle().origin().describe(),
                                                               {{indices...}}, {{Index(this->extent(R))...}},
                                                               {{m_begins[R]...}});)
    return this->m_view((indices - m_begins[R])...);
  }

  begins_type m_begins{};
};

template <class T>
inline constexpr bool is_offset_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_offset_view_v<OffsetView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_offset_view_v<const T> = is_offset_view_v<T>;

template <class T>
struct is_offset_view : std::bool_constant<is_offset_view_v<T>> {};

}  // namespace Kokkos::Experimental
