// Hands a matrix product to cuBLAS or CBLAS, if the program has asked for one and it can take the operands.
#pragma once

#include <sporos/linalg/product.hpp>
#include <sporos/linalg/tuning.hpp>

#if defined(SPOROS_ENABLE_CUBLAS) && defined(KOKKOS_ENABLE_CUDA)
#include <cublas_v2.h>
#endif
#if defined(SPOROS_ENABLE_CBLAS)
#include <cblas.h>
#endif

namespace Kokkos::Impl::Linalg {

/// A matrix as the BLAS know it: columns that touch, a distance between them, and an operation to apply.
struct BlasMatrix {
  enum Operation { plain, transpose, conjugate_transpose, impossible };

  template <class T>
  explicit BlasMatrix(const Matrix<T>& matrix) {
    const bool is_conjugated = matrix.is_conjugated && is_complex<std::remove_const_t<T>>;
    if (!is_conjugated && take_pitch(matrix)) {
      operation = plain;
    } else if (take_pitch(matrix.transposed())) {
      operation = is_conjugated ? conjugate_transpose : transpose;
    }
  }

  Operation operation = impossible;
  int pitch = 0;

 private:
  template <class T>
  bool take_pitch(const Matrix<T>& stored) {
    const Index distance = stored.columns == 1 ? stored.rows : stored.column_stride;
    pitch = static_cast<int>(distance);
    return (stored.rows == 1 || stored.row_stride == 1) && distance >= stored.rows && fits_in<int>(distance) &&
           fits_in<int>(stored.columns) && fits_in<int>(stored.batches);
  }
};

/// The library that multiplies on `Space`. It has `gemm(instance, product, a, b, c)`.
template <class Space, class = void>
struct VendorBlas {
  static constexpr bool exists = false;
};

#if defined(SPOROS_ENABLE_CBLAS)
template <class Space>
struct VendorBlas<Space, std::enable_if_t<!has_separate_memory<Space>>> {
  static constexpr bool exists = true;

  template <class T>
  static void gemm(const Space& /*instance*/, const Product<T, T, T>& product, BlasMatrix a, BlasMatrix b,
                   BlasMatrix c) {
    constexpr CBLAS_TRANSPOSE operations[] = {CblasNoTrans, CblasTrans, CblasConjTrans};
    const auto call = [&](auto routine, auto alpha, auto beta) {
      for (Index k = 0; k < product.c.batches; ++k) {
        const Product<T, T, T> one = product.batch(k);
        routine(CblasColMajor, operations[a.operation], operations[b.operation], int(one.c.rows), int(one.c.columns),
                int(one.a.columns), alpha, one.a.data, a.pitch, one.b.data, b.pitch, beta, one.c.data, c.pitch);
      }
    };
    const Scaling<T>& by = product.scaling;
    if constexpr (std::is_same_v<T, float>) call(cblas_sgemm, by.alpha, by.beta);
    if constexpr (std::is_same_v<T, double>) call(cblas_dgemm, by.alpha, by.beta);
    if constexpr (std::is_same_v<T, complex<float>>) call(cblas_cgemm, &by.alpha, &by.beta);
    if constexpr (std::is_same_v<T, complex<double>>) call(cblas_zgemm, &by.alpha, &by.beta);
  }
};
#endif

#if defined(SPOROS_ENABLE_CUBLAS) && defined(KOKKOS_ENABLE_CUDA)
template <>
struct VendorBlas<Cuda> {
  static constexpr bool exists = true;

  template <class T>
  static void gemm(const Cuda& instance, const Product<T, T, T>& product, BlasMatrix a, BlasMatrix b, BlasMatrix c) {
    constexpr cublasOperation_t operations[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
    constexpr bool is_single = std::is_same_v<RealOf<T>, float>;
    constexpr cudaDataType type =
        is_complex<T> ? (is_single ? CUDA_C_32F : CUDA_C_64F) : (is_single ? CUDA_R_32F : CUDA_R_64F);
    const std::lock_guard<std::mutex> lock(mutex);
    check(cublasGemmStridedBatchedEx(handle_for(instance), operations[a.operation], operations[b.operation],
                                     int(product.c.rows), int(product.c.columns), int(product.a.columns),
                                     &product.scaling.alpha, product.a.data, type, a.pitch, product.a.batch_stride,
                                     product.b.data, type, b.pitch, product.b.batch_stride, &product.scaling.beta,
                                     product.c.data, type, c.pitch, product.c.batch_stride, int(product.c.batches),
                                     is_single ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT),
          "cublasGemmStridedBatchedEx");
  }

 private:
  struct Known {
    int device;
    cublasHandle_t handle;
    Known* next;
  };

  /// A handle takes milliseconds to make, so each device keeps one until finalize.
  static cublasHandle_t handle_for(const Cuda& instance) {
    const cudaStream_t stream = instance.impl_instance().use();
    Known* found = known;
    while (found != nullptr && found->device != instance.cuda_device()) found = found->next;
    if (found == nullptr) {
      cublasHandle_t handle = nullptr;
      check(cublasCreate(&handle), "cublasCreate");
      found = known = new Known{instance.cuda_device(), handle, known};
      push_finalize_hook([] {
        const Known last = *known;
        delete std::exchange(known, last.next);
        if (cublasDestroy(last.handle) != CUBLAS_STATUS_SUCCESS) warn({"cublasDestroy failed."});
      });
    }
    check(cublasSetStream(found->handle, stream), "cublasSetStream");
    return found->handle;
  }

  static void check(cublasStatus_t status, const char* call) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    fail_vendor_call(call, "sporos::linalg::gemm", cublasGetStatusName(status), cublasGetStatusString(status));
  }

  static inline std::mutex mutex;  // guards the handles, each of which has one stream at a time
  static inline Known* known = nullptr;
};
#endif

/// False if the product is left to the portable kernels.
template <class Space, class A, class B, class T>
bool vendor_gemm([[maybe_unused]] const Space& instance, [[maybe_unused]] const Product<A, B, T>& product) {
  constexpr bool is_blas_type = std::is_same_v<RealOf<T>, float> || std::is_same_v<RealOf<T>, double>;
  if constexpr (VendorBlas<Space>::exists && is_blas_type && std::is_same_v<A, T> && std::is_same_v<B, T>) {
    const BlasMatrix a(product.a);
    const BlasMatrix b(product.b);
    const BlasMatrix c(product.c);
    const bool is_large = product.c.rows * product.c.columns * product.depth() >= Tuning::vendor_least_terms;
    if (is_large && a.operation != BlasMatrix::impossible && b.operation != BlasMatrix::impossible &&
        c.operation == BlasMatrix::plain) {
      VendorBlas<Space>::gemm(instance, product, a, b, c);
      return true;
    }
  }
  return false;
}

}  // namespace Kokkos::Impl::Linalg
