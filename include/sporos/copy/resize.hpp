// Gives a View new extents. Other handles to its data keep the old allocation.
#pragma once

#include <sporos/copy/deep_copy.hpp>

namespace Kokkos {

namespace Impl {

/// The first argument of resize and realloc: view_alloc(...), one of its flags, or an instance.
template <class Option>
std::enable_if_t<std::is_empty_v<Option> || is_execution_space_v<Option>, ViewCtorProp<Option>> resize_options(
    const Option& option) {
  return view_alloc(option);
}
template <class... Options>
const ViewCtorProp<Options...>& resize_options(const ViewCtorProp<Options...>& options) {
  static_assert(!ViewCtorProp<Options...>::has_label, "resize and realloc keep the View's label: pass none.");
  return options;
}

template <class Option>
using IfResizeOptions = decltype(void(resize_options(std::declval<const Option&>())));

/// The options for the allocation that replaces that of `view`. It keeps the label. It also keeps the instance of a
/// program's own memory space, such as a pool or a NUMA node, unless `option` names another.
template <class Option, class ViewType>
auto options_to_replace(const ViewType& view, const Option& option) {
  using Memory = typename ViewType::memory_space;
  auto options = resize_options(option).labelled(view.label());
  if constexpr (is_built_in_memory<Memory> || decltype(options)::has_memory_space) {
    return options;
  } else {
    auto with_memory = options.template labelled<Memory>(options.label);
    with_memory.memory = memory_space_of<Memory>(view.impl_handle().template get<Allocation>());
    return with_memory;
  }
}

/// Checks the new sizes, before anything is given up.
template <class ViewType, class... Sizes>
bool has_sizes(const ViewType& view, Sizes... sizes) {
  const auto wanted = Sizing<typename ViewType::impl_mapping_type>::to_allocate(
      view.impl_label(), sizeof(typename ViewType::value_type), sizes...);
  return view.is_allocated() && wanted.matches(view.impl_mapping());
}

/// An empty View that keeps the accessor of `view`.
template <class ViewType>
ViewType emptied([[maybe_unused]] const ViewType& view) {
  ViewType result;
  if constexpr (has_custom_accessor<ViewType>) result.impl_set_accessor(view.accessor());
  return result;
}

/// A new View that keeps the accessor of `view`.
template <class ViewType, class Options, class... Sizes>
ViewType allocate_like([[maybe_unused]] const ViewType& view, const Options& options, const Sizes&... sizes) {
  ViewType result(options, sizes...);
  if constexpr (has_custom_accessor<ViewType>) result.impl_set_accessor(view.accessor());
  return result;
}

template <class Space, class ViewType>
void copy_common_part(const Space& space, const ViewType& to, const ViewType& from) {
  using Memory = typename ViewType::memory_space;
  if (!from.is_allocated()) return;
  Shape common = to.impl_mapping().shape_without_strides();
  for (int r = 0; r < common.rank; ++r) common.extent[r] = min_of(common.extent[r], from.impl_mapping().extent(r));

  if constexpr (is_out_of_reach<Memory>) {
    if (to.span() == 0) return;
    const auto image = host_image_of(to, true);
    copy_common_part(space, image, host_image_of(from, true));
    space.fence("Kokkos::resize: before copy_from_host");
    OwnCopies<Memory>::from_host(to.data(), image.data(), to.span() * sizeof(typename ViewType::value_type));
  } else if constexpr (is_plain_view<ViewType>) {
    Strided<typename ViewType::value_type, Memory> target{to.data(), to.impl_mapping().shape()};
    Strided<typename ViewType::const_value_type, Memory> source{from.data(), from.impl_mapping().shape()};
    for (int r = 0; r < common.rank; ++r) target.shape.extent[r] = source.shape.extent[r] = common.extent[r];
    transfer(space, target, source);
  } else {
    assign_by_index<Space>(space, to, from, common);
  }
}

}  // namespace Impl

/// Moves `view` to an allocation with new extents, or a new layout, and keeps the elements that both have. If that
/// fails, `view` is as it was.
template <class Option, class T, class... P, class... Sizes, class = Impl::IfResizeOptions<Option>>
void resize(const Option& option, View<T, P...>& view, Sizes... sizes) {
  if (Impl::has_sizes(view, sizes...)) return;
  const auto options = Impl::options_to_replace(view, option);
  auto resized = Impl::allocate_like(view, options, sizes...);
  const auto& to = Impl::without_accessor(resized);
  const auto& from = Impl::without_accessor(view);
  using Options = std::remove_const_t<decltype(options)>;
  if constexpr (Impl::instance_can_access<Options, typename View<T, P...>::memory_space>()) {
    Impl::copy_common_part(options.instance, to, from);
  } else {
    using Space =
        std::conditional_t<Options::sequential_host_init, Serial, Impl::CopySpace<View<T, P...>, View<T, P...>>>;
    fence("Kokkos::resize: before");
    Impl::copy_common_part(Space(), to, from);
    fence("Kokkos::resize: after");
  }
  const Impl::InstanceScope scope(options.has_execution_space);
  view = std::move(resized);
}

template <class T, class... P, class... Sizes>
void resize(View<T, P...>& view, Sizes... sizes) {
  Kokkos::resize(view_alloc(), view, sizes...);
}

/// Gives `view` new extents and fresh elements. It frees before it allocates, so the two sizes need not fit together.
template <class Option, class T, class... P, class... Sizes, class = Impl::IfResizeOptions<Option>>
void realloc(const Option& option, View<T, P...>& view, Sizes... sizes) {
  using Value = typename View<T, P...>::value_type;
  const auto options = Impl::options_to_replace(view, option);
  const Impl::InstanceScope scope(options.has_execution_space);
  if (!Impl::has_sizes(view, sizes...)) {
    view = Impl::emptied(view);
    view = Impl::allocate_like(view, options, sizes...);
  } else if constexpr (decltype(options)::initialize) {
    if constexpr (!std::is_trivially_copyable_v<Value>) {
      view = Impl::allocate_like(view, options, sizes...);
    } else if constexpr (decltype(options)::has_execution_space) {
      deep_copy(options.instance, Impl::without_accessor(view), Value());
    } else {
      deep_copy(Impl::without_accessor(view), Value());
    }
  }
}

template <class T, class... P, class... Sizes>
void realloc(View<T, P...>& view, Sizes... sizes) {
  Kokkos::realloc(view_alloc(), view, sizes...);
}

}  // namespace Kokkos
