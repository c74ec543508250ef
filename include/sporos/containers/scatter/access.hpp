// The options of a ScatterView, and the handles through which a thread updates its elements.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/numeric/atomic.hpp>
#include <sporos/reduce/identity.hpp>
#include <sporos/space/accessibility.hpp>

namespace Kokkos {

namespace Experimental {

/// How contributions to an element combine.
struct ScatterSum {};
struct ScatterProd {};
struct ScatterMin {};
struct ScatterMax {};

/// Whether threads write to the target View itself, or to copies that only `contribute` brings to it.
struct ScatterNonDuplicated {};
struct ScatterDuplicated {};

/// Whether an update is atomic.
struct ScatterNonAtomic {};
struct ScatterAtomic {};

}  // namespace Experimental

namespace Impl {

/// The default duplication on a GPU. Once `contribute` has run it is like ScatterNonDuplicated, but the updates of a
/// small target wait in several copies until then, because atomics on few addresses queue up.
struct ScatterSpread {};

template <class Space>
using DefaultScatterDuplication =
    std::conditional_t<has_lanes<Space>, ScatterSpread,
                       std::conditional_t<std::is_same_v<Space, Serial>, Kokkos::Experimental::ScatterNonDuplicated,
                                          Kokkos::Experimental::ScatterDuplicated>>;

template <class Space, class Duplication>
using DefaultScatterContribution =
    std::conditional_t<std::is_same_v<Space, Serial> ||
                           (!has_lanes<Space> && std::is_same_v<Duplication, Kokkos::Experimental::ScatterDuplicated>),
                       Kokkos::Experimental::ScatterNonAtomic, Kokkos::Experimental::ScatterAtomic>;

/// What an operation does, and the value that it starts from.
template <class Op, class T>
struct ScatterRule {
  static constexpr bool is_sum = std::is_same_v<Op, Kokkos::Experimental::ScatterSum>;
  static constexpr bool is_product = std::is_same_v<Op, Kokkos::Experimental::ScatterProd>;
  static constexpr bool is_min = std::is_same_v<Op, Kokkos::Experimental::ScatterMin>;
  static_assert(is_sum || is_product || is_min || std::is_same_v<Op, Kokkos::Experimental::ScatterMax>,
                "A ScatterView's operation is ScatterSum, ScatterProd, ScatterMin or ScatterMax.");

  static constexpr AtomicOp op = is_sum       ? AtomicOp::add
                                 : is_product ? AtomicOp::mul
                                 : is_min     ? AtomicOp::min
                                              : AtomicOp::max;

  static T identity() {
    if constexpr (is_sum) {
      return reduction_identity<T>::sum();
    } else if constexpr (is_product) {
      return reduction_identity<T>::prod();
    } else if constexpr (is_min) {
      return reduction_identity<T>::min();
    } else {
      return reduction_identity<T>::max();
    }
  }
};

/// An element that can be updated but not read, since it holds only some of the contributions.
template <class T, class Op, bool IsAtomic>
class ScatterElement {
  using Rule = ScatterRule<Op, T>;

 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit ScatterElement(T& element) : m_element(element) {}

  /// Contributes `value`, whatever the operation.
  KOKKOS_FORCEINLINE_FUNCTION void update(const T& value) const { apply<Rule::op, Rule::op>(value); }

  KOKKOS_FORCEINLINE_FUNCTION void operator+=(const T& value) const { apply<AtomicOp::add, AtomicOp::add>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator-=(const T& value) const { apply<AtomicOp::sub, AtomicOp::add>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator*=(const T& value) const { apply<AtomicOp::mul, AtomicOp::mul>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator/=(const T& value) const { apply<AtomicOp::div, AtomicOp::mul>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++() const { *this += T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--() const { *this -= T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++(int) const { ++*this; }
  KOKKOS_FORCEINLINE_FUNCTION void operator--(int) const { --*this; }

  /// The element in the copy that this thread writes to.
  KOKKOS_FORCEINLINE_FUNCTION T& reference() const { return m_element; }

 private:
  template <AtomicOp Step, AtomicOp Needed>
  KOKKOS_FORCEINLINE_FUNCTION void apply(const T& value) const {
    static_assert(Needed == Rule::op,
                  "ScatterSum takes +=, -=, ++ and --, and ScatterProd takes *= and /=. All take update(value).");
    if constexpr (IsAtomic) {
      atomic_fetch_op<Step>(&m_element, value);
    } else {
      m_element = apply_op<Step>(m_element, value);
    }
  }

  T& m_element;
};

/// What `ScatterView::access()` returns. `Copy` is a pointer to the elements, or can be indexed like one.
template <class T, class Copy, class Map, class Op, bool IsAtomic>
class ScatterAccess {
 public:
  using value_type = ScatterElement<T, Op, IsAtomic>;

  template <class Target>
  KOKKOS_FORCEINLINE_FUNCTION ScatterAccess([[maybe_unused]] const Target& target, Copy copy, const Map& mapping)
      : m_copy(copy), m_mapping(mapping) {
    SPOROS_IF_BOUNDS_CHECKED(m_origin = target.impl_handle().origin();
                             check_reach<typename Target::memory_space>(m_origin);)
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Map::rank, "A ScatterView takes one index for each of its dimensions.");
    static_assert(((is_index_like<Indices> && !std::is_floating_point_v<Indices>) && ...),
                  "A ScatterView's indices must be integers.");
    SPOROS_IF_BOUNDS_CHECKED(check_indices_of(m_origin.describe(), m_mapping, indices...);)
    return value_type(m_copy[m_mapping.offset(static_cast<Index>(indices)...)]);
  }

  template <class I>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator[](I index) const {
    return (*this)(index);
  }

 private:
  Copy m_copy;
  Map m_mapping;
  SPOROS_IF_BOUNDS_CHECKED(Origin m_origin;)
};

}  // namespace Impl
}  // namespace Kokkos
