// The order in which an MDRange should walk a layout, as kokkos-fft asks for it.
#pragma once

#include <sporos/policy/traits.hpp>
#include <sporos/view/view.hpp>

namespace Kokkos {
namespace Impl {

/// Only LayoutLeft and LayoutRight tell their order by their type. Any other leaves it to the execution space.
template <class Layout>
struct layout_iterate_type_selector {
  static constexpr Iterate inner_iteration_pattern = std::is_same_v<Layout, LayoutLeft>    ? Iterate::Left
                                                     : std::is_same_v<Layout, LayoutRight> ? Iterate::Right
                                                                                           : Iterate::Default;
  static constexpr Iterate outer_iteration_pattern = inner_iteration_pattern;
};

}  // namespace Impl

// Programs for older releases of Kokkos name it without `Impl`.
using Impl::layout_iterate_type_selector;

}  // namespace Kokkos
