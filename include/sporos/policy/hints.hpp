// Advice about a kernel's weight, occupancy and batches. It is accepted and has no effect: a closure's size decides how
// it reaches the device, and the range and the kernel's resources decide its block size and each thread's share.
#pragma once

#include <sporos/base/error.hpp>

namespace Kokkos {

namespace Impl {

/// The base of policy arguments that are advice, and so not a work tag.
struct PolicyHint {};
struct WorkItemHint : PolicyHint {};

template <class Policy, class Hint>
struct WithHint;
template <template <class...> class Policy, class... Args, class Hint>
struct WithHint<Policy<Args...>, Hint> : TypeIs<Policy<Hint, Args...>> {};

}  // namespace Impl

namespace Experimental {

/// A policy argument: the indices that a GPU thread should take at a time.
template <unsigned Size = 1>
struct StaticBatchSize : Impl::PolicyHint {
  static_assert(Size > 0, "A StaticBatchSize is at least 1.");
  static constexpr unsigned batch_size = Size;
};

/// The hints that `require` takes. They combine with `|`.
struct WorkItemProperty {
  template <unsigned long Bits>
  struct ImplWorkItemProperty : Impl::WorkItemHint {
    using work_item_property = ImplWorkItemProperty;
    static constexpr unsigned value = Bits;

    template <unsigned long Other>
    constexpr ImplWorkItemProperty<Bits | Other> operator|(ImplWorkItemProperty<Other>) const {
      return {};
    }
    template <unsigned long Other>
    constexpr ImplWorkItemProperty<Bits & Other> operator&(ImplWorkItemProperty<Other>) const {
      return {};
    }
    template <unsigned long Other>
    constexpr bool operator==(ImplWorkItemProperty<Other>) const {
      return Bits == Other;
    }
  };

  using None_t = ImplWorkItemProperty<0>;
  using HintLightWeight_t = ImplWorkItemProperty<1>;
  using HintHeavyWeight_t = ImplWorkItemProperty<2>;
  using HintRegular_t = ImplWorkItemProperty<4>;
  using HintIrregular_t = ImplWorkItemProperty<8>;

  static constexpr None_t None{};
  static constexpr HintLightWeight_t HintLightWeight{};
  static constexpr HintHeavyWeight_t HintHeavyWeight{};
  static constexpr HintRegular_t HintRegular{};
  static constexpr HintIrregular_t HintIrregular{};
};

/// `policy` with `property` as its `work_item_property`.
template <class Policy, unsigned long Bits>
auto require(const Policy& policy, WorkItemProperty::ImplWorkItemProperty<Bits> property) {
  return typename Impl::WithHint<typename Policy::execution_policy, decltype(property)>::type(policy);
}

/// For `prefer`: as many threads on a multiprocessor as fit.
struct MaximizeOccupancy {};

/// For `prefer`: this percentage of them.
class DesiredOccupancy {
 public:
  explicit DesiredOccupancy(int percent = 100) : m_percent(percent) {
    if (percent < 0 || percent > 100)
      Impl::fail({"A desired occupancy of ", percent, " is not from 0 to 100 percent."});
  }
  int value() const { return m_percent; }
  explicit operator int() const { return m_percent; }

 private:
  int m_percent;
};

/// Returns `policy` as it is.
template <class Policy>
Policy prefer(const Policy& policy, MaximizeOccupancy) {
  return policy;
}
template <class Policy>
Policy prefer(const Policy& policy, DesiredOccupancy) {
  return policy;
}

}  // namespace Experimental
}  // namespace Kokkos
