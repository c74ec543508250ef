// A View's type in a docstring, such as ndarray[dtype=float64, shape=(*, 3), order='C', device='cpu', writable=True].
// That is the form which nanobind's generator of stubs reads.
#pragma once

#include <sporos/io/element_type.hpp>
#include <sporos/space/accessibility.hpp>
#include <sporos/view/layout.hpp>

namespace Kokkos::Impl {

/// Text that is put together at compile time. With no `Room`, it only counts its length.
template <std::size_t Room>
struct FixedText {
  char text[Room + 1] = {};
  std::size_t length = 0;

  constexpr void add(const char* more) {
    for (; *more != '\0'; ++more, ++length) {
      if constexpr (Room > 0) text[length] = *more;
    }
  }

  constexpr void add_number(std::size_t number) {
    if (number >= 10) add_number(number / 10);
    const char digit[] = {char('0' + number % 10), '\0'};
    add(digit);
  }
};

template <class ViewType, std::size_t Room>
constexpr FixedText<Room> spell_signature() {
  using Layout = typename ViewType::array_layout;
  using Memory = typename ViewType::memory_space;
  constexpr ElementType type = element_type_of<ViewType>;
  constexpr int rank = ViewType::traits::rank;

  FixedText<Room> signature;
  signature.add("ndarray[dtype=");
  signature.add(type.stem());
  if (type.kind != ElementType::boolean) signature.add_number(8 * type.bytes);
  signature.add(", shape=(");
  for (int r = 0; r < rank; ++r) {
    const std::size_t fixed = ViewType::static_extent(r);
    signature.add(r > 0 ? ", " : "");
    fixed == 0 ? signature.add("*") : signature.add_number(fixed);
  }
  signature.add(")");
  if (rank > 0 && std::is_same_v<Layout, LayoutRight>) signature.add(", order='C'");
  if (rank > 0 && std::is_same_v<Layout, LayoutLeft>) signature.add(", order='F'");
  signature.add(", device=");
  signature.add(!host_can_reach<Memory> ? "'gpu'" : device_can_reach<Memory> ? "'cpu+gpu'" : "'cpu'");
  signature.add(std::is_const_v<typename ViewType::value_type> ? ", writable=False]" : ", writable=True]");
  return signature;
}

/// The binding libraries need an array of just the right size, so a first spelling only counts.
template <class ViewType>
constexpr auto python_signature() {
  return spell_signature<ViewType, spell_signature<ViewType, 0>().length>();
}

}  // namespace Kokkos::Impl
