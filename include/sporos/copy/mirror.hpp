// Views of the same shape in another memory space, usually the host's.
#pragma once

#include <sporos/copy/deep_copy.hpp>

namespace Kokkos {

namespace Impl {

/// A built-in space only names the type of a mirror. An instance of a program's own memory space also allocates it.
template <class Argument>
auto as_mirror_option([[maybe_unused]] const Argument& argument) {
  if constexpr (std::is_same_v<Argument, WithoutInitializing_t>) {
    return argument;
  } else if constexpr (is_memory_space_v<Argument>) {
    if constexpr (is_built_in_memory<Argument>) {
      return NotGiven();
    } else {
      return argument;
    }
  } else {
    return NotGiven();
  }
}

/// The arguments before the View in a call for a mirror: view_alloc(...), or a space, WithoutInitializing, both or
/// none.
template <class... Args>
struct MirrorRequest {
  using Space = FirstOr<is_space, void, Args...>;
  static auto options(const Args&... args) { return view_alloc(as_mirror_option(args)...); }
};

template <class... Options>
struct MirrorRequest<ViewCtorProp<Options...>> {
  static_assert(!ViewCtorProp<Options...>::has_label, "A mirror takes its label from its View: pass none.");
  using Space = FirstOr<is_memory_space, void, Options...>;
  static const auto& options(const ViewCtorProp<Options...>& given) { return given; }
};

template <class Source, class Space>
struct Mirror {
  using type = View<typename Source::non_const_data_type, typename Source::array_layout, Space>;
  static constexpr bool is_source = std::is_same_v<typename Source::memory_space, typename Space::memory_space>;
};

/// A host mirror is written to and has no accessor, so neither a const View nor one with an accessor serves as its own.
template <class Source>
struct Mirror<Source, void> {
  using type = typename Source::host_mirror_type;
  static constexpr bool is_source = host_can_reach<typename Source::memory_space> &&
                                    !std::is_const_v<typename Source::value_type> && !has_custom_accessor<Source>;
};

/// The mirror of a slice leaves out the gaps between its rows.
template <class Source>
auto mirror_layout(const Source& source) {
  const auto mapping = source.impl_mapping().without_pitch();
  return mapping.layout();
}

template <bool MayBeSource, class Source, class... Args>
auto make_mirror(const Source& source, const Args&... args) {
  using Request = MirrorRequest<Args...>;
  using Result = Mirror<Source, typename Request::Space>;
  if constexpr (MayBeSource && Result::is_source) {
    return std::conditional_t<std::is_void_v<typename Request::Space>, typename Result::type, Source>(source);
  } else {
    typename Result::type mirror(Request::options(args...).labelled(source.label() + "_mirror"), mirror_layout(source));
    if constexpr (MayBeSource && !std::is_const_v<typename Source::value_type>) {
      SPOROS_OBSERVE(mirrors(source.data(), mirror.data(), true))
    }
    return mirror;
  }
}

}  // namespace Impl

/// A new View like `source` that the host can reach. A space, WithoutInitializing, both, or view_alloc may come first.
template <class T, class... P>
auto create_mirror(const View<T, P...>& source) {
  return Impl::make_mirror<false>(source);
}
template <class Option, class T, class... P>
auto create_mirror(const Option& option, const View<T, P...>& source) {
  return Impl::make_mirror<false>(source, option);
}
template <class Space, class T, class... P>
auto create_mirror(Impl::WithoutInitializing_t option, const Space& space, const View<T, P...>& source) {
  return Impl::make_mirror<false>(source, option, space);
}

/// As create_mirror, but shares the data of `source` where that will do.
template <class T, class... P>
auto create_mirror_view(const View<T, P...>& source) {
  return Impl::make_mirror<true>(source);
}
template <class Option, class T, class... P>
auto create_mirror_view(const Option& option, const View<T, P...>& source) {
  return Impl::make_mirror<true>(source, option);
}
template <class Space, class T, class... P>
auto create_mirror_view(Impl::WithoutInitializing_t option, const Space& space, const View<T, P...>& source) {
  return Impl::make_mirror<true>(source, option, space);
}

/// The values of `source` in the memory space that `options` name. With an instance among them, it does not wait.
template <class... Options, class T, class... P>
auto create_mirror_view_and_copy(const Impl::ViewCtorProp<Options...>& options, const View<T, P...>& source) {
  using Given = Impl::ViewCtorProp<Options...>;
  using Result = Impl::Mirror<View<T, P...>, Impl::FirstOr<is_memory_space, HostSpace, Options...>>;
  if constexpr (Result::is_source) {
    if (!Given::has_execution_space) fence("Kokkos::create_mirror_view_and_copy");
    return source;
  } else {
    if (source.data() == nullptr) return typename Result::type();
    // Elements that the host copies by assignment must exist first.
    constexpr bool is_assigned =
        !Impl::copies_bytes<Impl::CopySpace<typename Result::type, View<T, P...>>, typename Result::type::value_type,
                            typename Result::type::value_type>;
    using Initialization = std::conditional_t<is_assigned, void, Impl::WithoutInitializing_t>;
    typename Result::type mirror(
        options.template labelled<Initialization>(Given::has_label ? options.label : source.label()),
        Impl::mirror_layout(source));
    SPOROS_OBSERVE(mirrors(source.data(), mirror.data(), false))
    if constexpr (Given::has_execution_space) {
      deep_copy(options.instance, mirror, source);
    } else {
      deep_copy(mirror, source);
    }
    return mirror;
  }
}

/// The values of `source` in the memory of `space`: `source` itself if it is there, else a copy. It waits.
template <class Space, class T, class... P, std::enable_if_t<is_space_v<Space>, int> = 0>
auto create_mirror_view_and_copy([[maybe_unused]] const Space& space, const View<T, P...>& source,
                                 [[maybe_unused]] const std::string& label = {}) {
  using Result = Impl::Mirror<View<T, P...>, Space>;
  if constexpr (Result::is_source) {
    fence("Kokkos::create_mirror_view_and_copy");
    return source;
  } else {
    using Options = Impl::ViewCtorProp<typename Space::memory_space, std::string>;
    const Options options(Impl::as_mirror_option(space), label.empty() ? source.label() : label);
    return typename Result::type(create_mirror_view_and_copy(options, source));
  }
}

template <class T, class... P>
auto create_mirror_view_and_copy(const View<T, P...>& source) {
  return create_mirror_view_and_copy(typename View<T, P...>::host_mirror_type::memory_space(), source);
}

}  // namespace Kokkos
