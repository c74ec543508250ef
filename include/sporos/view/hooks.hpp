// Tells subscribers when a View is copied or moved. A View without any pays nothing.
#pragma once

#include <sporos/runtime/handle.hpp>

namespace Kokkos {

namespace Experimental {

/// A View argument that asks for no hooks.
struct EmptyViewHooks {
  using hooks_policy = EmptyViewHooks;
};
using DefaultViewHooks = EmptyViewHooks;

/// A View argument. On the host, each subscriber's static `copy_constructed`, `move_constructed`, `copy_assigned` or
/// `move_assigned` is then called with the View and its source.
template <class... Subscribers>
struct SubscribableViewHooks {
  using hooks_policy = SubscribableViewHooks;
};

template <class T>
struct is_hooks_policy : std::is_same<std::remove_const_t<T>, EmptyViewHooks> {};
template <class... Subscribers>
struct is_hooks_policy<SubscribableViewHooks<Subscribers...>> : std::true_type {};
template <class T>
inline constexpr bool is_hooks_policy_v = is_hooks_policy<T>::value;

}  // namespace Experimental

namespace Impl {

template <class Owner, class Hooks>
class HookedHandle;

/// The handle of a View with subscribers. As the View's last member, it is copied when the rest is already in place.
template <class Owner, class... Subscribers>
class HookedHandle<Owner, Experimental::SubscribableViewHooks<Subscribers...>> : public Handle {
 public:
  HookedHandle() = default;
  ~HookedHandle() = default;
  KOKKOS_FUNCTION HookedHandle(const Handle& handle) : Handle(handle) {}

  KOKKOS_FUNCTION HookedHandle(const HookedHandle& other) : Handle(other) {
    KOKKOS_IF_ON_HOST(((Subscribers::copy_constructed(owner(), std::as_const(other.owner())), ...);))
  }
  KOKKOS_FUNCTION HookedHandle(HookedHandle&& other) noexcept : Handle(static_cast<Handle&&>(other)) {
    KOKKOS_IF_ON_HOST(((Subscribers::move_constructed(owner(), std::as_const(other.owner())), ...);))
  }
  KOKKOS_FUNCTION HookedHandle& operator=(const HookedHandle& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    Handle::operator=(other);
    KOKKOS_IF_ON_HOST(((Subscribers::copy_assigned(owner(), std::as_const(other.owner())), ...);))
    return *this;
  }
  KOKKOS_FUNCTION HookedHandle& operator=(HookedHandle&& other) noexcept {
    Handle::operator=(static_cast<Handle&&>(other));
    KOKKOS_IF_ON_HOST(((Subscribers::move_assigned(owner(), std::as_const(other.owner())), ...);))
    return *this;
  }

 private:
  Owner& owner() const {
    return *reinterpret_cast<Owner*>(reinterpret_cast<char*>(const_cast<HookedHandle*>(this)) -
                                     offsetof(Owner, m_handle));
  }
};

template <class Owner, class Hooks>
using HandleOf =
    std::conditional_t<std::is_same_v<Hooks, Experimental::EmptyViewHooks>, Handle, HookedHandle<Owner, Hooks>>;

}  // namespace Impl
}  // namespace Kokkos
