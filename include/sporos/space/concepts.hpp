// What makes a type a space, a layout, a policy or a reducer: it names itself with the matching alias.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos {

namespace Impl {

template <class T>
using ExecutionSpaceOf = typename T::execution_space;
template <class T>
using MemorySpaceOf = typename T::memory_space;
template <class T>
using DeviceTypeOf = typename T::device_type;
template <class T>
using ArrayLayoutOf = typename T::array_layout;
template <class T>
using MemoryTraitsOf = typename T::memory_traits;
template <class T>
using ExecutionPolicyOf = typename T::execution_policy;
template <class T>
using ReducerOf = typename T::reducer;
template <class T>
using TeamHandleOf = typename T::impl_team_handle;

template <template <class...> class>
struct TemplateName;
/// An mdspan layout policy, which is how a program gives its own layout, has a member template `mapping`.
template <class T>
using MappingTemplateOf = TemplateName<T::template mapping>;

template <template <class...> class Alias, class T>
inline constexpr bool names_itself = std::is_base_of_v<DetectedOr<void, Alias, T>, T>;

}  // namespace Impl

template <class T>
inline constexpr bool is_execution_space_v = Impl::names_itself<Impl::ExecutionSpaceOf, T>;
template <class T>
inline constexpr bool is_memory_space_v = Impl::names_itself<Impl::MemorySpaceOf, T>;
template <class T>
inline constexpr bool is_device_v = Impl::names_itself<Impl::DeviceTypeOf, T>;
template <class T>
inline constexpr bool is_space_v = is_execution_space_v<T> || is_memory_space_v<T> || is_device_v<T>;
template <class T>
inline constexpr bool is_array_layout_v =
    Impl::names_itself<Impl::ArrayLayoutOf, T> || Impl::compiles<Impl::MappingTemplateOf, T>;
template <class T>
inline constexpr bool is_memory_traits_v = Impl::names_itself<Impl::MemoryTraitsOf, T>;
template <class T>
inline constexpr bool is_execution_policy_v = Impl::names_itself<Impl::ExecutionPolicyOf, T>;
template <class T>
inline constexpr bool is_reducer_v = Impl::names_itself<Impl::ReducerOf, T>;
template <class T>
inline constexpr bool is_team_handle_v = Impl::names_itself<Impl::TeamHandleOf, T>;

template <class T>
struct is_execution_space : std::bool_constant<is_execution_space_v<T>> {};
template <class T>
struct is_memory_space : std::bool_constant<is_memory_space_v<T>> {};
template <class T>
struct is_device : std::bool_constant<is_device_v<T>> {};
template <class T>
struct is_space : std::bool_constant<is_space_v<T>> {};
template <class T>
struct is_array_layout : std::bool_constant<is_array_layout_v<T>> {};
template <class T>
struct is_memory_traits : std::bool_constant<is_memory_traits_v<T>> {};
template <class T>
struct is_execution_policy : std::bool_constant<is_execution_policy_v<T>> {};
template <class T>
struct is_reducer : std::bool_constant<is_reducer_v<T>> {};
template <class T>
struct is_team_handle : std::bool_constant<is_team_handle_v<T>> {};

namespace Impl {

/// Picks out the overloads whose first argument is an instance.
template <class Space>
using IfExecutionSpace = std::enable_if_t<is_execution_space_v<Space>, int>;

}  // namespace Impl

#if defined(__cpp_concepts) && __cplusplus >= 202002L
template <class T>
concept ExecutionSpace = is_execution_space_v<T>;
template <class T>
concept MemorySpace = is_memory_space_v<T>;
template <class T>
concept ExecutionPolicy = is_execution_policy_v<T>;
template <class T>
concept TeamHandle = is_team_handle_v<T>;
template <class T>
concept Reducer = is_reducer_v<T>;
#endif

/// An execution space together with a memory space that it can reach.
template <class ExecutionSpace, class MemorySpace>
struct Device {
  using execution_space = ExecutionSpace;
  using memory_space = MemorySpace;
  using device_type = Device;
};

}  // namespace Kokkos
