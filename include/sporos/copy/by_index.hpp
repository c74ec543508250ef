// Copies and fills Views that have a program's own layout or accessor, by indexing each element.
//
// A mapping or an accessor may hold pointers, so it is called only by a space that can reach the View's memory.
#pragma once

#include <sporos/copy/elements.hpp>

namespace Kokkos::Impl {

template <class ViewType>
inline constexpr bool is_layout_left = std::is_same_v<typename ViewType::array_layout, LayoutLeft>;

/// The body that sets element `number` of the box `extents`. `From` is a View or a Repeated value.
template <class To, class From, bool FirstIsFastest, bool AsBytes>
struct AssignByIndex {
  using Value = typename To::value_type;

  To to;
  From from;
  Array<Index, To::rank() + 1> extents;

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void operator()(Index number) const {
    const Unravelled<To::Rank, FirstIsFastest> at(number, extents.data());
    if constexpr (!is_view_v<From>) {
      to.impl_at(at.indices) = from.value;
    } else if constexpr (AsBytes) {
      void* const target = __builtin_addressof(to.impl_at(at.indices));
      __builtin_memcpy(target, __builtin_addressof(from.impl_at(at.indices)), sizeof(Value));
    } else {
      // The cast reads through a proxy reference, if the accessor returns one.
      const auto& value = static_cast<const typename From::non_const_value_type&>(from.impl_at(at.indices));
      if constexpr (std::is_constructible_v<Value, decltype(value)>) {
        to.impl_at(at.indices) = static_cast<Value>(value);
      } else {
        to.impl_at(at.indices) = value;
      }
    }
  }
};

/// Queues on `space`, which reaches both sides, the assignment of all elements within the extents of `box`. As for
/// other Views, elements that `Copier` would move as bytes are not assigned.
template <class Copier, class Space, class To, class From>
void assign_by_index(const Space& space, const To& to, const From& from, const Shape& box) {
  static_assert(
      std::is_assignable_v<typename To::reference_type, const typename To::value_type&> || !has_custom_accessor<To>,
      "deep_copy writes through the View's accessor, and this one only reads.");
  using Source = std::conditional_t<is_view_v<From>, From, To>;
  using Value = typename To::value_type;
  constexpr bool as_bytes = has_separate_memory<Copier> && !std::is_trivially_copyable_v<Value> &&
                            std::is_same_v<Value, typename Source::non_const_value_type> &&
                            To::reference_type_is_lvalue_reference && Source::reference_type_is_lvalue_reference;

  AssignByIndex<To, From, is_layout_left<To> || is_layout_left<Source>, as_bytes> body{to, from, {}};
  Index count = 1;
  for (int r = 0; r < box.rank; ++r) {
    body.extents[r] = box.extent[r];
    count *= box.extent[r];
  }
  const char* const label = is_view_v<From> ? "Kokkos::ViewCopy by index" : "Kokkos::ViewFill by index";
  parallel_for(label, RangePolicy<Space>(space, 0, count), body);
}

/// A temporary View without gaps in the memory of `space`, with the extents and the element type of `like`. It has the
/// order of `Other`, so that a copy between those two is one run of bytes.
template <class Other, class Space, class Like>
auto packed_like(const Space& space, const Like& like) {
  using Value = typename Like::non_const_value_type;
  static_assert(std::is_trivially_copyable_v<Value> || Like::reference_type_is_lvalue_reference,
                "Between host and device, a proxy accessor needs trivially copyable elements.");
  using Packed = View<DataTypeOf<Value, typename Like::dimension::all_dynamic>,
                      std::conditional_t<is_layout_left<Other>, LayoutLeft, LayoutRight>, Space>;
  return Packed(view_alloc(space, WithoutInitializing, "Kokkos::deep_copy staging"), like.extents());
}

/// `space` if it can reach `Memory`. Otherwise `space` is a device, and it is the host that can.
template <class Memory, class Space>
auto space_that_reaches([[maybe_unused]] const Space& space) {
  if constexpr (can_access<Space, Memory>) {
    return space;
  } else {
    return DefaultHostExecutionSpace();
  }
}

/// Assigns between two Views on the side of `Memory`, after the work queued on `space` and before any that follows.
template <class Memory, class Space, class To, class From>
void assign_within_reach(const Space& space, const To& to, const From& from, const Shape& box) {
  const auto reaching = space_that_reaches<Memory>(space);
  if constexpr (!can_access<Space, Memory>) space.fence("Kokkos::deep_copy: before indexing on the host");
  assign_by_index<Space>(reaching, to, from, box);
  if constexpr (!can_access<Space, Memory>) reaching.fence("Kokkos::deep_copy: after indexing on the host");
}

/// Whether a View with a program's own layout can be copied as fast as a LayoutStride View.
template <class ViewType>
constexpr bool has_usable_strides() {
  using Map = typename ViewType::impl_mapping_type;
  if constexpr (Map::is_built_in || has_custom_accessor<ViewType>) {
    return false;
  } else {
    return Map::has_strides && Map::is_unique;
  }
}

/// Such a View as a LayoutStride View.
template <class ViewType>
auto with_strides(const ViewType& view) {
  const auto& mapping = view.impl_mapping();
  return View<typename ViewType::data_type, LayoutStride, typename ViewType::device_type>(
      view.impl_handle(), view.data() + mapping.origin(), mapping.from_origin());
}

/// All that a View spans, gaps included, in the order of memory.
template <class ViewType>
auto whole_span(const ViewType& view) {
  return View<typename ViewType::value_type*, LayoutRight, typename ViewType::device_type>(view.data(), view.span());
}

/// Whether copying the span of `from` over that of `to` is known to copy each element, and nothing else.
template <class To, class From>
bool have_same_order([[maybe_unused]] const To& to, [[maybe_unused]] const From& from) {
  if constexpr (compiles<EqualityOf, typename To::mapping_type, typename From::mapping_type>) {
    return to.span_is_contiguous() && to.impl_mapping().layout() == from.impl_mapping().layout();
  } else {
    return false;
  }
}

}  // namespace Kokkos::Impl
