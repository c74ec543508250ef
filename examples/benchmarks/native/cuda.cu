// The same work in plain CUDA, CUB and cuSPARSE. These see the pointers, which a library that is given a lambda cannot.
#include <cusparse.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include <cub/cub.cuh>

#include "cuda_tools.cuh"

namespace bench {

void wait() { check(cudaDeviceSynchronize()); }

namespace {

template <class T>
void triad(State& state) {
  Array<T> a(0, large), b(1, large), c(2, large);
  const auto body = [] __device__(T x, T y) -> T { return x + 3 * y; };
  const auto inputs = cuda::std::make_tuple(b.data(), c.data());
  measure(state, [&] { check(cub::DeviceTransform::Transform(inputs, a.data(), large, body)); });
  expect(state, a.sum(), 7.0 * large);
}

template <bool Waits>
void axpy(State& state, int n) {
  Array<double> in(2, n), out(0, n);
  const double* const x = in.data();
  double* const y = out.data();
  const auto body = [=] __device__(int i) { y[i] += 0.5 * x[i]; };
  const double calls = measure(state, [&] {
    each(n, body);
    if (Waits) wait();
  });
  expect(state, out.sum(), calls * n);
}

template <class T>
void dot(State& state, int n) {
  Array<T> left(2, n), right(3, n);
  const T *const x = left.data(), *const y = right.data();
  const auto term = [=] __host__ __device__(int i) -> double { return x[i] * y[i]; };
  double* sum = nullptr;
  check(cudaMallocHost(&sum, sizeof *sum));
  measure_cub(state, true, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::TransformReduce(scratch, bytes, thrust::counting_iterator<int>(0), sum, n,
                                              cuda::std::plus<>(), term, 0.0);
  });
  expect(state, *sum, 6.0 * n);
  check(cudaFreeHost(sum));
}

template <class T>
void scan(State& state, int n) {
  Array<T> in(2, n), out(0, n);
  measure_cub(state, true, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, in.data(), out.data(), n);
  });
  expect(state, out.sum(), (n - 1.0) * n, 1e-8);
}

__global__ void stencil_kernel(int e, const double* u, double* v) {
  const int i = 1 + blockIdx.x * blockDim.x + threadIdx.x, j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  if (i >= e - 1 || j >= e - 1) return;
  const int plane = e * e, at = i + e * j + plane * (1 + blockIdx.z);
  v[at] = 0.25 * u[at] + 0.125 * (u[at - 1] + u[at + 1] + u[at - e] + u[at + e] + u[at - plane] + u[at + plane]);
}

void stencil(State& state) {
  const int e = cube_side(large);
  Array<double> u(1, e * e * e), v(0, e * e * e);
  const dim3 grid((e + 61) / 64, (e + 1) / 4, e - 2);
  measure(state, [&] { stencil_kernel<<<grid, dim3(64, 4)>>>(e, u.data(), v.data()); });
  expect(state, v.sum(), std::pow(e - 2, 3));
}

void sort(State& state) {
  const int n = large / 4;
  Array<double> in(0, n), copy(0, n), out(0, n);
  double* const x = in.data();
  each(n, [=] __device__(int i) { x[i] = scrambled(i); });
  measure_cub(state, true, [&](void* scratch, std::size_t& bytes) {
    check(cudaMemcpyAsync(copy.data(), x, n * sizeof *x, cudaMemcpyDeviceToDevice));
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, copy.data(), out.data(), n);
  });
  expect(state, thrust::is_sorted(out.owner.begin(), out.owner.end()) ? out.sum() : 0, in.sum());
}

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw std::runtime_error(cusparseGetErrorString(status));
}

void sparse_product(State& state) {
  const int e = cube_side(large / 32.0), rows = e * e * e;
  Array<int> starts(0, rows + 1), columns(0, 27 * rows);
  Array<double> values(2, 27 * rows), in(1, rows), out(0, rows);
  int *const start = starts.data(), *const column = columns.data();
  each(rows, [=] __device__(int r) {
    start[r + 1] = 27 * (r + 1);
    for (int d = 0; d < 27; ++d) column[27 * r + d] = neighbour(r, d, e);
  });

  cusparseHandle_t handle;
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t x, y;
  check(cusparseCreate(&handle));
  check(cusparseCreateCsr(&a, rows, rows, 27L * rows, start, column, values.data(), CUSPARSE_INDEX_32I,
                          CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
  check(cusparseCreateDnVec(&x, rows, in.data(), CUDA_R_64F));
  check(cusparseCreateDnVec(&y, rows, out.data(), CUDA_R_64F));
  const double one = 1, zero = 0;
  const auto call = [&](auto function, auto last) {
    check(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &zero, y, CUDA_R_64F,
                   CUSPARSE_SPMV_ALG_DEFAULT, last));
  };
  std::size_t bytes = 0;
  call(cusparseSpMV_bufferSize, &bytes);
  Array<char> scratch(0, bytes);
  measure(state, [&] { call(cusparseSpMV, scratch.data()); });
  expect(state, out.sum(), 54.0 * rows);
  check(cusparseDestroyDnVec(y));
  check(cusparseDestroyDnVec(x));
  check(cusparseDestroySpMat(a));
  check(cusparseDestroy(handle));
}

const auto cases = {
    add("core/triad_f64", triad<double>),
    add("core/triad_f32", triad<float>),
    add("core/dot_f64", [](State& state) { dot<double>(state, large); }),
    add("core/dot_f32", [](State& state) { dot<float>(state, large); }),
    add("core/md2_axpy", [](State& state) { axpy<false>(state, large); }),
    add("core/md2_dot", [](State& state) { dot<double>(state, large); }),
    add("core/md3_stencil", stencil),
    add("core/scan_i32", [](State& state) { scan<int>(state, large); }),
    add_latency("core/scan_10k", [](State& state) { scan<int>(state, small); }),
    add("core/team_spmv", sparse_product),
    add_latency("core/for_10k", [](State& state) { axpy<false>(state, small); }),
    add_latency("core/for_fence_10k", [](State& state) { axpy<true>(state, small); }),
    add_latency("core/reduce_10k", [](State& state) { dot<double>(state, small); }),
    add("core/sort_f64", sort),
    add("scan/f64", [](State& state) { scan<double>(state, large / 2); }),
    add_sweep("axpy/range", [](State& state) { axpy<false>(state, swept_size(state)); }),
    add_sweep("dot/range", [](State& state) { dot<double>(state, swept_size(state)); }),
};

}  // namespace
}  // namespace bench

int main(int argc, char* argv[]) { return bench::run_all(argc, argv, true); }
