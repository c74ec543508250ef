// rocPRIM's radix sort, with the interface of sporos/backend_sorts.hpp.
#pragma once

#if defined(__HIP__)
// clang-format off
#include <iostream>  // first, because rocPRIM 5 uses it without including it
#include <rocprim/device/device_radix_sort.hpp>
// clang-format on

#include "vendor.hpp"

namespace Kokkos::Impl {

struct RocprimSorts {
  using Half = rocprim::half;
  using BrainHalf = rocprim::bfloat16;

  template <class Key, class Value>
  static bool by_radix(void* scratch, std::size_t& bytes, Key* keys, Key* spare_keys, [[maybe_unused]] Value* values,
                       [[maybe_unused]] Value* spare_values, std::size_t count, unsigned bits, hipStream_t stream) {
    rocprim::double_buffer<Key> both_keys(keys, spare_keys);
    if constexpr (std::is_void_v<Value>) {
      check(rocprim::radix_sort_keys(scratch, bytes, both_keys, count, 0, bits, stream));
    } else {
      rocprim::double_buffer<Value> both_values(values, spare_values);
      check(rocprim::radix_sort_pairs(scratch, bytes, both_keys, both_values, count, 0, bits, stream));
    }
    return both_keys.current() != keys;
  }

 private:
  static void check(hipError_t status) { HipVendor::check(status, "rocPRIM's sort"); }
};

}  // namespace Kokkos::Impl
#endif
