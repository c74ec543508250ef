// Turns a user's functor into the body that a back end calls: the work tag bound, and several results as one value.
#pragma once

#include <sporos/reduce/combined.hpp>
#include <sporos/runtime/handle.hpp>
#include <sporos/space/accessibility.hpp>

namespace Kokkos::Impl {

// The adapters below accept functors for either side, which turns nvcc's checks off. They make their call through one
// of these, where a host function handed to a GPU is still an error.
struct CallOnHost {
  template <class Functor, class... Args>
  SPOROS_ALWAYS_INLINE static void call(const Functor& functor, Args&&... args) {
    functor(std::forward<Args>(args)...);
  }
};
struct CallOnGpu {
  template <class Functor, class... Args>
  SPOROS_ALWAYS_INLINE SPOROS_DEVICE static void call(const Functor& functor, Args&&... args) {
    functor(std::forward<Args>(args)...);
  }
};

template <class Caller, class Functor, class Tag>
struct WithTag {
  Functor functor;

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class... Args>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Args&&... args) const {
    Caller::call(functor, Tag(), std::forward<Args>(args)...);
  }
};

template <class Caller, class Functor, class WorkItem, class ItemNumbers, class PartNumbers>
struct WithParts;

/// Takes a `WorkItem` for each of `H`, and a combined value whose parts `I` it passes on one by one.
template <class Caller, class Functor, class WorkItem, std::size_t... H, std::size_t... I>
struct WithParts<Caller, Functor, WorkItem, std::index_sequence<H...>, std::index_sequence<I...>> {
  template <std::size_t>
  using Each = WorkItem;

  Functor functor;

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Value>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Each<H>... items, Value& value) const {
    Caller::call(functor, items..., part<I>(value)...);
  }
};

template <class Policy>
using CallerOf = std::conditional_t<has_separate_memory<typename Policy::execution_space>, CallOnGpu, CallOnHost>;

/// `functor` itself if there is no tag, so that the common launch copies nothing.
template <class Policy, class Functor>
decltype(auto) bind_tag(const Functor& functor) {
  if constexpr (std::is_void_v<typename Policy::work_tag>) {
    return functor;
  } else {
    const Borrowing borrowing;
    return WithTag<CallerOf<Policy>, Functor, typename Policy::work_tag>{functor};
  }
}

/// As bind_tag, for a reduction with `Results` results whose body first takes `ItemCount` values of `WorkItem`.
template <class Policy, class WorkItem, std::size_t ItemCount, std::size_t Results, class Functor>
decltype(auto) bind_tag_and_parts(const Functor& functor) {
  if constexpr (Results <= 1) {
    return bind_tag<Policy>(functor);
  } else {
    const Borrowing borrowing;
    return WithParts<CallerOf<Policy>, Bare<decltype(bind_tag<Policy>(functor))>, WorkItem,
                     std::make_index_sequence<ItemCount>, std::make_index_sequence<Results>>{bind_tag<Policy>(functor)};
  }
}

/// A copy whose Views only borrow their memory. A kernel can then copy them again without touching a shared counter.
template <class T>
T borrowed_copy(const T& object) {
  const Borrowing borrowing;
  return object;
}

}  // namespace Kokkos::Impl
