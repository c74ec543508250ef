// A View whose rank is chosen at run time.
#pragma once

#include <sporos/containers/dyn_rank_shape.hpp>
#include <sporos/containers/view_wrapper.hpp>
#include <sporos/view/subview.hpp>

namespace Kokkos {

namespace Impl {

template <class Traits>
using DynRankBase = ViewWrapper<Traits, View<typename Traits::data_type, LayoutStride, typename Traits::device_type,
                                             typename Traits::memory_traits>>;

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
/// `inner` has all dimensions, and those beyond `rank` have extent 1.
template <class Inner>
KOKKOS_FUNCTION void check_dyn_access(const Inner& inner, int rank, Coordinates<max_dyn_rank> indices) {
  const auto extents = extents_of(inner, std::make_index_sequence<max_dyn_rank>());
  check_indices(inner.impl_handle().origin().describe(), indices, extents, {}, rank);
  Index offset = 0;
  for (int r = 0; r < rank; ++r) offset += indices.of[r] * inner.impl_mapping().stride(r);
  check_element(inner, offset, {indices.of, rank});
}

/// The same for operator[].
template <class Inner>
KOKKOS_FUNCTION void check_dyn_position(const Inner& inner, int rank, Index position) {
  if (rank == 1) return check_dyn_access(inner, rank, {{position}});
  check_index(inner.impl_handle().origin().describe(), position, inner.span());
  check_element(inner, position, {&position, 1});
}
#endif

}  // namespace Impl

/// Takes the element type, and then the arguments of a View. The rank, at most 7, is the number of extents given.
template <class T, class... Properties>
class DynRankView : public Impl::DynRankBase<ViewTraits<T*******, Properties...>> {
  using Base = Impl::DynRankBase<ViewTraits<T*******, Properties...>>;
  using Inner = typename Base::impl_view_type;
  using Shape = Impl::DynShape<typename Base::array_layout>;
  static_assert(Impl::is_built_in_layout<typename Base::array_layout>,
                "A DynRankView's layout is LayoutLeft, LayoutRight or LayoutStride.");

  /// Whether the elements and the memory allow sharing. The layout is checked at run time.
  template <class Other>
  using IfShares =
      std::enable_if_t<Impl::may_assign<ViewTraits<T, typename Base::device_type>,
                                        ViewTraits<typename Other::value_type, typename Other::device_type>>,
                       int>;

 public:
  using typename Base::array_layout;
  using typename Base::device_type;
  using typename Base::memory_traits;
  using typename Base::pointer_type;
  using typename Base::reference_type;

  using data_type = T;
  using const_data_type = std::add_const_t<T>;
  using non_const_data_type = std::remove_const_t<T>;
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;
  using element_type = T;
  using index_type = typename Base::size_type;
  using rank_type = std::size_t;
  using data_handle_type = pointer_type;
  using reference = reference_type;

  using view_type = View<T*******, Properties...>;
  using type = DynRankView<T, array_layout, device_type, memory_traits>;
  using array_type = type;
  using const_type = DynRankView<const_data_type, array_layout, device_type, memory_traits>;
  using non_const_type = DynRankView<non_const_data_type, array_layout, device_type, memory_traits>;
  using host_mirror_type = DynRankView<non_const_data_type, array_layout, typename Base::host_mirror_space>;
  using HostMirror = host_mirror_type;

  DynRankView() = default;

  /// Allocates and initialises, given a label or view_alloc, and either the extents or a layout.
  template <class Name, class... Sizes, std::enable_if_t<Impl::names_allocation<Name, pointer_type>, int> = 0>
  explicit DynRankView(Name&& name, Sizes... sizes) {
    const Shape shape = Shape(sizes...).to_allocate();
    this->m_view = Inner(name, shape.padded);
    m_rank = shape.rank;
  }

  /// Wraps memory that the caller keeps alive.
  template <class Pointer, class... Sizes, std::enable_if_t<std::is_convertible_v<Pointer, pointer_type>, int> = 0>
  KOKKOS_FUNCTION explicit DynRankView(Pointer&& memory, Sizes... sizes)
      : Base(Inner(memory, Shape(sizes...).padded)), m_rank(Shape(sizes...).rank) {}

  /// Takes the next piece of a team's scratch memory.
  template <class Space, class... Sizes>
  KOKKOS_FUNCTION explicit DynRankView(const ScratchMemorySpace<Space>& scratch, Sizes... sizes)
      : Base(Inner(scratch, Shape(sizes...).padded)), m_rank(Shape(sizes...).rank) {}

  /// Shares the data of a View, and takes its rank.
  template <class D, class... P, IfShares<ViewTraits<D, P...>> = 0>
  KOKKOS_FUNCTION DynRankView(const View<D, P...>& other) {
    static_assert(ViewTraits<D, P...>::rank <= Impl::max_dyn_rank, "A DynRankView has at most 7 dimensions.");
    share<typename ViewTraits<D, P...>::array_layout>(other, ViewTraits<D, P...>::rank);
  }

  template <class U, class... P, IfShares<ViewTraits<U, P...>> = 0>
  KOKKOS_FUNCTION DynRankView(const DynRankView<U, P...>& other) {
    if (other.rank() == 0 && !other.is_allocated()) return;
    share<typename ViewTraits<U, P...>::array_layout>(other.impl_view(), other.rank());
  }

  /// A subview of `parent`.
  template <class U, class... P, class Slice, class... Slices>
  KOKKOS_FUNCTION DynRankView(const DynRankView<U, P...>& parent, Slice slice, Slices... slices)
      : DynRankView(subdynrankview(parent, slice, slices...)) {}

  /// The element at these indices. Missing ones count as 0, and surplus ones must be 0.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) <= Impl::max_dyn_rank, "A DynRankView takes at most 7 indices.");
    static_assert((!std::is_floating_point_v<Indices> && ...), "A DynRankView's indices must be integers.");
    SPOROS_IF_BOUNDS_CHECKED(Impl::check_dyn_access(this->m_view, m_rank, {{static_cast<Impl::Index>(indices)...}});)
    return this->data()[offset(std::index_sequence_for<Indices...>(), static_cast<Impl::Index>(indices)...)];
  }
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type access(Indices... indices) const {
    return (*this)(indices...);
  }

  /// At rank 1, as operator(). At other ranks it counts through the span.
  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](I index) const {
    const Impl::Index step = m_rank == 1 ? step_of<0>() : 1;
    SPOROS_IF_BOUNDS_CHECKED(Impl::check_dyn_position(this->m_view, m_rank, static_cast<Impl::Index>(index));)
    return this->data()[static_cast<Impl::Index>(index) * step];
  }

  KOKKOS_FUNCTION constexpr unsigned rank() const { return m_rank; }
  /// Its extents beyond the rank are KOKKOS_INVALID_INDEX.
  KOKKOS_FUNCTION constexpr array_layout layout() const { return Shape::of(this->m_view, m_rank).layout(); }

  /// The same elements as a View of rank 7.
  KOKKOS_FUNCTION view_type DownCast() const { return this->m_view; }
  KOKKOS_FUNCTION view_type ConstDownCast() const { return this->m_view; }

  /// Lets go of the allocation, and wraps `memory` with the same extents.
  KOKKOS_FUNCTION void assign_data(pointer_type memory) { this->m_view.assign_data(memory); }

  /// The bytes that these extents, or this layout, need to wrap.
  template <class... Sizes>
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(Sizes... sizes) {
    return Inner::required_allocation_size(Shape(sizes...).padded);
  }
  /// The bytes of scratch to ask for, alignment included.
  template <class... Sizes>
  KOKKOS_FUNCTION static constexpr std::size_t shmem_size(Sizes... sizes) {
    return Inner::shmem_size(Shape(sizes...).padded);
  }

  KOKKOS_FUNCTION DynRankView(const Impl::Handle& handle, pointer_type memory, const Shape& shape)
      : Base(Inner(handle, memory, Inner::impl_mapping_type::of(shape.padded))), m_rank(shape.rank) {}

  /// Hands `change` the View inside, and the layout that it is to get.
  template <class Change, class... Sizes>
  void impl_reshape(const Change& change, Sizes... sizes) {
    const Shape shape = Shape(sizes...).to_allocate();
    change(this->m_view, shape.padded);
    *this = DynRankView(this->m_view.impl_handle(), this->data(), shape);
  }

  template <class Space, class Options>
  auto impl_allocate_like(const Options& options) const {
    using Result = DynRankView<non_const_data_type, array_layout, Space>;
    return m_rank == 0 && !this->is_allocated() ? Result() : Result(options, layout());
  }

 private:
  template <class OtherLayout, class ViewType>
  KOKKOS_FUNCTION void share(const ViewType& other, unsigned other_rank) {
    static_assert(!Impl::has_custom_accessor<ViewType>, "A DynRankView cannot share a View that has an accessor.");
    const Shape shape = Shape::of(other, other_rank);
    if constexpr (!Shape::is_layout_stride && !std::is_same_v<OtherLayout, array_layout>) {
      if (!shape.fits_layout()) Impl::fail_dyn_layout(other, shape.rank);
    }
    *this = DynRankView(other.impl_handle(), other.data(), shape);
  }

  template <std::size_t R>
  KOKKOS_FORCEINLINE_FUNCTION Impl::Index step_of() const {
    if constexpr (R == 0 && std::is_same_v<array_layout, LayoutLeft>) {
      return 1;
    } else {
      return this->m_view.impl_mapping().template stride<R>();
    }
  }

  template <std::size_t... R, class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION Impl::Index offset(std::index_sequence<R...>, Indices... indices) const {
    return (Impl::Index(0) + ... + (indices * step_of<R>()));
  }

  unsigned m_rank = 0;
};

template <class T>
inline constexpr bool is_dyn_rank_view_v = false;
template <class T, class... Properties>
inline constexpr bool is_dyn_rank_view_v<DynRankView<T, Properties...>> = true;
template <class T>
inline constexpr bool is_dyn_rank_view_v<const T> = is_dyn_rank_view_v<T>;

template <class T>
struct is_dyn_rank_view : std::bool_constant<is_dyn_rank_view_v<T>> {};

}  // namespace Kokkos
