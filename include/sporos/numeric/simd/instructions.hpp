// The few vector instructions that the compilers' vector types have no operator for. Everything else in simd/ is the
// same for every processor. Each function takes whole registers of float or double, and is called only where
// `has_instruction` (in lanes.hpp) finds it.
#pragma once

#include <sporos/base/traits.hpp>

// A GPU build uses no vector types: both compiler passes, and the files built for the host alone, must agree on types.
#if SPOROS_HAS_GPU || SPOROS_GPU_COMPILER
#elif defined(__SSE4_1__)
#define SPOROS_SIMD_X86
#include <immintrin.h>
#elif defined(__SSE2__)
#define SPOROS_SIMD_X86
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define SPOROS_SIMD_NEON
#include <arm_neon.h>
#endif

namespace Kokkos::Impl::Simd {

/// The functions below, as something to ask `has_instruction` about.
enum Instruction : unsigned {
  square_root = 1,
  rounding = 2,
  fused_multiply_add = 4,
  sign_bits = 8,
  masked_memory = 16,
  gather = 32,
};

#if defined(SPOROS_SIMD_X86) && defined(__AVX512F__)
inline constexpr int register_bytes = 64;
#elif defined(SPOROS_SIMD_X86) && defined(__AVX__)
inline constexpr int register_bytes = 32;
#elif defined(SPOROS_SIMD_X86) || defined(SPOROS_SIMD_NEON)
inline constexpr int register_bytes = 16;
#else
inline constexpr int register_bytes = 0;
#endif

namespace Registers {

template <class Register>
inline constexpr bool holds_floats = sizeof(std::declval<Register>()[0]) == 4;

#if defined(SPOROS_SIMD_X86)

inline constexpr unsigned available = square_root | sign_bits
#if defined(__SSE4_1__)
                                      | rounding
#endif
#if defined(__FMA__)
                                      | fused_multiply_add
#endif
#if defined(__AVX2__)
                                      | masked_memory | gather
#endif
    ;

// Intel's names are regular: _mm<bits>_<operation>_<ps for float, pd for double>.
#define SPOROS_X86(bits, operation, ...)              \
  if constexpr (holds_floats<Register>) {             \
    return _mm##bits##_##operation##_ps(__VA_ARGS__); \
  } else {                                            \
    return _mm##bits##_##operation##_pd(__VA_ARGS__); \
  }
#define SPOROS_X86_UP_TO_256(operation, ...) \
  if constexpr (sizeof(Register) == 16) {    \
    SPOROS_X86(, operation, __VA_ARGS__)     \
  } else {                                   \
    SPOROS_X86(256, operation, __VA_ARGS__)  \
  }

/// A register as the untyped integers that Intel's functions take.
template <class Register>
auto as_integers(Register x) {
  typedef long long Integers __attribute__((vector_size(sizeof(Register))));  // NOLINT(modernize-use-using)
  return reinterpret_cast<Integers>(x);
}

/// One bit for each lane of `mask`, whose lanes are all ones or all zeros.
template <class Register>
unsigned lane_bits(Register mask) {
  const auto lanes = as_integers(mask);
  if constexpr (sizeof(Register) < 64) {
    SPOROS_X86_UP_TO_256(movemask, mask)
  } else if constexpr (holds_floats<Register>) {
    return _mm512_test_epi32_mask(lanes, lanes);
  } else {
    return _mm512_test_epi64_mask(lanes, lanes);
  }
}

// The 512-bit forms below are the zero-masking ones, because g++ 12 warns inside the plain ones.
template <class Register>
Register sqrt(Register x) {
  if constexpr (sizeof(Register) == 64) {
    SPOROS_X86(512, maskz_sqrt, -1, x)
  } else {
    SPOROS_X86_UP_TO_256(sqrt, x)
  }
}

/// `Mode` is 1 for down, 2 for up and 3 for zero.
template <int Mode, class Register>
Register round_toward(Register x) {
  constexpr int without_exceptions = 8;
  if constexpr (sizeof(Register) == 64) {
    SPOROS_X86(512, maskz_roundscale, -1, x, Mode | without_exceptions)
  } else {
    SPOROS_X86_UP_TO_256(round, x, Mode | without_exceptions)
  }
}
template <class Register>
Register floor(Register x) {
  return round_toward<1>(x);
}
template <class Register>
Register ceil(Register x) {
  return round_toward<2>(x);
}
template <class Register>
Register trunc(Register x) {
  return round_toward<3>(x);
}

template <class Register>
Register fma(Register x, Register y, Register z) {
  if constexpr (sizeof(Register) == 64) {
    SPOROS_X86(512, fmadd, x, y, z)
  } else {
    SPOROS_X86_UP_TO_256(fmadd, x, y, z)
  }
}

template <class Real, class Register>
Register masked_load(const Real* from, Register mask) {
  if constexpr (sizeof(Register) == 64) {
    SPOROS_X86(512, maskz_loadu, lane_bits(mask), from)
  } else {
    SPOROS_X86_UP_TO_256(maskload, from, as_integers(mask))
  }
}

template <class Real, class Register>
void masked_store(Real* to, Register mask, Register x) {
  if constexpr (sizeof(Register) == 64) {
    SPOROS_X86(512, mask_storeu, to, lane_bits(mask), x)
  } else {
    SPOROS_X86_UP_TO_256(maskstore, to, as_integers(mask), x)
  }
}

template <class Real, class Register, class Indices>
Register masked_gather(const Real* from, Register mask, Indices indices) {
  if constexpr (sizeof(Register) == 64) {
    SPOROS_X86(512, mask_i32gather, Register{}, lane_bits(mask), as_integers(indices), from, sizeof(Real))
  } else {
    SPOROS_X86_UP_TO_256(mask_i32gather, Register{}, from, as_integers(indices), mask, sizeof(Real))
  }
}

#undef SPOROS_X86
#undef SPOROS_X86_UP_TO_256

#elif defined(SPOROS_SIMD_NEON)

inline constexpr unsigned available = square_root | rounding | fused_multiply_add;

#define SPOROS_NEON(name, parameters, operation, ...) \
  template <class Register>                           \
  Register name parameters {                          \
    if constexpr (holds_floats<Register>) {           \
      return operation##q_f32(__VA_ARGS__);           \
    } else {                                          \
      return operation##q_f64(__VA_ARGS__);           \
    }                                                 \
  }
SPOROS_NEON(sqrt, (Register x), vsqrt, x)
SPOROS_NEON(floor, (Register x), vrndm, x)
SPOROS_NEON(ceil, (Register x), vrndp, x)
SPOROS_NEON(trunc, (Register x), vrnd, x)
SPOROS_NEON(fma, (Register x, Register y, Register z), vfma, z, x, y)
#undef SPOROS_NEON

#else

inline constexpr unsigned available = 0;

#endif

// Where an instruction is missing, its name still has to exist.
#define SPOROS_MISSING(name)    \
  template <class... Arguments> \
  unsigned name(Arguments...) = delete
SPOROS_MISSING(sqrt);
SPOROS_MISSING(floor);
SPOROS_MISSING(ceil);
SPOROS_MISSING(trunc);
SPOROS_MISSING(fma);
SPOROS_MISSING(lane_bits);
SPOROS_MISSING(masked_load);
SPOROS_MISSING(masked_store);
SPOROS_MISSING(masked_gather);
#undef SPOROS_MISSING

}  // namespace Registers

// Found as Simd::fma, but not by a program's unqualified call, whose arguments lead to namespace Simd.
using namespace Registers;  // NOLINT(google-build-using-namespace)

}  // namespace Kokkos::Impl::Simd

#undef SPOROS_SIMD_NEON
#undef SPOROS_SIMD_X86
