// How a View reaches its elements, in mdspan's terms: its usual accessor, and the room for a program's own.
#pragma once

#include <sporos/runtime/handle.hpp>
#include <sporos/space/accessibility.hpp>
#include <sporos/view/atomic_reference.hpp>
#include <sporos/view/layout.hpp>
#include <sporos/view/mdspan/mdspan.hpp>

namespace Kokkos {

namespace Impl {

/// What `View::data_handle()` returns: a pointer that also shares the View's ownership of the allocation.
template <class T>
class DataHandle {
 public:
  KOKKOS_FUNCTION DataHandle(T* pointer = nullptr, Handle owner = Handle())
      : m_pointer(pointer), m_owner(std::move(owner)) {}
  template <class Other, std::enable_if_t<std::is_same_v<const Other, T>, int> = 0>
  KOKKOS_FUNCTION DataHandle(const DataHandle<Other>& other) : DataHandle(other.get(), other.impl_owner()) {}

  KOKKOS_FORCEINLINE_FUNCTION T* get() const { return m_pointer; }
  KOKKOS_FORCEINLINE_FUNCTION operator T*() const { return m_pointer; }
  KOKKOS_FORCEINLINE_FUNCTION T* operator->() const { return m_pointer; }
  KOKKOS_FUNCTION const Handle& impl_owner() const { return m_owner; }

 private:
  T* m_pointer;
  Handle m_owner;
};

template <class T>
inline constexpr bool is_data_handle = false;
template <class T>
inline constexpr bool is_data_handle<DataHandle<T>> = true;

}  // namespace Impl

namespace Experimental {

/// The `accessor_type` of a View that was given no other. As an argument of a View, it names the space and the traits.
template <class T, class Space = DefaultExecutionSpace, class Traits = MemoryTraits<>>
struct Accessor {
  using offset_policy = Accessor;
  using element_type = T;
  using reference = std::conditional_t<Traits::is_atomic, Kokkos::Impl::AtomicReference<T>, T&>;
  using data_handle_type = Kokkos::Impl::DataHandle<T>;

  constexpr Accessor() = default;
  template <class Other, std::enable_if_t<std::is_same_v<const Other, T>, int> = 0>
  KOKKOS_FUNCTION constexpr Accessor(Accessor<Other, Space, Traits> /*other*/) {}
  template <class Other, std::enable_if_t<std::is_convertible_v<T (*)[], Other (*)[]>, int> = 0>
  KOKKOS_FUNCTION constexpr operator default_accessor<Other>() const {
    return {};
  }

  KOKKOS_FORCEINLINE_FUNCTION reference access(const data_handle_type& data, std::size_t i) const {
    return data.get()[i];
  }
  KOKKOS_FUNCTION data_handle_type offset(const data_handle_type& data, std::size_t i) const {
    return {data.get() + i, data.impl_owner()};
  }
};

}  // namespace Experimental

namespace Impl {

template <class T>
using DataHandleTypeOf = typename T::data_handle_type;
template <class T>
struct is_accessor : std::bool_constant<compiles<DataHandleTypeOf, T>> {};

/// `Given`, with `T` in place of its first template argument where that is the element type, but for const. So the
/// `const_type` of a View with `Checked<int>` has `Checked<const int>`.
template <class Given, class T, class = void>
struct Rebound : TypeIs<Given> {};
template <template <class...> class Given, class First, class... Rest, class T>
struct Rebound<Given<First, Rest...>, T,
               std::enable_if_t<std::is_same_v<const First, const T> &&
                                std::is_same_v<typename Given<First, Rest...>::element_type, First>>>
    : TypeIs<Given<T, Rest...>> {};

/// What the accessor among a View's arguments says about that View. `custom<T>` is void unless it is a program's own.
template <class Given>
struct AccessorArgument {
  using space = DefaultExecutionSpace;
  using memory_traits = MemoryTraits<>;
  template <class T>
  using custom = typename Rebound<Given, T>::type;
};
template <class Element, class Space, class Traits>
struct AccessorArgument<Experimental::Accessor<Element, Space, Traits>> {
  using space = Space;
  using memory_traits = Traits;
  template <class T>
  using custom = void;
};
template <>
struct AccessorArgument<void> : AccessorArgument<Experimental::Accessor<void>> {};
template <class Element>
struct AccessorArgument<default_accessor<Element>> : AccessorArgument<void> {};

/// Holds an accessor, in no bytes if it has no state.
template <class Accessor, bool = std::is_empty_v<Accessor>>
struct AccessorStorage {
  KOKKOS_FORCEINLINE_FUNCTION const Accessor& accessor() const { return stored; }
  KOKKOS_FUNCTION void set_accessor(const Accessor& given) { stored = given; }
  Accessor stored = Accessor();
};
template <class Accessor>
struct AccessorStorage<Accessor, true> {
  KOKKOS_FORCEINLINE_FUNCTION Accessor accessor() const { return Accessor(); }
  KOKKOS_FUNCTION void set_accessor(const Accessor& /*given*/) {}
};

/// What a View with a program's own accessor stores in place of its plain pointer.
template <class T, class Accessor>
class PointerAndAccessor : public AccessorStorage<Accessor> {
  static_assert(std::is_same_v<typename Accessor::element_type, T>, "A View's accessor must have its element type.");
  static_assert(std::is_convertible_v<T*, typename Accessor::data_handle_type>,
                "A View holds a pointer to its elements, so its accessor's data_handle_type must convert from one.");
  static_assert(std::is_default_constructible_v<Accessor>,
                "A View's accessor needs a default constructor, for empty Views.");

 public:
  using reference = typename Accessor::reference;
  using data_handle_type = typename Accessor::data_handle_type;

  KOKKOS_FUNCTION constexpr PointerAndAccessor(T* pointer) : m_pointer(pointer) {}
  KOKKOS_FORCEINLINE_FUNCTION constexpr operator T*() const { return m_pointer; }

  /// Keeps the accessor.
  KOKKOS_FUNCTION PointerAndAccessor& operator=(T* pointer) {
    m_pointer = pointer;
    return *this;
  }

  /// Takes the accessor from the arguments of a View's constructor, where it may follow a mapping.
  template <class Map, class Given, std::enable_if_t<is_accessor<Given>::value, int> = 0>
  KOKKOS_FUNCTION void take_accessor(const Map& /*mapping*/, const Given& given) {
    this->set_accessor(given);
  }
  template <class... Sizes>
  KOKKOS_FUNCTION void take_accessor(const Sizes&... /*sizes*/) {}

 private:
  T* m_pointer;
};

/// The types by which a View reaches elements of type `T`. This one is for a program's own accessor.
template <class T, class Traits, class Custom>
struct ElementAccess {
  static_assert(!Traits::is_atomic,
                "A View takes the Atomic trait or an accessor, not both. Make the accessor atomic.");
  using stored = PointerAndAccessor<T, Custom>;
  using reference = typename stored::reference;
  using data_handle_type = typename stored::data_handle_type;
};
template <class T, class Traits>
struct ElementAccess<T, Traits, void> {
  using stored = std::conditional_t<Traits::is_restrict, T* __restrict__, T*>;
  using reference = std::conditional_t<Traits::is_atomic, AtomicReference<T>, T&>;
  using data_handle_type = DataHandle<T>;
};

/// For a View, its traits, or a container that derives from those.
template <class Traits>
inline constexpr bool has_custom_accessor = !std::is_void_v<typename Traits::impl_custom_accessor>;

/// Whether a View's accessor converts to another's. The void of a View without one stands for default_accessor.
template <class To, class From, class T>
inline constexpr bool accessor_converts = std::is_constructible_v<To, const From&>;
template <class To, class T>
inline constexpr bool accessor_converts<To, void, T> = std::is_convertible_v<default_accessor<T>, To>;
template <class From, class T>
inline constexpr bool accessor_converts<void, From, T> = std::is_convertible_v<From, default_accessor<T>>;
template <class T>
inline constexpr bool accessor_converts<void, void, T> = true;

}  // namespace Impl
}  // namespace Kokkos
