// What OffsetView and DynRankView pass on, unchanged, to the View inside them.
#pragma once

#include <sporos/view/view.hpp>

namespace Kokkos::Impl {

/// The options that a label, or a result of view_alloc, stands for.
inline auto options_from(const std::string& label) { return view_alloc(label); }
template <class... Options>
ViewCtorProp<Options...> options_from(const ViewCtorProp<Options...>& options) {
  return options;
}

template <class Name>
using OptionsFrom = decltype(options_from(std::declval<const Name&>()));

/// Whether a constructor's first argument asks for an allocation, and is not memory to wrap.
template <class Name, class Pointer>
inline constexpr bool names_allocation = compiles<OptionsFrom, Name> && !std::is_convertible_v<Name, Pointer>;

template <class Traits, class Inner>
class ViewWrapper : public Traits {
  static_assert(!has_custom_accessor<Traits>, "An OffsetView or a DynRankView takes no accessor. Use a View.");

 public:
  using traits = Traits;
  using pointer_type = typename Inner::pointer_type;
  using reference_type = typename Inner::reference_type;
  using impl_view_type = Inner;

  static constexpr bool reference_type_is_lvalue_reference = Inner::reference_type_is_lvalue_reference;

  template <class I>
  KOKKOS_FUNCTION constexpr std::size_t extent(I r) const noexcept {
    return m_view.extent(r);
  }
  template <class I>
  KOKKOS_FUNCTION constexpr int extent_int(I r) const noexcept {
    return m_view.extent_int(r);
  }

  /// Takes a dimension, or an array for every stride and then the span.
  template <class I>
  KOKKOS_FUNCTION constexpr auto stride(I r) const {
    return m_view.stride(r);
  }
  KOKKOS_FUNCTION constexpr std::size_t stride_0() const { return stride(0); }
  KOKKOS_FUNCTION constexpr std::size_t stride_1() const { return stride(1); }
  KOKKOS_FUNCTION constexpr std::size_t stride_2() const { return stride(2); }
  KOKKOS_FUNCTION constexpr std::size_t stride_3() const { return stride(3); }
  KOKKOS_FUNCTION constexpr std::size_t stride_4() const { return stride(4); }
  KOKKOS_FUNCTION constexpr std::size_t stride_5() const { return stride(5); }
  KOKKOS_FUNCTION constexpr std::size_t stride_6() const { return stride(6); }
  KOKKOS_FUNCTION constexpr std::size_t stride_7() const { return stride(7); }

  KOKKOS_FUNCTION constexpr std::size_t size() const { return m_view.size(); }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return m_view.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return m_view.span_is_contiguous(); }
  KOKKOS_FUNCTION constexpr pointer_type data() const { return m_view.data(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return m_view.is_allocated(); }
  KOKKOS_FUNCTION int use_count() const { return m_view.use_count(); }
  std::string label() const { return m_view.label(); }

  KOKKOS_FUNCTION const Inner& impl_view() const { return m_view; }

 protected:
  ViewWrapper() = default;
  KOKKOS_FUNCTION explicit ViewWrapper(Inner view) : m_view(std::move(view)) {}

  Inner m_view;
};

}  // namespace Kokkos::Impl
