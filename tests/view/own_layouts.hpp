// Layouts and accessors as a program would write them, with public names only.
#pragma once

#include <Kokkos_Core.hpp>

namespace test {

/// What the mappings below have in common.
template <class Layout, class Extents, bool IsStrided>
class MappingBase {
 public:
  using extents_type = Extents;
  using index_type = typename Extents::index_type;
  using layout_type = Layout;

  KOKKOS_FUNCTION explicit constexpr MappingBase(const Extents& sizes) : m_extents(sizes) {}
  KOKKOS_FUNCTION constexpr const Extents& extents() const { return m_extents; }
  KOKKOS_FUNCTION static constexpr bool is_always_unique() { return true; }
  KOKKOS_FUNCTION static constexpr bool is_always_strided() { return IsStrided; }

 protected:
  Extents m_extents;
};

/// A matrix in square tiles, whose side is chosen at run time. The tiles at the edges are padded.
struct Tiled {
  template <class Extents>
  class mapping : public MappingBase<Tiled, Extents, false> {
   public:
    KOKKOS_FUNCTION explicit constexpr mapping(const Extents& sizes, std::size_t tile_side = 4)
        : MappingBase<Tiled, Extents, false>(sizes), side(tile_side) {}
    template <class Other>
    KOKKOS_FUNCTION constexpr mapping(const mapping<Other>& other) : mapping(Extents(other.extents()), other.side) {}

    KOKKOS_FUNCTION constexpr std::size_t required_span_size() const { return tiles(0) * tiles(1) * side * side; }
    KOKKOS_FUNCTION constexpr std::size_t operator()(std::size_t i, std::size_t j) const {
      const std::size_t tile = i / side * tiles(1) + j / side;
      return (tile * side + i % side) * side + j % side;
    }
    KOKKOS_FUNCTION friend constexpr bool operator==(const mapping& a, const mapping& b) {
      return a.extents() == b.extents() && a.side == b.side;
    }

    std::size_t side;

   private:
    KOKKOS_FUNCTION constexpr std::size_t tiles(int r) const { return (this->m_extents.extent(r) + side - 1) / side; }
  };
};

/// Strided, of any rank: the order of C with every second element left out, after `Lead` unused ones. It has no ==.
template <std::size_t Lead = 0>
struct Spaced {
  template <class Extents>
  class mapping : public MappingBase<Spaced, Extents, true> {
   public:
    using MappingBase<Spaced, Extents, true>::MappingBase;

    KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const {
      std::size_t step = 2;
      for (std::size_t faster = r + 1; faster < Extents::rank(); ++faster) step *= this->m_extents.extent(faster);
      return step;
    }
    KOKKOS_FUNCTION constexpr std::size_t required_span_size() const {
      return Lead + stride(0) * this->m_extents.extent(0);
    }
    template <class... Indices>
    KOKKOS_FUNCTION constexpr std::size_t operator()(Indices... indices) const {
      std::size_t offset = Lead;
      std::size_t r = 0;
      ((offset += indices * stride(r++)), ...);
      return offset;
    }
  };
};

/// Of rank 1, with the last element first, and with no member that a View can do without.
struct Backwards {
  template <class Extents>
  struct mapping {
    KOKKOS_FUNCTION explicit constexpr mapping(const Extents& given) : sizes(given) {}
    KOKKOS_FUNCTION constexpr const Extents& extents() const { return sizes; }
    KOKKOS_FUNCTION constexpr std::size_t required_span_size() const { return sizes.extent(0); }
    KOKKOS_FUNCTION constexpr std::size_t operator()(std::size_t i) const { return sizes.extent(0) - 1 - i; }
    Extents sizes;
  };
};

/// Stores each value less `bias`, through a proxy reference.
template <class T>
struct Biased {
  struct reference {
    KOKKOS_FUNCTION operator std::remove_const_t<T>() const { return *element + bias; }
    KOKKOS_FUNCTION const reference& operator=(T value) const {  // NOLINT(misc-unconventional-assign-operator)
      *element = value - bias;
      return *this;
    }
    T* element;
    int bias;
  };
  using element_type = T;
  using data_handle_type = T*;
  using offset_policy = Biased;

  KOKKOS_FUNCTION explicit Biased(int amount = 0) : bias(amount) {}
  template <class Other>
  KOKKOS_FUNCTION Biased(const Biased<Other>& other) : bias(other.bias) {}

  KOKKOS_FUNCTION reference access(T* data, std::size_t i) const { return {data + i, bias}; }
  KOKKOS_FUNCTION T* offset(T* data, std::size_t i) const { return data + i; }

  int bias;
};

/// Has no state, and only reads.
struct Doubled {
  using element_type = const int;
  using reference = int;
  using data_handle_type = const int*;

  KOKKOS_FUNCTION static int access(const int* data, std::size_t i) { return 2 * data[i]; }
};

}  // namespace test
