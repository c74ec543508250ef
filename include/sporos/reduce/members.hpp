// Which of init, join and final a functor or a reducer brings to a reduction of `T`, with one `Tag` or none.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl {

template <class Source, class Value, class... Tag>
using InitCall = decltype(std::declval<Source&>().init(std::declval<Tag>()..., std::declval<Value>()));
template <class Source, class Value, class... Tag>
using JoinCall =
    decltype(std::declval<Source&>().join(std::declval<Tag>()..., std::declval<Value>(), std::declval<Value>()));
template <class Source, class Value, class... Tag>
using FinalCall = decltype(std::declval<Source&>().final(std::declval<Tag>()..., std::declval<Value>()));
// These compile only if the name is neither overloaded nor a template.
template <class Source>
using SoleInit = decltype(&Source::init);
template <class Source>
using SoleJoin = decltype(&Source::join);

/// Whether the member that `Call` names is meant for a reduction.
///
/// A class that is its own functor may use the name for something else, such as `init(double cutoff)`. That member
/// accepts a read-only value, and one for a reduction does not. The test is skipped for a const member unless
/// `must_write` is set, since `final` may only read its value, and an overload set may hold members of both kinds.
template <template <class...> class Call, bool must_write, class Source, class T, class... Tag>
constexpr bool serves_reduction() {
  using Element = std::remove_extent_t<T>;
  using Writable = std::conditional_t<std::is_array_v<T>, Element*, Element&>;
  using ReadOnly = std::conditional_t<std::is_array_v<T>, const Element*, Element&&>;
  if constexpr (!compiles<Call, Source, Writable, Tag...>) {
    return false;
  } else if constexpr (!must_write && compiles<Call, const Source, Writable, Tag...>) {
    return true;
  } else {
    return !compiles<Call, Source, ReadOnly, Tag...>;
  }
}

template <class Source, class T, class... Tag>
inline constexpr bool has_init = serves_reduction<InitCall, compiles<SoleInit, Source>, Source, T, Tag...>();
template <class Source, class T, class... Tag>
inline constexpr bool has_join = serves_reduction<JoinCall, compiles<SoleJoin, Source>, Source, T, Tag...>();
template <class Source, class T, class... Tag>
inline constexpr bool has_final = serves_reduction<FinalCall, false, Source, T, Tag...>();
template <class... Question>
inline constexpr bool overrides_anything = has_init<Question...> || has_join<Question...> || has_final<Question...>;

}  // namespace Kokkos::Impl
