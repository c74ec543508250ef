// The multi-dimensional array.
#pragma once

#include <sporos/view/sizing.hpp>
#include <sporos/view/view_alloc.hpp>

namespace Kokkos {

namespace Impl {

template <class Parent, class... Slices>
struct Slicing;

// Both are defined in compat/view_mapping.hpp.
class SharedAllocationTracker;
template <class Traits, class... Rest>
class ViewMapping;

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_assignment(Label label, const Shape& from, const Shape& to) {
  fail({"View ", label, " with extents ", from.extents(), " and strides ", from.strides(),
        " cannot be assigned to a View whose type needs extents ", to.extents(), " and strides ", to.strides(),
        ". Use run-time extents and LayoutStride, or deep_copy."});
}

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_host_access(Label label, const char* space) {
  fail({"The host indexed View ", label, ", which is in ", space,
        " memory that it cannot reach. Index a mirror from create_mirror_view_and_copy."});
}

}  // namespace Impl

/// A reference-counted handle to an array, such as `View<double**[3], LayoutLeft, CudaSpace>`. Copies share the data.
template <class DataType, class... Properties>
class View : public ViewTraits<DataType, Properties...> {
 public:
  using traits = ViewTraits<DataType, Properties...>;
  using typename traits::array_layout;
  using typename traits::memory_traits;
  using typename traits::value_type;
  using pointer_type = value_type*;

 private:
  using Custom = typename traits::impl_custom_accessor;
  using Access = Impl::ElementAccess<value_type, memory_traits, Custom>;
  static constexpr bool has_custom_accessor = !std::is_void_v<Custom>;

 public:
  using reference_type = typename Access::reference;

  // The member types of an mdspan.
  using element_type = value_type;
  using extents_type = typename Impl::NaturalExtents<typename traits::dimension>::type;
  using layout_type = typename Impl::NaturalLayout<array_layout>::type;
  using mapping_type = typename Impl::MappingOfLayout<layout_type, extents_type>::type;
  using accessor_type =
      std::conditional_t<has_custom_accessor, Custom,
                         Experimental::Accessor<value_type, typename traits::memory_space, memory_traits>>;
  using mdspan_type = mdspan<value_type, extents_type, layout_type, accessor_type>;
  using data_handle_type = typename Access::data_handle_type;
  using reference = reference_type;
  using index_type = Impl::Index;
  using rank_type = std::size_t;

  using type = Impl::ViewWith<Custom, typename traits::data_type, array_layout, typename traits::device_type,
                              typename traits::hooks_policy, memory_traits>;
  using array_type = type;
  using const_type = View<typename traits::const_data_type, Properties...>;
  using non_const_type = View<typename traits::non_const_data_type, Properties...>;
  /// It names the hooks policy so as to differ from `View<T, Layout, Device>` even on the host.
  /// Code that overloads or explicitly instantiates on both needs that: see
  /// ViewSpellings.AMirrorHasTheMirrorTypeAndNoOther.
  using host_mirror_type = View<typename traits::non_const_data_type, array_layout,
                                Device<DefaultHostExecutionSpace, typename traits::host_mirror_space::memory_space>,
                                typename traits::hooks_policy>;
  using HostMirror = host_mirror_type;
  using impl_mapping_type = Impl::MappingFor<array_layout, typename traits::dimension>;

 private:
  template <class Value, class Dimensions, class Memory = typename traits::memory_space>
  using Uniform =
      View<Impl::DataTypeOf<Value, Dimensions>, std::conditional_t<traits::rank == 0, LayoutLeft, array_layout>,
           Device<typename traits::execution_space, Memory>, MemoryTraits<>>;
  using Fixed = typename traits::dimension;
  using Runtime = typename Fixed::all_dynamic;

 public:
  /// One spelling for the many that mean the same View, so that a library compiles its templates once.
  using uniform_type = Uniform<value_type, Fixed>;
  using uniform_const_type = Uniform<const value_type, Fixed>;
  using uniform_runtime_type = Uniform<value_type, Runtime>;
  using uniform_runtime_const_type = Uniform<const value_type, Runtime>;
  using uniform_nomemspace_type = Uniform<value_type, Fixed, AnonymousSpace>;
  using uniform_const_nomemspace_type = Uniform<const value_type, Fixed, AnonymousSpace>;
  using uniform_runtime_nomemspace_type = Uniform<value_type, Runtime, AnonymousSpace>;
  using uniform_runtime_const_nomemspace_type = Uniform<const value_type, Runtime, AnonymousSpace>;

  static constexpr Impl::CallableConstant<traits::rank> rank{};
  static constexpr Impl::CallableConstant<traits::rank_dynamic> rank_dynamic{};
  static constexpr unsigned Rank = traits::rank;
  static constexpr bool reference_type_is_lvalue_reference = std::is_lvalue_reference_v<reference_type>;

  View() = default;

  /// Allocates and initialises, given a label and a size: the run-time extents, a layout, or an mdspan mapping, which
  /// an accessor may follow.
  template <class Text, class... Sizes,
            std::enable_if_t<Impl::is_label<Text> && !std::is_convertible_v<Text, pointer_type>, int> = 0>
  explicit View(Text&& label, Sizes... sizes) : View(view_alloc(label), sizes...) {}

  /// The same, with the options from view_alloc.
  template <class... Options, class... Sizes>
  SPOROS_NOINLINE explicit View(const Impl::ViewCtorProp<Options...>& options, Sizes... sizes) {
    m_mapping = Sizing::to_allocate(options.label, sizeof(value_type), sizes...);
    static_cast<Impl::Handle&>(m_handle) = Impl::allocate_view<traits>(options, span() * sizeof(value_type));
    m_data = static_cast<pointer_type>(impl_handle().template get<Impl::Allocation>()->data);
    if constexpr (has_custom_accessor) m_data.take_accessor(sizes...);
  }

  /// Wraps memory that the caller keeps alive, or shares that of a `data_handle()`. The pointer's type is deduced,
  /// because a label would otherwise pass for a `char*`.
  template <class Pointer, class... Sizes,
            std::enable_if_t<
                std::is_convertible_v<Pointer, pointer_type> && !std::is_null_pointer_v<Impl::Bare<Pointer>>, int> = 0>
  KOKKOS_FUNCTION explicit View(Pointer&& memory, Sizes... sizes)
      : m_data(static_cast<pointer_type>(memory)), m_mapping(Sizing::to_wrap(sizes...)) {
    if constexpr (has_custom_accessor) m_data.take_accessor(sizes...);
    if constexpr (Impl::is_data_handle<Impl::Bare<Pointer>> && traits::is_managed) {
      static_cast<Impl::Handle&>(m_handle) = memory.impl_owner();
    } else {
      SPOROS_IF_BOUNDS_CHECKED(m_handle.origin() = Impl::origin_of(data());)
    }
  }
  template <class... Sizes>
  KOKKOS_FUNCTION explicit View(std::nullptr_t, Sizes... sizes) : m_mapping(Sizing::to_wrap(sizes...)) {}

  /// Takes the next piece of a team's scratch memory.
  template <class Space, class... Sizes>
  KOKKOS_FUNCTION explicit View(const ScratchMemorySpace<Space>& scratch, Sizes... sizes)
      : m_mapping(Sizing::to_wrap(sizes...)) {
    SPOROS_IF_BOUNDS_CHECKED(m_handle.origin() = {"a scratch View"};)
    constexpr std::size_t needed = memory_traits::is_aligned ? scratch_alignment : alignof(value_type);
    m_data = static_cast<pointer_type>(scratch.impl_for_view(span() * sizeof(value_type), scratch_alignment, needed));
    if constexpr (has_custom_accessor) m_data.take_accessor(sizes...);
  }

  /// Shares the data of a View of a compatible type.
  template <class D, class... P, std::enable_if_t<Impl::may_assign<traits, ViewTraits<D, P...>>, int> = 0>
  KOKKOS_FUNCTION View(const View<D, P...>& other)
      : View(other.impl_handle(), other.data(), impl_mapping_type::like(other.impl_mapping())) {
    if constexpr (has_custom_accessor) {
      m_data.set_accessor(Custom(Impl::NaturalAccessor<View<D, P...>>(other.accessor())));
    }
    // The mapping of a program's own layout checks its conversions itself.
    if constexpr (!Impl::may_always_assign<traits, ViewTraits<D, P...>> && impl_mapping_type::is_built_in) {
      if (m_mapping.matches(other.impl_mapping())) return;
#if !SPOROS_DEVICE_PASS
      if (!Impl::on_gpu()) Impl::fail_assignment(other.label(), other.impl_mapping().shape(), m_mapping.shape());
#endif
      abort("A View was assigned to one whose static extents or layout it does not fit.");
    }
  }

#if defined(SPOROS_UNAVAILABLE)
  template <class = void>
  KOKKOS_FUNCTION explicit View(Impl::Unshareable<traits>);
  template <class = void>
  KOKKOS_FUNCTION void operator=(Impl::Unshareable<traits>);
#endif

  /// Wraps the elements of an mdspan.
  template <class... M, std::enable_if_t<Impl::view_takes<traits, mdspan<M...>>, int> = 0>
  SPOROS_EXPLICIT_IF(traits::is_managed || !std::is_convertible_v<mdspan<M...>, Impl::NaturalSpan<traits>>)
  KOKKOS_FUNCTION View(const mdspan<M...>& span) : View(span.data_handle(), span.mapping()) {
    if constexpr (has_custom_accessor) m_data.set_accessor(Custom(span.accessor()));
  }

  /// A subview of `parent`.
  template <class D, class... P, class Slice, class... Slices>
  KOKKOS_FUNCTION View(const View<D, P...>& parent, Slice slice, Slices... slices)
      : View(Impl::Slicing<View<D, P...>, Slice, Slices...>::apply(parent, slice, slices...)) {}

  KOKKOS_FUNCTION View(const Impl::Handle& handle, pointer_type memory, const impl_mapping_type& map)
      : m_data(memory), m_mapping(map), m_handle(traits::is_managed ? handle : Impl::Handle()) {
    SPOROS_IF_BOUNDS_CHECKED(m_handle.origin() = handle.origin();)
  }

  /// Joins an impl_track() and an impl_map().
  template <class Other, std::enable_if_t<Impl::may_assign<traits, Other>, int> = 0>
  KOKKOS_FUNCTION View(const Impl::Handle& handle, const Impl::ViewMapping<Other, void>& map)
      : View(View<typename Other::data_type, typename Other::array_layout, typename Other::device_type>(
            handle, map.data(), map.m_impl_offset.mapping())) {}

  /// The element at these indices. Only a checked build checks them.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == traits::rank, "A View takes one index for each of its dimensions.");
    static_assert((Impl::is_index_like<Indices> && ...), "A View's indices must convert to integers.");
    SPOROS_IF_BOUNDS_CHECKED(Impl::check_access(*this, static_cast<Impl::Index>(indices)...);)
    if constexpr (has_custom_accessor) {
      const auto offset = static_cast<std::size_t>(m_mapping.offset(static_cast<Impl::Index>(indices)...));
      return m_data.accessor().access(elements(), offset);
    } else {
      return elements()[m_mapping.offset(static_cast<Impl::Index>(indices)...)];
    }
  }

  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](I index) const {
    return (*this)(index);
  }

  /// As operator(), but takes surplus indices, which must be 0.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type access(Indices... indices) const {
    const Impl::Index padded[Impl::max_rank] = {static_cast<Impl::Index>(indices)...};
    SPOROS_IF_BOUNDS_CHECKED(Impl::check_indices_of(m_handle.origin().describe(), m_mapping, indices...);)
    return impl_at(padded);
  }

  /// The extent of dimension `r`, or 1 beyond the rank.
  template <class I>
  KOKKOS_FUNCTION constexpr std::size_t extent(I r) const noexcept {
    return m_mapping.extent(static_cast<std::size_t>(r));
  }
  template <class I>
  KOKKOS_FUNCTION constexpr int extent_int(I r) const noexcept {
    return static_cast<int>(extent(r));
  }
  KOKKOS_FUNCTION static constexpr std::size_t static_extent(unsigned r) noexcept {
    return traits::dimension::static_extent(r);
  }

  /// The distance in elements between neighbours along dimension `r`.
  template <class I>
  KOKKOS_FUNCTION constexpr std::size_t stride(I r) const {
    return m_mapping.stride(static_cast<std::size_t>(r));
  }
  /// Writes every stride, and then the span.
  template <class I>
  KOKKOS_FUNCTION void stride(I* strides) const {
    for (unsigned r = 0; r != traits::rank; ++r) strides[r] = static_cast<I>(stride(r));
    strides[traits::rank] = static_cast<I>(span());
  }
  KOKKOS_FUNCTION constexpr std::size_t stride_0() const { return stride(0); }
  KOKKOS_FUNCTION constexpr std::size_t stride_1() const { return stride(1); }
  KOKKOS_FUNCTION constexpr std::size_t stride_2() const { return stride(2); }
  KOKKOS_FUNCTION constexpr std::size_t stride_3() const { return stride(3); }
  KOKKOS_FUNCTION constexpr std::size_t stride_4() const { return stride(4); }
  KOKKOS_FUNCTION constexpr std::size_t stride_5() const { return stride(5); }
  KOKKOS_FUNCTION constexpr std::size_t stride_6() const { return stride(6); }
  KOKKOS_FUNCTION constexpr std::size_t stride_7() const { return stride(7); }

  /// What sizes another View like this one: a layout object, or for a program's own layout its mapping.
  KOKKOS_FUNCTION constexpr auto layout() const {
    if constexpr (Impl::compiles<Impl::LayoutObjectOf, decltype(m_mapping.layout())>) {
      return m_mapping.layout().impl_layout();
    } else {
      return m_mapping.layout();
    }
  }
  KOKKOS_FUNCTION constexpr std::size_t size() const { return m_mapping.size(); }
  /// The elements from the first to the last, gaps included.
  KOKKOS_FUNCTION constexpr std::size_t span() const { return m_mapping.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return m_mapping.is_contiguous(); }
  KOKKOS_FUNCTION constexpr pointer_type data() const { return m_data; }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return data() != nullptr; }

  // The observers of an mdspan. The built-in layouts store a tuned mapping of their own, so these return by value.
  KOKKOS_FUNCTION constexpr extents_type extents() const { return Conversion::extents_of(m_mapping); }
  KOKKOS_FUNCTION constexpr mapping_type mapping() const { return Conversion::to_span(m_mapping); }
  KOKKOS_FUNCTION accessor_type accessor() const {
    if constexpr (has_custom_accessor) {
      return m_data.accessor();
    } else {
      return {};
    }
  }
  /// Converts to `data()`. Unless the accessor is a program's own, it also shares the ownership of the allocation.
  KOKKOS_FUNCTION data_handle_type data_handle() const {
    if constexpr (has_custom_accessor) {
      return data();
    } else {
      return {m_data, m_handle};
    }
  }
  /// A template, so that clang-tidy does not ask for it in place of every `size() == 0`, which Kokkos 4 code must
  /// write.
  template <class = void>
  KOKKOS_FUNCTION constexpr bool empty() const {
    return size() == 0;
  }
  KOKKOS_FUNCTION constexpr bool is_unique() const { return mapping().is_unique(); }
  KOKKOS_FUNCTION constexpr bool is_exhaustive() const { return mapping().is_exhaustive(); }
  KOKKOS_FUNCTION constexpr bool is_strided() const { return mapping().is_strided(); }
  KOKKOS_FUNCTION static constexpr bool is_always_unique() { return mapping_type::is_always_unique(); }
  KOKKOS_FUNCTION static constexpr bool is_always_exhaustive() { return mapping_type::is_always_exhaustive(); }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() { return impl_mapping_type::has_strides; }

  /// An mdspan of the same elements. It does not keep them alive.
  template <class... Accessor>
  KOKKOS_FUNCTION auto to_mdspan(const Accessor&... given) const {
    return Impl::span_of(*this, given...);
  }
  template <class... M, std::enable_if_t<Impl::view_gives<View, mdspan<M...>>, int> = 0>
  KOKKOS_FUNCTION operator mdspan<M...>() const {
    return mdspan<M...>(to_mdspan(Impl::AccessorTowards<View, mdspan<M...>>(accessor())));
  }

  SPOROS_NOINLINE std::string label() const { return impl_label().c_str(); }

  /// How many Views own the allocation. Those inside kernels do not count.
  KOKKOS_FUNCTION int use_count() const {
#if !SPOROS_DEVICE_PASS
    if (m_handle.get() != nullptr && !Impl::on_gpu()) return m_handle.get()->owners;
#endif
    return 0;
  }

  /// Lets go of the allocation, and wraps `memory` with the same extents.
  KOKKOS_FUNCTION void assign_data(pointer_type memory) {
    static_cast<Impl::Handle&>(m_handle) = Impl::Handle();
    m_data = memory;
  }

  /// The bytes that a View with these extents, or this layout, needs to wrap.
  template <class... Sizes>
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(Sizes... sizes) {
    return Sizing::unchecked(sizes...).span() * sizeof(value_type);
  }

  /// The bytes of scratch to ask for, alignment included.
  template <class... Sizes>
  KOKKOS_FUNCTION static constexpr std::size_t shmem_size(Sizes... sizes) {
    return required_allocation_size(sizes...) + scratch_alignment;
  }

  KOKKOS_FUNCTION const Impl::Handle& impl_handle() const { return m_handle; }
  KOKKOS_FUNCTION constexpr const impl_mapping_type& impl_mapping() const { return m_mapping; }
  template <class Tracker = Impl::SharedAllocationTracker>
  KOKKOS_FUNCTION Tracker impl_track() const {
    return Tracker(m_handle);
  }
  template <class Map = Impl::ViewMapping<traits, void>>
  KOKKOS_FORCEINLINE_FUNCTION Map impl_map() const {
    return Map(data(), m_mapping);
  }
  KOKKOS_FUNCTION void impl_set_accessor(const accessor_type& given) { m_data.set_accessor(given); }
  /// The element whose indices start this array.
  KOKKOS_FORCEINLINE_FUNCTION reference_type impl_at(const Impl::Index* indices) const {
    return at(indices, std::make_index_sequence<traits::rank>());
  }
  Impl::Label impl_label() const {
    const auto* const allocation = impl_handle().template get<Impl::Allocation>();
    return allocation != nullptr ? Impl::Label(allocation->label) : Impl::Label();
  }

 private:
  using Handle = Impl::HandleOf<View, typename traits::hooks_policy>;
  template <class Owner, class Hooks>
  friend class Impl::HookedHandle;

  using Sizing = Impl::Sizing<impl_mapping_type>;
  using Conversion = Impl::MappingConversion<impl_mapping_type, std::make_index_sequence<traits::rank>>;

  /// Small elements start at a multiple of their size: see Team.ScratchStartsAtAMultipleOfASmallElementIfThereIsRoom.
  static constexpr std::size_t scratch_alignment = memory_traits::is_aligned ? Impl::memory_alignment
                                                   : sizeof(value_type) <= Impl::memory_alignment ? sizeof(value_type)
                                                                                                  : alignof(value_type);

  KOKKOS_FORCEINLINE_FUNCTION pointer_type elements() const {
    // Each compiler pass knows on_gpu() as a constant, so these tests cost a correct program nothing.
#if SPOROS_HAS_GPU
    if constexpr (!Impl::device_can_reach<typename traits::memory_space>) {
      if (Impl::on_gpu())
        abort("A GPU kernel indexed a View in host memory. Give it a copy in the GPU's memory space.");
    }
#endif
#if !SPOROS_DEVICE_PASS
    if constexpr (!Impl::host_can_reach<typename traits::memory_space>) {
      if (!Impl::on_gpu()) Impl::fail_host_access(impl_label(), traits::memory_space::name());
    }
#endif
    if constexpr (memory_traits::is_aligned) {
      return static_cast<pointer_type>(__builtin_assume_aligned(data(), Impl::memory_alignment));
    } else {
      return m_data;
    }
  }

  template <std::size_t... R>
  KOKKOS_FORCEINLINE_FUNCTION reference_type at([[maybe_unused]] const Impl::Index* indices,
                                                std::index_sequence<R...>) const {
    return (*this)(indices[R]...);
  }

  typename Access::stored m_data = nullptr;
  impl_mapping_type m_mapping;
  Handle m_handle;  // last, because assigning it may free the View that is being assigned from
};

/// Kokkos 4 pads the arguments of a DualView's Views with void, Kokkos 5 does not, and Tpetra deduces a Device from the
/// padded spelling. With that as a base class, one type matches both.
template <class T, class Execution, class Memory>
class View<T*, Device<Execution, Memory>> : public View<T*, Device<Execution, Memory>, void, void> {
  using Padded = View<T*, Device<Execution, Memory>, void, void>;

 public:
  using traits = ViewTraits<T*, Device<Execution, Memory>>;
  using const_type = View<typename traits::const_data_type, Device<Execution, Memory>>;
  using non_const_type = View<typename traits::non_const_data_type, Device<Execution, Memory>>;

  using Padded::Padded;
  View() = default;
  KOKKOS_FUNCTION View(const Padded& other) : Padded(other) {}

#if defined(SPOROS_UNAVAILABLE)
  template <class = void>
  KOKKOS_FUNCTION void operator=(Impl::Unshareable<traits>);
#endif
};

/// Whether two Views are the same kind of handle to the same elements.
template <class... A, class... B>
KOKKOS_FUNCTION bool operator==(const View<A...>& a, const View<B...>& b) {
  using First = typename View<A...>::traits;
  using Second = typename View<B...>::traits;
  if constexpr (std::is_same_v<typename First::const_value_type, typename Second::const_value_type> &&
                std::is_same_v<typename First::array_layout, typename Second::array_layout> &&
                std::is_same_v<typename First::memory_space, typename Second::memory_space> &&
                First::rank == Second::rank) {
    return a.data() == b.data() && a.impl_mapping().matches(b.impl_mapping());
  } else {
    return false;
  }
}

template <class... A, class... B>
KOKKOS_FUNCTION bool operator!=(const View<A...>& a, const View<B...>& b) {
  return !(a == b);
}

/// Whether `to = from` would succeed.
template <class... To, class... From>
KOKKOS_FUNCTION bool is_assignable(const View<To...>& /*to*/, [[maybe_unused]] const View<From...>& from) {
  using Map = typename View<To...>::impl_mapping_type;
  if constexpr (!Impl::may_assign<ViewTraits<To...>, ViewTraits<From...>>) {
    return false;
  } else if constexpr (Map::is_built_in) {
    return Map::like(from.impl_mapping()).matches(from.impl_mapping());
  } else {
    for (int r = Map::rank_dynamic; r < Map::rank; ++r) {
      if (from.extent(r) != View<To...>::static_extent(r)) return false;
    }
    return true;
  }
}

/// Whether it would succeed for any two Views of these types.
template <class To, class From>
inline constexpr bool is_always_assignable_v =
    Impl::may_always_assign<typename Impl::Bare<To>::traits, typename Impl::Bare<From>::traits>;

template <class To, class From>
struct is_always_assignable : std::bool_constant<is_always_assignable_v<To, From>> {};

template <class... Args>
KOKKOS_FUNCTION constexpr std::size_t rank(const View<Args...>& /*view*/) {
  return ViewTraits<Args...>::rank;
}

namespace Impl {

/// The same elements as they are stored, without a program's own accessor.
template <class ViewType>
KOKKOS_FUNCTION decltype(auto) without_accessor(const ViewType& view) {
  if constexpr (has_custom_accessor<ViewType>) {
    using Stored = View<typename ViewType::data_type, typename ViewType::array_layout, typename ViewType::device_type,
                        typename ViewType::memory_traits>;
    return Stored(view.impl_handle(), view.data(), view.impl_mapping());
  } else {
    return view;
  }
}

}  // namespace Impl

}  // namespace Kokkos
