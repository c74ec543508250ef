// Mirrors of OffsetView, DynRankView and DynamicView, by the rules for Views.
#pragma once

#include <sporos/copy/mirror.hpp>

namespace Kokkos {

namespace Impl {

/// A container joins in by naming an `impl_view_type`, to which the rules apply, and by having
/// `impl_allocate_like<Space>(options)`.
template <class Source>
using IfViewLike = std::enable_if_t<is_view_v<typename Source::impl_view_type>, int>;

template <bool MayBeSource, class Source, class... Args>
auto mirror_container(const Source& source, const Args&... args) {
  using Request = MirrorRequest<Args...>;
  using Space = typename Request::Space;
  if constexpr (MayBeSource && Mirror<typename Source::impl_view_type, Space>::is_source) {
    return source;
  } else {
    using Target = std::conditional_t<std::is_void_v<Space>, typename Source::host_mirror_space, Space>;
    return source.template impl_allocate_like<Target>(Request::options(args...).labelled(source.label() + "_mirror"));
  }
}

template <class Space, class Options, class Source>
auto mirror_container_and_copy(const Options& options, const Source& source) {
  if constexpr (std::is_same_v<typename Source::memory_space, typename Space::memory_space>) {
    if (!Options::has_execution_space) fence("Kokkos::create_mirror_view_and_copy");
    return source;
  } else {
    using Initialization =
        std::conditional_t<std::is_trivially_copyable_v<typename Source::value_type>, WithoutInitializing_t, void>;
    auto mirror = source.template impl_allocate_like<Space>(
        options.template labelled<Initialization>(options.label.empty() ? source.label() : options.label));
    // Unqualified, because each container declares its deep_copy after this file.
    if constexpr (Options::has_execution_space) {
      deep_copy(options.instance, mirror, source);
    } else {
      deep_copy(mirror, source);
    }
    return mirror;
  }
}

}  // namespace Impl

template <class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror(const Source& source) {
  return Impl::mirror_container<false>(source);
}
template <class Option, class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror(const Option& option, const Source& source) {
  return Impl::mirror_container<false>(source, option);
}
template <class Space, class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror(Impl::WithoutInitializing_t option, const Space& space, const Source& source) {
  return Impl::mirror_container<false>(source, option, space);
}

template <class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror_view(const Source& source) {
  return Impl::mirror_container<true>(source);
}
template <class Option, class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror_view(const Option& option, const Source& source) {
  return Impl::mirror_container<true>(source, option);
}
template <class Space, class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror_view(Impl::WithoutInitializing_t option, const Space& space, const Source& source) {
  return Impl::mirror_container<true>(source, option, space);
}

template <class... Options, class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror_view_and_copy(const Impl::ViewCtorProp<Options...>& options, const Source& source) {
  return Impl::mirror_container_and_copy<Impl::FirstOr<is_memory_space, HostSpace, Options...>>(options, source);
}
template <class Space, class Source, Impl::IfViewLike<Source> = 0, std::enable_if_t<is_space_v<Space>, int> = 0>
auto create_mirror_view_and_copy(const Space& space, const Source& source, const std::string& label = "") {
  return Impl::mirror_container_and_copy<Space>(view_alloc(label, Impl::as_mirror_option(space)), source);
}
template <class Source, Impl::IfViewLike<Source> = 0>
auto create_mirror_view_and_copy(const Source& source) {
  return Impl::mirror_container_and_copy<typename Source::host_mirror_space>(view_alloc(), source);
}

}  // namespace Kokkos
