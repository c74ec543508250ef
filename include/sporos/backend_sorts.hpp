// The way to the GPU vendor's sorts. It stands apart from backends.hpp, so that only files that sort compile them.
//
// VendorSorts is void where there are none. Otherwise it has a stable sort, in which `Value` is void for keys alone.
// That is queued on `stream`. Given null `scratch`, it only sets `bytes` to how much it needs.
//
//   by_radix(scratch, bytes, keys, spare_keys, values, spare_values, count, bits, stream)
//       orders numbers by their lowest `bits` bits, and says whether the result is in the spare arrays
//   Half, BrainHalf      the vendor's names for half_t and bhalf_t
#pragma once

#include <sporos/backends.hpp>

// A back end that has such sorts names their class in SPOROS_VENDOR_SORTS.
#define SPOROS_READ_SORTS
#include <sporos/backend_list.hpp>
#undef SPOROS_READ_SORTS

#if !defined(SPOROS_VENDOR_SORTS)
#define SPOROS_VENDOR_SORTS void
#endif

namespace Kokkos::Impl {

template <class Space>
using VendorSorts = std::conditional_t<has_separate_memory<Space>, SPOROS_VENDOR_SORTS, void>;

}  // namespace Kokkos::Impl

#undef SPOROS_VENDOR_SORTS
