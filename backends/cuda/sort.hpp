// CUB's sorts, in the words of sporos/backend_sorts.hpp. HIP on an NVIDIA GPU uses them too.
#pragma once

#include <sporos/numeric/half.hpp>

#include "../gpu/vendor.hpp"

#if defined(__CUDACC__)
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

namespace Kokkos::Impl {

struct CubSorts {
  using Half = __half;
  using BrainHalf = __nv_bfloat16;

  template <class Key, class Value>
  static bool by_radix(void* scratch, std::size_t& bytes, Key* keys, Key* spare_keys, [[maybe_unused]] Value* values,
                       [[maybe_unused]] Value* spare_values, Index count, int bits, cudaStream_t stream) {
    cub::DoubleBuffer<Key> both_keys(keys, spare_keys);
    if constexpr (std::is_void_v<Value>) {
      check(cub::DeviceRadixSort::SortKeys(scratch, bytes, both_keys, count, 0, bits, stream));
    } else {
      cub::DoubleBuffer<Value> both_values(values, spare_values);
      check(cub::DeviceRadixSort::SortPairs(scratch, bytes, both_keys, both_values, count, 0, bits, stream));
    }
    return both_keys.Current() != keys;
  }

  template <class Key, class Value, class Compare>
  static void by_comparison(void* scratch, std::size_t& bytes, Key* keys, [[maybe_unused]] Value* values, Index count,
                            const Compare& compare, cudaStream_t stream) {
    if constexpr (std::is_void_v<Value>) {
      check(cub::DeviceMergeSort::StableSortKeys(scratch, bytes, keys, count, compare, stream));
    } else {
      check(cub::DeviceMergeSort::StableSortPairs(scratch, bytes, keys, values, count, compare, stream));
    }
  }

 private:
  static void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    fail_vendor_call("CUB's sort", Label(), cudaGetErrorName(status), cudaGetErrorString(status));
  }
};

}  // namespace Kokkos::Impl
#endif
