// Reads a View's template arguments, and fills in the defaults.
#pragma once

#include <sporos/space/host_space.hpp>
#include <sporos/space/scratch.hpp>
#include <sporos/view/hooks.hpp>
#include <sporos/view/mapping.hpp>

namespace Kokkos {

template <class DataType, class... Properties>
class View;

/// The types that describe `View<DataType, Properties...>`.
template <class DataType, class... Properties>
struct ViewTraits {
  static_assert(((std::is_void_v<Properties> || is_space_v<Properties> || is_array_layout_v<Properties> ||
                  is_memory_traits_v<Properties> || Experimental::is_hooks_policy_v<Properties>) &&
                 ...),
                "After its data type, a View takes a layout, a space and MemoryTraits, each optional.");

  using impl_space = Impl::FirstOr<is_space, DefaultExecutionSpace, Properties...>;
  using execution_space = typename impl_space::execution_space;
  using memory_space = typename impl_space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using host_mirror_space = Impl::HostMirrorSpace<impl_space>;
  using array_layout = Impl::FirstOr<is_array_layout, typename execution_space::array_layout, Properties...>;
  using memory_traits = Impl::FirstOr<is_memory_traits, MemoryTraits<>, Properties...>;
  using hooks_policy = Impl::FirstOr<Experimental::is_hooks_policy, Experimental::DefaultViewHooks, Properties...>;
  using size_type = typename memory_space::size_type;
  using specialize = void;

  using dimension = typename Impl::SplitDataType<DataType>::extents;
  using value_type = typename Impl::SplitDataType<DataType>::value_type;
  using const_value_type = std::add_const_t<value_type>;
  using non_const_value_type = std::remove_const_t<value_type>;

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

/// Whether the types allow a View with traits `To` to refer to the data of one with traits `From`.
template <class To, class From>
inline constexpr bool may_assign =
    (std::is_same_v<typename To::value_type, typename From::value_type> ||
     std::is_same_v<typename To::value_type, typename From::const_value_type>) &&
    extents_may_agree(typename To::dimension(), typename From::dimension()) &&
    can_alias<typename To::memory_space, typename From::memory_space> &&
    (To::dimension::rank < 2 || std::is_same_v<typename To::array_layout, typename From::array_layout> ||
     std::is_same_v<typename To::array_layout, LayoutStride> ||
     std::is_same_v<typename From::array_layout, LayoutStride>);

/// Whether such an assignment also holds whatever the extents and strides turn out to be.
template <class To, class From>
inline constexpr bool may_always_assign =
    may_assign<To, From> && To::dimension::rank_dynamic >= From::dimension::rank_dynamic &&
    (To::dimension::rank == 0 || std::is_same_v<typename To::array_layout, LayoutStride> ||
     !std::is_same_v<typename From::array_layout, LayoutStride>);

#if defined(SPOROS_UNAVAILABLE)
/// A parameter that accepts just the Views that one with traits `To` cannot share, so that the compiler gives the
/// reason. Its destructor is private, so that std::is_assignable and its like still answer false.
template <class To>
class Unshareable {
 public:
  template <class D, class... P, std::enable_if_t<!may_assign<To, ViewTraits<D, P...>>, int> = 0>
  SPOROS_UNAVAILABLE(
      "Views share data only if their memory space, rank, layout and element type agree and no const is lost, so use "
      "deep_copy, a mirror or a subview.")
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
