// Device arrays and bare launches, for the baselines that are written in CUDA.
#pragma once

#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <stdexcept>

#include "../harness.hpp"

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
struct Array {
  Array(T value, std::size_t count) : owner(count, value) {}
  double sum() const { return thrust::reduce(owner.begin(), owner.end(), 0.0); }
  T* data() { return owner.data().get(); }

  thrust::device_vector<T> owner;
};

template <class Body>
__global__ void each_kernel(int n, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

/// Queues `body(i)` for each i below `n`, a thread for each.
template <class Body>
void each(int n, const Body& body) {
  each_kernel<<<(n + 255) / 256, 256>>>(n, body);
}

/// Times one of CUB's calls, `call(scratch, bytes)`, which first says how much scratch it needs.
template <class Call>
void measure_cub(State& state, bool waits, const Call& call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  Array<char> scratch(0, bytes);
  measure(state, [&] {
    check(call(scratch.data(), bytes));
    if (waits) wait();
  });
}

}  // namespace bench
