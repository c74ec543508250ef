// Views to and from DLPack, where its header is installed. tests/python tries them on real array libraries.
#if __has_include(<dlpack/dlpack.h>)
#include <sporos/io/dlpack.hpp>

#include "support/test.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::View;
using sporos::io::from_dlpack;
using sporos::io::to_dlpack;
using Numbers = std::vector<std::int64_t>;

using Table = View<float**, HostSpace>;
using Strided = View<float**, Kokkos::LayoutStride, HostSpace>;

/// Another library's array of 2 x 3 floats, which counts how often it is released.
struct Foreign {
  Foreign() {
    managed.dl_tensor = {values, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, extents, nullptr, 0};
    managed.manager_ctx = this;
    managed.deleter = [](DLManagedTensor* self) { ++static_cast<Foreign*>(self->manager_ctx)->releases; };
  }

  DLManagedTensor* with_strides(std::int64_t first, std::int64_t second) {
    strides[0] = first;
    strides[1] = second;
    managed.dl_tensor.strides = strides;
    return &managed;
  }

  float values[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  std::int64_t extents[2] = {2, 3};
  std::int64_t strides[2] = {};
  DLManagedTensor managed{};
  int releases = 0;
};

template <class T>
Numbers type_of() {
  DLManagedTensor* const managed = to_dlpack(View<T*, HostSpace>());
  const DLDataType type = managed->dl_tensor.dtype;
  managed->deleter(managed);
  return {type.code, type.bits, type.lanes};
}

SPACE_TEST(Dlpack, AViewGoesOutAndComesBackWithNoCopy) {
  const View<double**, Kokkos::LayoutLeft, Space> whole("whole", 5, 3);
  DLManagedTensor* const managed = to_dlpack(Kokkos::subview(whole, std::pair(1, 3), Kokkos::ALL));
  const DLTensor& tensor = managed->dl_tensor;
  EXPECT_EQ(whole.use_count(), 2);
  EXPECT_EQ(static_cast<char*>(tensor.data) + tensor.byte_offset, static_cast<void*>(whole.data() + 1));
  EXPECT_EQ(Numbers(tensor.shape, tensor.shape + tensor.ndim), (Numbers{2, 3}));
  EXPECT_EQ(Numbers(tensor.strides, tensor.strides + tensor.ndim), (Numbers{1, 5}));
  EXPECT_EQ(tensor.device.device_type != kDLCPU, test::is_gpu<Space>);
  if constexpr (test::is_gpu<Space>) {
    EXPECT_ERROR((from_dlpack<View<double**, HostSpace>>(managed)), "but the View is in Host");
    ++managed->dl_tensor.device.device_id;
    EXPECT_ERROR((from_dlpack<View<double**, Space>>(managed)), "is on GPU 1, but the View is on GPU 0");
    --managed->dl_tensor.device.device_id;
  }

  Kokkos::deep_copy(Space(), from_dlpack<View<double**, Kokkos::LayoutLeft, Space>>(managed), 7);
  EXPECT_EQ(whole.use_count(), 1);
  EXPECT_EQ(test::to_vector(Kokkos::subview(whole, Kokkos::ALL, 2)), (std::vector<double>{0, 7, 7, 0, 0}));
}

#if defined(KOKKOS_HAS_SHARED_HOST_PINNED_SPACE)
TEST(Dlpack, PinnedMemoryMayBeCalledTheCpus) {
  using Pinned = View<float*, Kokkos::SharedHostPinnedSpace>;
  const Pinned pinned("pinned", 4);
  DLManagedTensor* const managed = to_dlpack(pinned);
  managed->dl_tensor.device.device_type = kDLCPU;
  EXPECT_EQ(from_dlpack<Pinned>(managed), pinned);
}
#endif

TEST(Dlpack, TypesHaveTheirCodes) {
  EXPECT_EQ(type_of<std::int8_t>(), (Numbers{kDLInt, 8, 1}));
  EXPECT_EQ(type_of<std::uint64_t>(), (Numbers{kDLUInt, 64, 1}));
  EXPECT_EQ(type_of<Kokkos::Experimental::half_t>(), (Numbers{kDLFloat, 16, 1}));
  EXPECT_EQ(type_of<Kokkos::Experimental::bhalf_t>(), (Numbers{kDLBfloat, 16, 1}));
  EXPECT_EQ(type_of<Kokkos::complex<double>>(), (Numbers{kDLComplex, 128, 1}));
  EXPECT_EQ(type_of<bool>(), (Numbers{6, 8, 1}));
}

TEST(Dlpack, TheLastViewReleasesTheTensor) {
  Foreign array;
  array.managed.dl_tensor.byte_offset = sizeof(float);
  {
    const auto row = Kokkos::subview(from_dlpack<View<const float* [3], HostSpace>>(&array.managed), 1, Kokkos::ALL);
    EXPECT_EQ(&row(2), &array.values[6]);
    EXPECT_EQ(array.releases, 0);
  }
  EXPECT_EQ(array.releases, 1);
  array.managed.deleter = nullptr;
  EXPECT_EQ(from_dlpack<Strided>(&array.managed)(1, 0), 4);
}

TEST(Dlpack, StridesMustSuitTheLayout) {
  Foreign array;
  EXPECT_EQ(from_dlpack<Table>(array.with_strides(5, 1))(1, 2), 7);
  EXPECT_EQ(from_dlpack<Strided>(array.with_strides(0, 4))(1, 2), 8);
  EXPECT_ERROR(from_dlpack<Table>(array.with_strides(1, 2)), "strides (1, 2)", "needs strides (3, 1)", "LayoutStride");
  EXPECT_ERROR(from_dlpack<Table>(array.with_strides(0, 1)), "strides (0, 1)");
  EXPECT_ERROR(from_dlpack<Strided>(array.with_strides(3, -1)), "(3, -1)", "negative");
  EXPECT_ERROR(from_dlpack<Strided>(array.with_strides(INT64_MAX, 1)), "overflows");
  array.extents[0] = 1;
  EXPECT_EQ(from_dlpack<Table>(array.with_strides(-99, 1))(0, 2), 2);
  EXPECT_EQ(array.releases, 3);
}

TEST(Dlpack, ARefusedTensorIsNamedAndStaysTheCallers) {
  Foreign array;
  DLTensor& tensor = array.managed.dl_tensor;
  EXPECT_ERROR((from_dlpack<View<double**, HostSpace>>(&array.managed)), "holds float32, but the View holds float64");
  EXPECT_ERROR((from_dlpack<View<float*, HostSpace>>(&array.managed)), "rank 2 and extents (2, 3)", "has rank 1");
  EXPECT_ERROR((from_dlpack<View<float* [4], HostSpace>>(&array.managed)), "fixes extent 1 at 4");
  EXPECT_ERROR(from_dlpack<Table>(static_cast<DLManagedTensor*>(nullptr)), "is null");
  if (SPOROS_HAS_GPU) {
    EXPECT_ERROR(from_dlpack<View<float**>>(&array.managed), "is in CPU memory");
#if defined(KOKKOS_HAS_SHARED_SPACE)
    EXPECT_ERROR((from_dlpack<View<float**, Kokkos::SharedSpace>>(&array.managed)), "is in CPU memory");
#endif
  }
  tensor.byte_offset = 2;
  EXPECT_ERROR(from_dlpack<Table>(&array.managed), "multiple of 4 bytes");
  tensor.data = nullptr;
  EXPECT_ERROR(from_dlpack<Table>(&array.managed), "6 element(s) but no memory");
  array.extents[1] = -3;
  EXPECT_ERROR(from_dlpack<Table>(&array.managed), "(2, -3)");
  tensor.device.device_type = kDLCUDA;
  EXPECT_ERROR(from_dlpack<Table>(&array.managed), "in CUDA memory, but the View is in Host");
  tensor.dtype.lanes = 4;
  EXPECT_ERROR(from_dlpack<Table>(&array.managed), "4 lane(s) of 32 bits");
  EXPECT_EQ(array.releases, 0);
}

#if defined(DLPACK_MAJOR_VERSION)
TEST(Dlpack, AVersionedTensorMayBeReadOnly) {
  using Constant = View<const float**, HostSpace>;
  const Constant table = Table("table", 2, 3);
  auto* const managed = to_dlpack<DLManagedTensorVersioned>(table);
  EXPECT_EQ(managed->flags, std::uint64_t(DLPACK_FLAG_BITMASK_READ_ONLY));
  EXPECT_ERROR(from_dlpack<Table>(managed), "read-only");
  managed->version.major = 2;
  EXPECT_ERROR(from_dlpack<Constant>(managed), "DLPack 2");
  managed->version.major = 1;
  EXPECT_EQ(from_dlpack<Constant>(managed), table);
  EXPECT_EQ(table.use_count(), 1);
}
#endif

}  // namespace
#endif
