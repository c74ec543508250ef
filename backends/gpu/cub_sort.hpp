// CUB's radix sort, with the interface of sporos/backend_sorts.hpp. HIP on an NVIDIA GPU uses it too.
#pragma once

#include <sporos/numeric/half.hpp>

#include "native.hpp"

#if SPOROS_GPU_COMPILER
#include <cuda_bf16.h>
#include <cuda_fp16.h>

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

 private:
  static void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    fail_vendor_call("CUB's sort", Label(), cudaGetErrorName(status), cudaGetErrorString(status));
  }
};

}  // namespace Kokkos::Impl
#endif
