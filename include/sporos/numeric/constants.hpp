// The mathematical constants of C++20's <numbers>.
#pragma once

#include <sporos/numeric/promotion.hpp>

/// `name_v<T>` is the constant as a floating-point type T, and `name` is the constant as a double.
#define SPOROS_CONSTANT(name, digits)                                                       \
  template <class T>                                                                        \
  inline constexpr T name##_v = static_cast<std::enable_if_t<Impl::is_real<T>, T>>(digits); \
  inline constexpr double name = name##_v<double>

namespace Kokkos::numbers {

SPOROS_CONSTANT(e, 2.718281828459045235360287471352662498L);
SPOROS_CONSTANT(log2e, 1.442695040888963407359924681001892137L);
SPOROS_CONSTANT(log10e, 0.434294481903251827651128918916605082L);
SPOROS_CONSTANT(pi, 3.141592653589793238462643383279502884L);
SPOROS_CONSTANT(inv_pi, 0.318309886183790671537767526745028724L);
SPOROS_CONSTANT(inv_sqrtpi, 0.564189583547756286948079451560772586L);
SPOROS_CONSTANT(ln2, 0.693147180559945309417232121458176568L);
SPOROS_CONSTANT(ln10, 2.302585092994045684017991454684364208L);
SPOROS_CONSTANT(sqrt2, 1.414213562373095048801688724209698079L);
SPOROS_CONSTANT(sqrt3, 1.732050807568877293527446341505872367L);
SPOROS_CONSTANT(inv_sqrt3, 0.577350269189625764509148780501957456L);
SPOROS_CONSTANT(egamma, 0.577215664901532860606512090082402431L);
SPOROS_CONSTANT(phi, 1.618033988749894848204586834365638118L);

#if defined(KOKKOS_ENABLE_LIBQUADMATH)
// Standard C++ has no literal of this precision, so each is a sum of three doubles, which is rounded once.
#define SPOROS_QUAD_CONSTANT(name, high, middle, low) \
  template <>                                         \
  inline constexpr __float128 name##_v<__float128> = (high) + ((middle) + static_cast<__float128>(low))
SPOROS_QUAD_CONSTANT(e, 0x1.5bf0a8b145769p+1, 0x1.4d57ee2b1013ap-53, -0x1.618713a31d3e2p-109);
SPOROS_QUAD_CONSTANT(log2e, 0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56, -0x1.60bb8a5442ab9p-110);
SPOROS_QUAD_CONSTANT(log10e, 0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57, 0x1.ee191f71a3012p-112);
SPOROS_QUAD_CONSTANT(pi, 0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109);
SPOROS_QUAD_CONSTANT(inv_pi, 0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56, -0x1.6447e493ad4cep-110);
SPOROS_QUAD_CONSTANT(inv_sqrtpi, 0x1.20dd750429b6dp-1, 0x1.1ae3a914fed80p-57, -0x1.3cbbebf65f145p-112);
SPOROS_QUAD_CONSTANT(ln2, 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 0x1.7b57a079a1934p-111);
SPOROS_QUAD_CONSTANT(ln10, 0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53, -0x1.9ebae3ae0260cp-107);
SPOROS_QUAD_CONSTANT(sqrt2, 0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54, 0x1.57d3e3adec175p-108);
SPOROS_QUAD_CONSTANT(sqrt3, 0x1.bb67ae8584caap+0, 0x1.cec95d0b5c1e3p-54, -0x1.f11db689f2ccfp-110);
SPOROS_QUAD_CONSTANT(inv_sqrt3, 0x1.279a74590331cp-1, 0x1.34863e0792bedp-55, -0x1.a82f9e6c53222p-109);
SPOROS_QUAD_CONSTANT(egamma, 0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58, -0x1.34a95e3133c51p-112);
SPOROS_QUAD_CONSTANT(phi, 0x1.9e3779b97f4a8p+0, -0x1.f506319fcfd19p-55, 0x1.b906821044ed8p-109);
#undef SPOROS_QUAD_CONSTANT
#endif

}  // namespace Kokkos::numbers

#undef SPOROS_CONSTANT
