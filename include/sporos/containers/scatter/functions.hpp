// The free functions that make, merge and resize ScatterViews.
#pragma once

#include <sporos/containers/scatter/scatter_view.hpp>

namespace Kokkos {

namespace Experimental {

/// A ScatterView for `target`. A duplication or a contribution that is left out, or void, is the best for its space.
template <class Op = ScatterSum, class Duplication = void, class Contribution = void, class D, class... P>
auto create_scatter_view(const View<D, P...>& target) {
  using Target = View<D, P...>;
  using Space = typename Target::execution_space;
  using Copying =
      std::conditional_t<std::is_void_v<Duplication>, Kokkos::Impl::DefaultScatterDuplication<Space>, Duplication>;
  using Updating = std::conditional_t<std::is_void_v<Contribution>,
                                      Kokkos::Impl::DefaultScatterContribution<Space, Copying>, Contribution>;
  return ScatterView<D, typename Target::array_layout, typename Target::device_type, Op, Copying, Updating>(target);
}

template <class Op, class D, class... P>
auto create_scatter_view(Op /*operation*/, const View<D, P...>& target) {
  return create_scatter_view<Op>(target);
}

template <class Op, class Duplication, class Contribution, class D, class... P>
auto create_scatter_view(Op /*operation*/, Duplication /*duplication*/, Contribution /*contribution*/,
                         const View<D, P...>& target) {
  return create_scatter_view<Op, Duplication, Contribution>(target);
}

/// Combines the contributions in `from` into `to`.
template <class D, class... P, class... Scatter>
void contribute(const View<D, P...>& to, const ScatterView<Scatter...>& from) {
  from.contribute_into(to);
}

/// The same, queued on `space`.
template <class Space, class D, class... P, class... Scatter>
void contribute(const Space& space, const View<D, P...>& to, const ScatterView<Scatter...>& from) {
  from.contribute_into(space, to);
}

}  // namespace Experimental

template <class... Scatter, class... Sizes>
void resize(Experimental::ScatterView<Scatter...>& scatter, const Sizes&... sizes) {
  scatter.resize(sizes...);
}

template <class Option, class... Scatter, class... Sizes, class = Impl::IfResizeOptions<Option>>
void resize(const Option& option, Experimental::ScatterView<Scatter...>& scatter, const Sizes&... sizes) {
  scatter.resize(option, sizes...);
}

template <class... Scatter, class... Sizes>
void realloc(Experimental::ScatterView<Scatter...>& scatter, const Sizes&... sizes) {
  scatter.realloc(sizes...);
}

template <class Option, class... Scatter, class... Sizes, class = Impl::IfResizeOptions<Option>>
void realloc(const Option& option, Experimental::ScatterView<Scatter...>& scatter, const Sizes&... sizes) {
  scatter.realloc(option, sizes...);
}

}  // namespace Kokkos
