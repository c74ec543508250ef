// Reads a View's template arguments, and fills in the defaults.
#pragma once

#include <sporos/space/host_space.hpp>
#include <sporos/space/scratch.hpp>
#include <sporos/view/hooks.hpp>
#include <sporos/view/mdspan/from_view.hpp>

namespace Kokkos {

template <class DataType, class... Properties>
class View;

/// The types that describe `View<DataType, Properties...>`.
template <class DataType, class... Properties>
struct ViewTraits {
  static_assert(
      ((std::is_void_v<Properties> || is_space_v<Properties> || is_array_layout_v<Properties> ||
        is_memory_traits_v<Properties> || Experimental::is_hooks_policy_v<Properties> ||
        Impl::is_accessor<Properties>::value) &&
       ...),
      "After its data type, a View takes a layout, a space and MemoryTraits, and then an accessor, each optional.");

  using impl_accessor_argument = Impl::AccessorArgument<Impl::FirstOr<Impl::is_accessor, void, Properties...>>;
  using impl_space = Impl::FirstOr<is_space, typename impl_accessor_argument::space, Properties...>;
  using execution_space = typename impl_space::execution_space;
  using memory_space = typename impl_space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using host_mirror_space = Impl::HostMirrorSpace<impl_space>;
  using array_layout = Impl::FirstOr<is_array_layout, typename execution_space::array_layout, Properties...>;
  using memory_traits = Impl::FirstOr<is_memory_traits, typename impl_accessor_argument::memory_traits, Properties...>;
  using hooks_policy = Impl::FirstOr<Experimental::is_hooks_policy, Experimental::DefaultViewHooks, Properties...>;
  using size_type = typename memory_space::size_type;
  using specialize = void;

  using dimension = typename Impl::SplitDataType<DataType>::extents;
  using value_type = typename Impl::SplitDataType<DataType>::value_type;
  using const_value_type = std::add_const_t<value_type>;
  using non_const_value_type = std::remove_const_t<value_type>;
  using impl_custom_accessor = typename impl_accessor_argument::template custom<value_type>;

  using data_type = DataType;
  using const_data_type = Impl::DataTypeOf<const_value_type, dimension>;
  using non_const_data_type = Impl::DataTypeOf<non_const_value_type, dimension>;
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;

  static constexpr unsigned rank = dimension::rank;
  static constexpr unsigned rank_dynamic = dimension::rank_dynamic;
  static constexpr bool is_hostspace = std::is_same_v<memory_space, HostSpace>;
  static constexpr bool is_managed = !memory_traits::is_unmanaged;
  static constexpr bool is_random_access = memory_traits::is_random_access;

  static_assert(rank <= Impl::max_rank, "A View has at most 8 dimensions.");
};

/// A View may be spelled as an mdspan is: `View<double, dextents<int, 2>, layout_left, Accessor>`. Its offsets have
/// 64 bits whatever the index type.
template <class T, class IndexType, std::size_t... Fixed, class... Properties>
struct ViewTraits<T, extents<IndexType, Fixed...>, Properties...>
    : ViewTraits<Impl::DataTypeOf<typename Impl::SplitDataType<T>::value_type,
                                  Impl::Extents<(Fixed == dynamic_extent ? 0 : Fixed)...>>,
                 typename Impl::AsViewArgument<Properties>::type...> {
  static_assert(std::is_same_v<typename Impl::NaturalExtents<typename ViewTraits::dimension>::type,
                               extents<std::size_t, Fixed...>>,
                "A View's run-time extents come before its static ones, and no static extent is 0.");
};

template <class T>
inline constexpr bool is_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<View<DataType, Properties...>> = true;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<const View<DataType, Properties...>> = true;

template <class T>
struct is_view : std::bool_constant<is_view_v<T>> {};

namespace Impl {

template <std::size_t... A, std::size_t... B>
constexpr bool extents_may_agree(Extents<A...>, Extents<B...>) {
  if constexpr (sizeof...(A) == sizeof...(B)) {
    return ((A == 0 || B == 0 || A == B) && ...);
  } else {
    return false;
  }
}

/// Whether a View with layout `To` may refer to the elements of one with layout `From` and extents `Fixed`.
template <class To, class From, class Fixed>
constexpr bool layouts_may_agree() {
  if constexpr (std::is_same_v<To, From>) {
    return true;
  } else if constexpr (is_built_in_layout<To> && is_built_in_layout<From>) {
    return Fixed::rank < 2 || std::is_same_v<To, LayoutStride> || std::is_same_v<From, LayoutStride>;
  } else if constexpr (std::is_same_v<To, LayoutStride>) {
    return CustomMapping<From, Fixed>::has_strides;
  } else {
    return false;
  }
}

/// Whether the types allow a View with traits `To` to refer to the data of one with traits `From`.
template <class To, class From>
inline constexpr bool may_assign =
    (std::is_same_v<typename To::value_type, typename From::value_type> ||
     std::is_same_v<typename To::value_type, typename From::const_value_type>) &&
    extents_may_agree(typename To::dimension(), typename From::dimension()) &&
    can_alias<typename To::memory_space, typename From::memory_space> &&
    layouts_may_agree<typename To::array_layout, typename From::array_layout, typename From::dimension>() &&
    accessor_converts<typename To::impl_custom_accessor, typename From::impl_custom_accessor, typename To::value_type>;

/// Whether such an assignment also holds whatever the extents and strides turn out to be.
template <class To, class From>
inline constexpr bool may_always_assign =
    may_assign<To, From> && To::dimension::rank_dynamic >= From::dimension::rank_dynamic &&
    (To::dimension::rank == 0 || std::is_same_v<typename To::array_layout, LayoutStride> ||
     !std::is_same_v<typename From::array_layout, LayoutStride>);

/// Whether a View's elements are what `data()` and the strides of a built-in layout reach. Other Views are copied
/// index by index.
template <class ViewType>
inline constexpr bool is_plain_view =
    is_built_in_layout<typename ViewType::array_layout> && !has_custom_accessor<ViewType>;

/// `View<Arguments...>`, with `Accessor` as its last argument unless that is void.
template <class Accessor, class... Arguments>
using ViewWith = std::conditional_t<std::is_void_v<Accessor>, View<Arguments...>, View<Arguments..., Accessor>>;

#if defined(SPOROS_UNAVAILABLE)
/// A parameter that accepts just the Views that one with traits `To` cannot share, so that the compiler gives the
/// reason. Its destructor is private, so that std::is_assignable and its like still answer false.
template <class To>
class Unshareable {
 public:
  template <class D, class... P, std::enable_if_t<!may_assign<To, ViewTraits<D, P...>>, int> = 0>
  SPOROS_UNAVAILABLE(
      "Views share data only if their memory space, rank, layout, element type and accessor agree and no const is "
      "lost, so use deep_copy, a mirror or a subview.")
  KOKKOS_FUNCTION Unshareable(const View<D, P...>&);

 private:
  ~Unshareable() = default;
};
#endif

/// A constant that reads both as `View::rank` and as `View::rank()`.
template <std::size_t N>
struct CallableConstant {
  static constexpr std::size_t value = N;
  KOKKOS_FUNCTION constexpr operator std::size_t() const noexcept { return N; }
  KOKKOS_FUNCTION constexpr std::size_t operator()() const noexcept { return N; }
};

}  // namespace Impl
}  // namespace Kokkos
