// The linear algebra benchmarks' calls, made to cuBLAS and cuSPARSE.
#pragma once

#include <sporos/linalg/csr_matrix.hpp>

#include <cublas_v2.h>
#include <cusparse.h>

#include "../views.hpp"

namespace bench {

class Baseline {
 public:
  static constexpr const char* name = "nvidia";

  Baseline() {
    check(cublasCreate(&m_blas));
    check(cublasSetStream(m_blas, Kokkos::Cuda().cuda_stream()));
  }
  ~Baseline() { cublasDestroy(m_blas); }
  Baseline(const Baseline&) = delete;
  Baseline& operator=(const Baseline&) = delete;

  template <class T>
  void scal(T alpha, const Kokkos::View<T*>& x) const {
    check(pick<T>(cublasSscal, cublasDscal)(m_blas, x.extent_int(0), &alpha, x.data(), 1));
  }

  template <class T>
  void axpy(T alpha, const Kokkos::View<T*>& x, const Kokkos::View<T*>& y) const {
    check(pick<T>(cublasSaxpy, cublasDaxpy)(m_blas, x.extent_int(0), &alpha, x.data(), 1, y.data(), 1));
  }

  template <class T>
  T dot(const Kokkos::View<T*>& x, const Kokkos::View<T*>& y) const {
    T result = 0;
    check(pick<T>(cublasSdot, cublasDdot)(m_blas, x.extent_int(0), x.data(), 1, y.data(), 1, &result));
    return result;
  }

  template <class T>
  T norm2(const Kokkos::View<T*>& x) const {
    T result = 0;
    check(pick<T>(cublasSnrm2, cublasDnrm2)(m_blas, x.extent_int(0), x.data(), 1, &result));
    return result;
  }

  template <class T, class Layout>
  void gemv(const Kokkos::View<T**, Layout>& a, const Kokkos::View<T*>& x, const Kokkos::View<T*>& y) const {
    constexpr bool is_left = std::is_same_v<Layout, Kokkos::LayoutLeft>;
    const int fast = a.extent_int(is_left ? 0 : 1), slow = a.extent_int(is_left ? 1 : 0);
    const T one = 1, zero = 0;
    check(pick<T>(cublasSgemv, cublasDgemv)(m_blas, is_left ? CUBLAS_OP_N : CUBLAS_OP_T, fast, slow, &one, a.data(),
                                            fast, x.data(), 1, &zero, y.data(), 1));
  }

  /// For square matrices.
  template <class T>
  void gemm(const Kokkos::View<T**>& a, const Kokkos::View<T**>& b, const Kokkos::View<T**>& c) const {
    const int n = a.extent_int(0);
    const T one = 1, zero = 0;
    check(pick<T>(cublasSgemm, cublasDgemm)(m_blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a.data(), n, b.data(), n,
                                            &zero, c.data(), n));
  }

  /// cuSPARSE studies the matrix first, untimed, as CsrMatrix does when it is made.
  static void measure_spmv(State& state, const sporos::linalg::CsrMatrix<double>& a, const Vector& x, const Vector& y) {
    cusparseHandle_t handle = nullptr;
    cusparseConstSpMatDescr_t matrix = nullptr;
    cusparseDnVecDescr_t in = nullptr, out = nullptr;
    check(cusparseCreate(&handle));
    check(cusparseSetStream(handle, Kokkos::Cuda().cuda_stream()));
    check(cusparseCreateConstCsr(&matrix, a.num_rows(), a.num_columns(), a.num_entries(), a.row_offsets().data(),
                                 a.column_indices().data(), a.values().data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                 CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    check(cusparseCreateDnVec(&in, a.num_columns(), x.data(), CUDA_R_64F));
    check(cusparseCreateDnVec(&out, a.num_rows(), y.data(), CUDA_R_64F));
    const double one = 1, zero = 0;
    const auto call = [&](auto routine, auto last) {
      check(routine(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_64F,
                    CUSPARSE_SPMV_ALG_DEFAULT, last));
    };
    std::size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    const Kokkos::View<char*> buffer("buffer", bytes);
#if CUDART_VERSION >= 12040
    call(cusparseSpMV_preprocess, buffer.data());
#endif
    measure(state, [&] { call(cusparseSpMV, buffer.data()); });
    check(cusparseDestroyDnVec(out));
    check(cusparseDestroyDnVec(in));
    check(cusparseDestroySpMat(matrix));
    check(cusparseDestroy(handle));
  }

 private:
  template <class T, class ForFloat, class ForDouble>
  static auto pick([[maybe_unused]] ForFloat for_float, [[maybe_unused]] ForDouble for_double) {
    if constexpr (std::is_same_v<T, float>) {
      return for_float;
    } else {
      return for_double;
    }
  }

  static void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
  }
  static void check(cusparseStatus_t status) {
    if (status != CUSPARSE_STATUS_SUCCESS) throw std::runtime_error(cusparseGetErrorString(status));
  }

  cublasHandle_t m_blas = nullptr;
};

}  // namespace bench
