// The steps and the set-up of a simulation in plain CUDA: a bare launch for each loop, and cudaMemcpy.
#include <thrust/iterator/counting_iterator.h>

#include <cub/cub.cuh>
#include <numeric>
#include <vector>

#include "../diffusion.hpp"
#include "cuda_tools.cuh"

namespace bench {
namespace {

template <class Body>
__global__ void interior_kernel(int n, Body body) {
  const int i = 1 + blockIdx.x * blockDim.x + threadIdx.x, j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  if (i <= n && j <= n) body(i, j);
}

template <class Body>
void each_interior_cell(int n, const Body& body) {
  interior_kernel<<<dim3((n + 63) / 64, (n + 3) / 4), dim3(64, 4)>>>(n, body);
}

void diffuse(double* u, double* next, int n, double rate) {
  const int pitch = n + 2;
  const auto mirror_edge = [&](int first, int stride, int inwards) {
    each(n, [=] __device__(int k) { u[first + k * stride] = u[first + k * stride + inwards]; });
  };
  mirror_edge(pitch, pitch, 1);
  mirror_edge(pitch + n + 1, pitch, -1);
  mirror_edge(1, 1, pitch);
  mirror_edge((n + 1) * pitch + 1, 1, -pitch);
  each_interior_cell(n,
                     [=] __device__(int i, int j) { next[i + j * pitch] = diffused(u + i + j * pitch, pitch, rate); });
}

void steps(State& state) {
  const int n = field_side(state), pitch = n + 2;
  Diffusion diffusion(n);
  Array<double> spare(0, pitch * pitch);
  std::vector<Array<double>> fields(field_count, spare);
  for (Array<double>& field : fields) {
    double* const u = field.data();
    each_interior_cell(n, [=] __device__(int i, int j) { u[i + j * pitch] = diffusion.start(i, j); });
  }

  const double* const last = fields.back().data() + pitch + 1;
  const auto square = [=] __host__ __device__(int k) -> double {
    const double value = last[k % n + k / n * pitch];
    return value * value;
  };
  double* energy = nullptr;
  check(cudaMallocHost(&energy, sizeof *energy));
  measure_cub(state, true, [&](void* scratch, std::size_t& bytes) {
    if (scratch != nullptr) {
      const double rate = diffusion.next_rate();
      for (Array<double>& field : fields) {
        diffuse(field.data(), spare.data(), n, rate);
        diffuse(spare.data(), field.data(), n, Diffusion::second_rate);
      }
    }
    return cub::DeviceReduce::TransformReduce(scratch, bytes, thrust::counting_iterator<int>(0), energy, n * n,
                                              cuda::std::plus<>(), square, 0.0);
  });
  expect(state, *energy, diffusion.energy());
  check(cudaFreeHost(energy));
}

void sweeps(State& state) {
  const int n = std::min(1 << 22, large);
  Array<double> in(1, n), out(0, n);
  const double* const x = in.data();
  double* const y = out.data();
  const auto body = [=] __device__(int i) { y[i] += x[i]; };
  const double calls = measure(state, [&] { each(n, body); });
  expect(state, out.sum(), calls * n);
}

void new_mirror_filled(State& state) {
  Array<double> x(2, large_copy());
  double last = 0;
  measure(state, [&] {
    std::vector<double> mirror(large_copy());
    check(cudaMemcpy(mirror.data(), x.data(), mirror.size() * sizeof(double), cudaMemcpyDeviceToHost));
    last = mirror.back();
  });
  expect(state, last, 2);
}

template <bool Uploads>
void copy(State& state) {
  Array<double> x(2, large_copy());
  std::vector<double> mirror(large_copy(), 3);
  double* const to = Uploads ? x.data() : mirror.data();
  const double* const from = Uploads ? mirror.data() : x.data();
  measure(state, [&] { check(cudaMemcpy(to, from, mirror.size() * sizeof(double), cudaMemcpyDefault)); });
  expect(state, x.sum(), std::accumulate(mirror.begin(), mirror.end(), 0.0));
}

const auto cases = {
    add_steps(steps),
    add_latency("step/sweeps_64MB", sweeps),
    add("set_up/new_mirror_filled", new_mirror_filled),
    add("set_up/download", copy<false>),
    add("set_up/upload", copy<true>),
};

}  // namespace
}  // namespace bench
