// Shared ownership that costs nothing inside kernels. Views and execution space instances are built on it.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/runtime/state.hpp>

namespace Kokkos::Impl {

/// The part of a shared object that handles see. It carries its own deleter, so any file can drop the last handle.
struct Counted {
  std::atomic<int> owners{1};
  void (*destroy)(Counted*) noexcept = nullptr;
};

/// While one of these lives, handles copied on this thread borrow: they do not count as owners. A launch copies its
/// closure under one, so that threads which copy Views inside a kernel do not contend for the counts.
struct Borrowing : ScopedFlag {
  Borrowing() : ScopedFlag(SPOROS_OF_THIS_THREAD(this_thread.borrowing)) {}
};

/// Owns or borrows a Counted object. Copies of a borrower borrow, and so do all copies made on a GPU.
class Handle {
 public:
  KOKKOS_FUNCTION constexpr Handle() noexcept {}  // if defaulted, nvcc can take it for a host function
  /// Takes over the first reference to a new object.
  explicit Handle(Counted* object) : m_bits(reinterpret_cast<std::uintptr_t>(object) | owning) {}

  KOKKOS_FORCEINLINE_FUNCTION Handle(const Handle& other) : m_bits(other.m_bits & ~owning) {
    SPOROS_IF_BOUNDS_CHECKED(m_origin = other.m_origin;)
#if !SPOROS_DEVICE_PASS
    if (other.owns() && !on_gpu()) m_bits |= retain(get());
#endif
  }
  KOKKOS_FORCEINLINE_FUNCTION Handle(Handle&& other) noexcept : m_bits(other.m_bits) {
    SPOROS_IF_BOUNDS_CHECKED(m_origin = other.m_origin;)
    other.m_bits = 0;
  }

  KOKKOS_FORCEINLINE_FUNCTION Handle& operator=(const Handle& other) {
    if (this != &other) *this = Handle(other);
    return *this;
  }
  KOKKOS_FORCEINLINE_FUNCTION Handle& operator=(Handle&& other) noexcept {
    // A swap with a temporary, so that the old object goes last. Its destructor may be what frees `other`.
    Handle old(std::move(other));
    const std::uintptr_t taken = old.m_bits;
    old.m_bits = m_bits;
    m_bits = taken;
    SPOROS_IF_BOUNDS_CHECKED(m_origin = old.m_origin;)
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION ~Handle() {
#if !SPOROS_DEVICE_PASS
    if (owns() && !on_gpu()) release(get());
#endif
  }

  template <class Object = Counted>
  KOKKOS_FUNCTION Object* get() const {
    return static_cast<Object*>(reinterpret_cast<Counted*>(m_bits & ~owning));  // NOLINT(performance-no-int-to-ptr)
  }
  KOKKOS_FUNCTION bool owns() const { return (m_bits & owning) != 0; }
  KOKKOS_FUNCTION bool borrows() const { return m_bits != 0 && !owns(); }
  SPOROS_IF_BOUNDS_CHECKED(KOKKOS_FUNCTION Origin& origin() { return m_origin; })
  SPOROS_IF_BOUNDS_CHECKED(KOKKOS_FUNCTION Origin origin() const { return m_origin; })

 private:
  /// The low bit of `m_bits`. The others are the address of the object.
  static constexpr std::uintptr_t owning = 1;

  /// Returns the `owning` bit for the new copy, or 0 if that only borrows.
  __attribute__((noinline)) static std::uintptr_t retain(Counted* object) noexcept {
    if (this_thread.borrowing) return 0;
    object->owners.fetch_add(1, std::memory_order_relaxed);
    return owning;
  }

  __attribute__((noinline)) static void release(Counted* object) noexcept {
    if (object->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) object->destroy(object);
  }

  std::uintptr_t m_bits = 0;
  SPOROS_IF_BOUNDS_CHECKED(Origin m_origin;)
};

/// A new `Object`, which derives from Counted, and its first owner.
template <class Object, class... Args>
Handle make_handle(Args&&... args) {
  auto* const object = new Object(std::forward<Args>(args)...);
  object->destroy = [](Counted* counted) noexcept { delete static_cast<Object*>(counted); };
  return Handle(object);
}

}  // namespace Kokkos::Impl
