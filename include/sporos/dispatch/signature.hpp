// Reads the parameters of a functor's call operator, where it has just one that fits.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl {

template <class Functor, class... Args>
using CallOf = decltype(std::declval<Functor&>()(std::declval<Args>()...));

template <class Tag>
struct SignatureProbe {
  template <class Result, class Class, class... Parameters>
  static TypeList<Bare<Parameters>...> of(Result (Class::*)(Tag, Parameters...) const);
  template <class Result, class Class, class... Parameters>
  static TypeList<Bare<Parameters>...> of(Result (Class::*)(const Tag&, Parameters...) const);
};

template <>
struct SignatureProbe<void> {
  template <class Result, class Class, class... Parameters>
  static TypeList<Bare<Parameters>...> of(Result (Class::*)(Parameters...) const);
};

/// Both passes must choose the same kernel, so neither reads the parameters of a functor that the host pass cannot.
template <class Functor>
inline constexpr bool is_opaque_lambda = SPOROS_IS_OPAQUE_LAMBDA(Functor);

template <class Functor, class Tag>
using ProbedParameters =
    std::enable_if_t<!is_opaque_lambda<Functor>, decltype(SignatureProbe<Tag>::of(&Functor::operator()))>;

/// The parameter types after the tag, or an empty list if the operator is a template or overloaded.
template <class Functor, class Tag>
using ParametersOf = DetectedOr<TypeList<>, ProbedParameters, Functor, Tag>;

template <std::size_t I, class List>
struct TypeAt : TypeIs<void> {};
template <class First, class... Rest>
struct TypeAt<0, TypeList<First, Rest...>> : TypeIs<First> {};
template <std::size_t I, class First, class... Rest>
struct TypeAt<I, TypeList<First, Rest...>> : TypeAt<I - 1, TypeList<Rest...>> {};

/// The type of parameter `I` after the tag, or void.
template <std::size_t I, class Functor, class Tag>
using ParameterOf = typename TypeAt<I, ParametersOf<Functor, Tag>>::type;

template <class Functor, class Tag, std::size_t... R>
constexpr bool takes_ints(std::index_sequence<R...>) {
  return (std::is_same_v<ParameterOf<R, Functor, Tag>, int> && ...);
}

/// The type to count a policy's loops in. A body that takes `int` gets an `int` loop: a compiler will not vectorise
/// over a wider counter that is cut down on every trip, and a GPU computes faster in 32 bits.
template <class Policy, class Functor>
using LoopIndex = std::conditional_t<sizeof(typename Policy::index_type) >= sizeof(int) &&
                                         takes_ints<Functor, typename Policy::work_tag>(
                                             std::make_index_sequence<Policy::impl_rank>()),
                                     int, typename Policy::index_type>;

}  // namespace Kokkos::Impl
