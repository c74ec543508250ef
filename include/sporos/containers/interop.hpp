// The one spelling of a View type that language bindings register.
#pragma once

#include <sporos/containers/dyn_rank_view.hpp>

namespace Kokkos {

namespace Impl {

/// `Container<Args..., Traits>`, without `Traits` if those are the default.
template <template <class, class...> class Container, class Traits, class Data, class... Args>
using WithTraitsIfAny =
    std::conditional_t<Traits::impl_value == 0, Container<Data, Args...>, Container<Data, Args..., Traits>>;

}  // namespace Impl

namespace Experimental {

/// A View or DynRankView type with its layout and memory space spelled out.
template <class ViewType>
struct python_view_type;

template <class Data, class... Properties>
struct python_view_type<View<Data, Properties...>> {
  using traits = ViewTraits<Data, Properties...>;
  using type = Kokkos::Impl::WithTraitsIfAny<View, typename traits::memory_traits, Data, typename traits::array_layout,
                                             typename traits::memory_space, typename traits::hooks_policy>;
};

template <class T, class... Properties>
struct python_view_type<DynRankView<T, Properties...>> {
  using traits = ViewTraits<T, Properties...>;
  using type = Kokkos::Impl::WithTraitsIfAny<DynRankView, typename traits::memory_traits, T,
                                             typename traits::array_layout, typename traits::memory_space>;
};

template <class ViewType>
using python_view_type_t = typename python_view_type<Kokkos::Impl::Bare<ViewType>>::type;

template <class ViewType>
python_view_type_t<ViewType> as_python_type(const ViewType& view) {
  return view;
}

}  // namespace Experimental
}  // namespace Kokkos
