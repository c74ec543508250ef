// A value whose "sum" is associative but not commutative, so that a join out of order gives a wrong answer.
#pragma once

#include <Kokkos_Macros.hpp>

namespace test {

/// The map x -> scale * x + shift, modulo 2^32. `a += b` is a, then b.
struct Affine {
  unsigned scale = 1;
  unsigned shift = 0;

  KOKKOS_FUNCTION static Affine term(int i) { return {2U * i + 3, static_cast<unsigned>(i)}; }
  KOKKOS_FUNCTION static Affine composed(int begin, int end) {
    Affine all;
    for (int i = begin; i < end; ++i) all += term(i);
    return all;
  }

  KOKKOS_FUNCTION Affine& operator+=(const Affine& then) {
    scale *= then.scale;
    shift = shift * then.scale + then.shift;
    return *this;
  }
  KOKKOS_FUNCTION bool operator==(const Affine& other) const { return scale == other.scale && shift == other.shift; }
};

}  // namespace test
