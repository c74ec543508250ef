// Copies between Views, from a value to a View, and from a rank-0 View to a value.
#pragma once

#include <sporos/copy/by_index.hpp>
#include <sporos/copy/out_of_reach.hpp>
#include <sporos/copy/transfer.hpp>
#include <sporos/space/malloc.hpp>

namespace Kokkos {

namespace Impl {

SPOROS_NOINLINE inline void check_same_extents(Label to, const Shape& to_shape, Label from, const Shape& from_shape) {
  for (int r = 0; r < to_shape.rank; ++r) {
    if (to_shape.extent[r] == from_shape.extent[r]) continue;
    fail({"deep_copy cannot copy ", from, " with extents ", from_shape.extents(), " to ", to, " with extents ",
          to_shape.extents(), ". Resize one of them, or copy between subviews."});
  }
}

template <class ViewType>
void check_allocated(const ViewType& view, const char* role) {
  if (view.data() != nullptr || view.size() == 0) return;
  fail({"The ", role, " of a deep_copy has ", view.size(), " element(s) but no memory. Construct it with a label."});
}

/// False if there is nothing to copy.
template <class To, class From>
bool check_copy(const To& to, const From& from) {
  static_assert(!std::is_const_v<typename To::value_type>, "deep_copy cannot write to a View of const elements.");
  static_assert(To::rank() == From::rank(), "deep_copy needs two Views of the same rank.");
  if (to.data() == nullptr && from.data() == nullptr) return false;
  check_same_extents(to.impl_label(), to.impl_mapping().shape_without_strides(), from.impl_label(),
                     from.impl_mapping().shape_without_strides());
  if (to.size() == 0) return false;
  check_allocated(to, "target");
  check_allocated(from, "source");
  require_running("A deep_copy to", to.impl_label());

  const auto to_start = reinterpret_cast<std::uintptr_t>(to.data());
  const auto from_start = reinterpret_cast<std::uintptr_t>(from.data());
  constexpr bool same_type = std::is_same_v<typename To::value_type, typename From::non_const_value_type>;
  if (same_type && to_start == from_start && same_offsets(to.impl_mapping(), from.impl_mapping())) {
    // Each element would be copied onto itself, which changes it only if an accessor does.
    return has_custom_accessor<To> || has_custom_accessor<From>;
  }
  const bool spans_overlap = to_start < from_start + from.span() * sizeof(typename From::value_type) &&
                             from_start < to_start + to.span() * sizeof(typename To::value_type);
  if (spans_overlap && to.span_is_contiguous() && from.span_is_contiguous()) {
    fail({"deep_copy cannot copy ", from.impl_label(), " to ", to.impl_label(), ", because their ", to.size(),
          " elements overlap. Copy through a temporary View."});
  }
  return true;
}

/// Whether a plain View's type alone says that it has no gaps and only one order. Copying it compiles no CopyPlan.
template <class ViewType>
inline constexpr bool is_one_run =
    ViewType::rank() == 0 || (ViewType::rank() == 1 && !ViewType::impl_mapping_type::is_layout_stride);

template <class Space, class To, class From>
void copy_custom_views(const Space& space, const To& to, const From& from);

/// Hands the copy to one of the memory spaces, if that has copies of its own and this is one run of bytes to or from
/// the host. Says whether it did.
template <class Space, class To, class From>
bool copy_by_memory_space([[maybe_unused]] const Space& space, [[maybe_unused]] const To& to,
                          [[maybe_unused]] const From& from) {
  using ToCopies = OwnCopies<typename To::memory_space>;
  using FromCopies = OwnCopies<typename From::memory_space>;
  using T = typename To::value_type;
  constexpr bool to_host = FromCopies::value && host_can_reach<typename To::memory_space>;
  constexpr bool from_host = ToCopies::value && host_can_reach<typename From::memory_space>;
  if constexpr ((to_host || from_host) && is_plain_view<To> && is_plain_view<From> &&
                copies_bytes<Serial, T, typename From::non_const_value_type>) {
    if (!to.span_is_contiguous() || !to.impl_mapping().matches(from.impl_mapping())) return false;
    space.fence("Kokkos::deep_copy: before a memory space's own copy");
    if constexpr (to_host) {
      FromCopies::to_host(to.data(), from.data(), to.size() * sizeof(T));
    } else {
      ToCopies::from_host(to.data(), from.data(), to.size() * sizeof(T));
    }
    return true;
  } else {
    return false;
  }
}

/// Memory from kokkos_malloc holds no objects to assign to, and nothing will destroy those that are put there. So the
/// copies are constructed, and own nothing, as on a GPU. Kokkos Kernels' coo2crs fills such memory with UnorderedMaps.
/// Says whether `to` is such memory.
template <class To, class From>
bool construct_in_raw_memory(const To& to, const From& from) {
  using T = typename To::value_type;
  if (!to.span_is_contiguous() || !to.impl_mapping().matches(from.impl_mapping())) return false;
  if (!is_raw_memory(to.data())) return false;
  const Borrowing borrowing;
  for (std::size_t i = 0; i < to.size(); ++i) ::new (static_cast<void*>(to.data() + i)) T(from.data()[i]);
  return true;
}

/// Queues the copy on a space for which can_copy_views holds.
template <class Space, class To, class From>
void copy_views(const Space& space, const To& to, const From& from) {
  using ToMemory = typename To::memory_space;
  using FromMemory = typename From::memory_space;
  using T = typename To::value_type;
  if constexpr (OwnCopies<ToMemory>::value || OwnCopies<FromMemory>::value) {
    if (copy_by_memory_space(space, to, from)) return;
  }
  if constexpr (is_out_of_reach<FromMemory>) {
    copy_views(space, to, host_image_of(from, true));
  } else if constexpr (is_out_of_reach<ToMemory>) {
    write_through_host(space, to, [&](const auto& image) { copy_views(space, image, from); });
  } else if constexpr (!is_plain_view<To> || !is_plain_view<From>) {
    copy_custom_views(space, to, from);
  } else if constexpr (is_one_run<To> && is_one_run<From> &&
                       copies_bytes<Space, T, typename From::non_const_value_type>) {
    transfer_bytes<Space, ToMemory, FromMemory>(space, to.data(), from.data(), to.size() * sizeof(T));
  } else {
    if constexpr (std::is_same_v<T, typename From::non_const_value_type> && !copies_bytes<Space, T, T> &&
                  std::is_copy_constructible_v<T>) {
      if (construct_in_raw_memory(to, from)) return;
    }
    transfer(space, Strided<T, ToMemory>{to.data(), to.impl_mapping().shape()},
             Strided<typename From::const_value_type, FromMemory>{from.data(), from.impl_mapping().shape()});
  }
}

/// The same if either View has a program's own layout or accessor. Where `space` cannot reach both, such a View is
/// packed or unpacked on its own side of the bus.
template <class Space, class To, class From>
void copy_custom_views(const Space& space, const To& to, const From& from) {
  using ToMemory = typename To::memory_space;
  using FromMemory = typename From::memory_space;
  if constexpr (std::is_same_v<typename To::array_layout, typename From::array_layout> && !has_custom_accessor<To> &&
                !has_custom_accessor<From>) {
    if (have_same_order(to, from)) return copy_views(space, whole_span(to), whole_span(from));
  }

  [[maybe_unused]] const Shape box = to.impl_mapping().shape_without_strides();
  if constexpr (has_usable_strides<To>()) {
    copy_views(space, with_strides(to), from);
  } else if constexpr (has_usable_strides<From>()) {
    copy_views(space, to, with_strides(from));
  } else if constexpr (can_access<Space, ToMemory> && can_access<Space, FromMemory>) {
    assign_by_index<Space>(space, to, from, box);
  } else if constexpr (!is_plain_view<From>) {
    const auto packed = packed_like<To>(space_that_reaches<FromMemory>(space), from);
    assign_within_reach<FromMemory>(space, packed, from, box);
    copy_views(space, to, packed);
  } else {
    const auto packed = packed_like<From>(space_that_reaches<ToMemory>(space), to);
    copy_views(space, packed, from);
    assign_within_reach<ToMemory>(space, to, packed, box);
  }
}

/// Queues the fill on a space that can reach the View.
template <class Space, class To>
void fill_view(const Space& space, const To& to, const typename To::value_type& value) {
  if constexpr (is_plain_view<To> && is_one_run<To>) {
    if (to.size() > 0) fill_run(space, to.data(), to.impl_mapping().size(), To::rank(), value);
  } else if constexpr (is_plain_view<To>) {
    fill(space, to.data(), to.impl_mapping().shape(), value);
  } else if constexpr (has_usable_strides<To>()) {
    fill_view(space, with_strides(to), value);
  } else if (!has_custom_accessor<To> && to.span_is_contiguous()) {
    fill_view(space, whole_span(to), value);
  } else {
    assign_by_index<Space>(space, to, Repeated<typename To::value_type>{value},
                           to.impl_mapping().shape_without_strides());
  }
}

template <class Space, class To, class From>
inline constexpr bool can_copy_views =
    can_copy<Space, WorkingMemoryOf<typename To::memory_space>, WorkingMemoryOf<typename From::memory_space>>;

/// The space that copies when none is given.
template <class To, class From>
using CopySpace =
    std::conditional_t<can_copy_views<typename To::execution_space, To, From>, typename To::execution_space,
                       std::conditional_t<can_copy_views<typename From::execution_space, To, From>,
                                          typename From::execution_space, DefaultExecutionSpace>>;

}  // namespace Impl

/// Waits for all work, copies between Views of equal extents in any layouts and spaces, and waits for the copy.
template <class ToData, class... ToRest, class FromData, class... FromRest>
void deep_copy(const View<ToData, ToRest...>& to, const View<FromData, FromRest...>& from) {
  const Impl::ToolCopy report(to, from);
  const bool has_work = Impl::check_copy(to, from);
  fence("Kokkos::deep_copy: before");
  if (!has_work) return;
  Impl::copy_views(Impl::CopySpace<View<ToData, ToRest...>, View<FromData, FromRest...>>(), to, from);
  fence("Kokkos::deep_copy: after");
}

/// Queues the copy on `space`, behind the work that is there.
template <class Space, class ToData, class... ToRest, class FromData, class... FromRest,
          Impl::IfExecutionSpace<Space> = 0>
void deep_copy(const Space& space, const View<ToData, ToRest...>& to, const View<FromData, FromRest...>& from) {
  using To = View<ToData, ToRest...>;
  using From = View<FromData, FromRest...>;
  const Impl::ToolCopy report(to, from);
  if (!Impl::check_copy(to, from)) return;
  if constexpr (Impl::can_copy_views<Space, To, From>) {
    Impl::copy_views(space, to, from);
  } else {
    const Impl::CopySpace<To, From> other{};
    space.fence("Kokkos::deep_copy: before");
    Impl::copy_views(other, to, from);
    other.fence("Kokkos::deep_copy: after");
  }
}

/// Queues on `space` the filling of a View with one value.
template <class Space, class Data, class... Rest, Impl::IfExecutionSpace<Space> = 0>
void deep_copy(const Space& space, const View<Data, Rest...>& to,
               typename ViewTraits<Data, Rest...>::const_value_type& value) {
  using Memory = typename ViewTraits<Data, Rest...>::memory_space;
  static_assert(!std::is_const_v<typename ViewTraits<Data, Rest...>::value_type>,
                "deep_copy cannot write to a View of const elements.");
  const Impl::ToolCopy report(to, __builtin_addressof(value));
  if (to.data() == nullptr) return;
  Impl::require_running("A deep_copy to", to.impl_label());
  SPOROS_OBSERVE(fills(to.data()))
  if constexpr (Impl::can_access<Space, Memory>) {
    Impl::fill_view(space, to, value);
  } else if constexpr (Impl::is_out_of_reach<Memory>) {
    const DefaultHostExecutionSpace host{};
    Impl::write_through_host(host, to, [&](const auto& image) { Impl::fill_view(host, image, value); });
  } else {
    const typename Memory::execution_space other{};
    space.fence("Kokkos::deep_copy: before");
    deep_copy(other, to, value);
    other.fence("Kokkos::deep_copy: after");
  }
}

/// Waits for all work, fills a View with one value, and waits for that.
template <class Data, class... Rest>
void deep_copy(const View<Data, Rest...>& to, typename ViewTraits<Data, Rest...>::const_value_type& value) {
  const typename ViewTraits<Data, Rest...>::execution_space space{};
  const Impl::ToolCopy report(to, __builtin_addressof(value));
  Impl::refuse_in_kernel("A deep_copy to", to.impl_label());
  fence("Kokkos::deep_copy: before");
  deep_copy(space, to, value);
  space.fence("Kokkos::deep_copy: after");
}

/// Waits for all work, and reads the element of a rank-0 View.
template <class Data, class... Rest>
void deep_copy(typename ViewTraits<Data, Rest...>::non_const_value_type& value, const View<Data, Rest...>& from) {
  static_assert(ViewTraits<Data, Rest...>::rank == 0, "Only a rank-0 View can be copied to a single value.");
  const Impl::ToolCopy report(__builtin_addressof(value), from);
  deep_copy(View<typename ViewTraits<Data, Rest...>::non_const_value_type, HostSpace, MemoryUnmanaged>(&value), from);
}

/// Queues that read on `space`. Fence before using `value`.
template <class Space, class Data, class... Rest, Impl::IfExecutionSpace<Space> = 0>
void deep_copy(const Space& space, typename ViewTraits<Data, Rest...>::non_const_value_type& value,
               const View<Data, Rest...>& from) {
  static_assert(ViewTraits<Data, Rest...>::rank == 0, "Only a rank-0 View can be copied to a single value.");
  using T = typename ViewTraits<Data, Rest...>::non_const_value_type;
  const Impl::ToolCopy report(__builtin_addressof(value), from);
  deep_copy(space, View<T, HostSpace, MemoryUnmanaged>(&value), from);
}

}  // namespace Kokkos
