// Shares memory with NumPy, PyTorch, CuPy, JAX and others through DLPack, with no copy in either direction.
//
// `Managed` is DLManagedTensor, or with DLPack 1.0 and later DLManagedTensorVersioned.
#pragma once

#include <sporos/io/dlpack_devices.hpp>
#include <sporos/io/element_type.hpp>
#include <sporos/io/shapes.hpp>

namespace Kokkos::Impl {

template <class Managed>
inline constexpr bool is_versioned = !std::is_same_v<Managed, DLManagedTensor>;

inline constexpr std::uint64_t dlpack_read_only = 1;  // a flag that headers before 1.0 do not name

/// A View without its type.
struct UntypedView {
  Handle owner;
  void* data;
  Shape shape;
  DLDevice device;
  ElementType type;
  bool is_const;
};

/// A tensor, and the View that it describes.
template <class Managed>
struct ExportedTensor {
  explicit ExportedTensor(UntypedView exported) : view(std::move(exported)) {}

  /// The taker's kernels may still be queued, on streams that Sporos does not know.
  ~ExportedTensor() { wait_for_device_work(); }
  ExportedTensor(const ExportedTensor&) = delete;
  ExportedTensor& operator=(const ExportedTensor&) = delete;

  UntypedView view;
  Managed managed{};
};

/// Stands in for the allocation of a View whose memory is another library's.
template <class Managed>
struct ImportedTensor : Allocation {
  ImportedTensor(Managed* taken, const char* space, void* first) : managed(taken) {
    label = "DLPack";
    space_name = space;
    data = first;
  }

  /// The owner may reuse the memory at once, and knows nothing of the kernels that are queued here.
  ~ImportedTensor() {
    wait_for_device_work();
    if (managed->deleter != nullptr) managed->deleter(managed);
  }
  ImportedTensor(const ImportedTensor&) = delete;
  ImportedTensor& operator=(const ImportedTensor&) = delete;

  Managed* managed;
};

/// Why a tensor cannot become a View.
struct TensorError : sporos::Error {
  using sporos::Error::Error;
};

/// The kind of TensorError that lies in the View's type: its element, rank, extents, layout or space.
struct TensorMismatch : TensorError {
  using TensorError::TensorError;
};

template <class Kind = TensorError>
[[noreturn]] SPOROS_UNOPTIMIZED void fail_tensor(std::initializer_list<MessagePart> cause) {
  throw Kind(message({"from_dlpack: the tensor ", message(cause)}));
}

inline DLDataType dlpack_type(ElementType type) { return {std::uint8_t(type.kind), std::uint8_t(8 * type.bytes), 1}; }

inline void check_tensor_type(DLDataType found, ElementType wanted) {
  const bool has_name = found.code <= ElementType::boolean && found.code != kDLOpaqueHandle;
  if (!has_name || found.bits % 8 != 0 || found.lanes != 1) {
    fail_tensor<TensorMismatch>({"has type code ", found.code, " with ", found.lanes, " lane(s) of ", found.bits,
                                 " bits, but the View holds ", wanted.name(), "."});
  }
  const ElementType type{ElementType::Kind(found.code), found.bits / 8};
  if (!(type == wanted))
    fail_tensor<TensorMismatch>({"holds ", type.name(), ", but the View holds ", wanted.name(), "."});
}

template <class Memory>
void check_tensor_device(const DLTensor& tensor, [[maybe_unused]] const Memory& memory) {
  const DLDevice found = tensor.device;
  if (!dlpack_is_in<Memory>(found.device_type, tensor.data)) {
    fail_tensor<TensorMismatch>({"is in ", dlpack_name(found.device_type), " memory, but the View is in ",
                                 Memory::name(), ". Ask for a View in the tensor's space, or move the tensor."});
  }
  if constexpr (!host_can_reach<Memory>) {
    if (found.device_type != DlpackGpu::own || found.device_id == memory.impl_device()) return;
    fail_tensor({"is on GPU ", found.device_id, ", but the View is on GPU ", memory.impl_device(),
                 ". Pass the memory space of an instance on the tensor's GPU, or move the tensor."});
  }
}

/// The rank must be one that a View can have.
inline Shape shape_of(const DLTensor& tensor) {
  Shape shape{tensor.ndim};
  for (int r = 0; r < shape.rank; ++r) shape.extent[r] = tensor.shape[r];
  for (int r = 0; r < shape.rank; ++r) {
    if (shape.extent[r] < 0) fail_tensor({"has extents ", shape.extents(), ". None can be negative."});
  }
  check_size("DLPack", shape, false, tensor.dtype.bits / 8);
  shape = packed(shape, false);
  if (tensor.strides == nullptr || size_of(shape) == 0) return shape;
  for (int r = 0; r < shape.rank; ++r) {
    if (shape.extent[r] == 1) continue;  // libraries leave anything in a stride that is never used
    shape.stride[r] = tensor.strides[r];
    if (shape.stride[r] >= 0) continue;
    fail_tensor({"has strides ", Numbers{tensor.strides, shape.rank}, ", but a View has no negative ones. Copy it."});
  }
  check_size("DLPack", shape, true, tensor.dtype.bits / 8);
  return shape;
}

/// LayoutLeft and LayoutRight may have gaps between their rows, as a subview has.
template <class ViewType, class Map = typename ViewType::impl_mapping_type>
Map mapping_for(const Shape& shape) {
  const Map dense = mapping_like<ViewType>(shape);
  if (have_same_offsets(dense.shape(), shape)) return dense;
  const Map with_gaps(shape.extent, shape.stride);
  if (have_same_offsets(with_gaps.shape(), shape) && with_gaps.span() >= with_gaps.size()) return with_gaps;
  fail_tensor<TensorMismatch>({"has extents ", shape.extents(), " and strides ", shape.strides(),
                               ", but the View's layout needs strides ", dense.shape().strides(),
                               ". Use LayoutStride, or copy the tensor."});
}

/// from_dlpack for any View. `owner` keeps the tensor alive, which an unmanaged View cannot.
template <class ViewType, class Managed>
ViewType import_tensor(Managed* managed, const typename ViewType::memory_space& memory, Handle& owner) {
  using T = typename ViewType::value_type;
  require_running("Importing", "DLPack");
  if (managed == nullptr) fail_tensor({"is null."});
  if constexpr (is_versioned<Managed>) {
    if (managed->version.major != 1) fail_tensor({"is of DLPack ", managed->version.major, ", but only 1 is known."});
    if (!std::is_const_v<T> && (managed->flags & dlpack_read_only) != 0) {
      fail_tensor<TensorMismatch>({"is read-only. Ask for a View of const elements."});
    }
  }
  const DLTensor& tensor = managed->dl_tensor;
  check_tensor_type(tensor.dtype, element_type_of<ViewType>);
  check_tensor_device(tensor, memory);
  const std::string mismatch = extents_mismatch<ViewType>({tensor.shape, tensor.ndim});
  if (!mismatch.empty()) fail_tensor<TensorMismatch>({mismatch});
  const auto mapping = mapping_for<ViewType>(shape_of(tensor));

  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(tensor.data) + tensor.byte_offset;
  const std::size_t alignment = ViewType::memory_traits::is_aligned ? memory_alignment : alignof(T);
  if (tensor.data == nullptr && mapping.size() > 0) fail_tensor({"has ", mapping.size(), " element(s) but no memory."});
  if (address % alignment != 0) fail_tensor({"does not start at a multiple of ", alignment, " bytes. Copy it."});

  fence("sporos::io::from_dlpack");
  auto* const first = reinterpret_cast<std::remove_const_t<T>*>(address);
  owner = make_handle<ImportedTensor<Managed>>(managed, memory.name(), first);
  return ViewType(owner, first, mapping);
}

template <class ViewType>
DLDevice dlpack_device_of(const ViewType& view) {
  constexpr DLDeviceType code = dlpack_code<typename ViewType::memory_space>;
  if (code != DlpackGpu::own) return {code, 0};
  return {code, !view.empty() && view.is_allocated() ? DlpackGpu::device_of(view.data()) : state().device_id};
}

/// Waits for all work, so that another library may touch the elements at once.
template <class ViewType>
UntypedView export_view(const ViewType& view) {
  static_assert(!has_custom_accessor<ViewType>,
                "DLPack would bypass the View's accessor. deep_copy it to a View without one.");
  require_memory("export", view.impl_label(), view.data(), view.size());
  fence("sporos::io::to_dlpack");
  return {view.impl_handle(),          const_cast<typename ViewType::non_const_value_type*>(view.data()),
          view.impl_mapping().shape(), dlpack_device_of(view),
          element_type_of<ViewType>,   std::is_const_v<typename ViewType::value_type>};
}

template <class Managed>
Managed* new_tensor(const UntypedView& view) {
  auto* const exported = new ExportedTensor<Managed>(view);
  Shape& shape = exported->view.shape;
  Managed& managed = exported->managed;
  managed.dl_tensor = {view.data, view.device, shape.rank, dlpack_type(view.type), shape.extent, shape.stride, 0};
  managed.manager_ctx = exported;
  managed.deleter = [](Managed* self) { delete static_cast<ExportedTensor<Managed>*>(self->manager_ctx); };
  if constexpr (is_versioned<Managed>) {
    managed.version = {1, 0};
    managed.flags = view.is_const ? dlpack_read_only : 0;
  }
  return &managed;
}

}  // namespace Kokkos::Impl

namespace sporos::io {

/// Where DLPack says that `view` is, for Python's `__dlpack_device__`.
template <class Data, class... Rest>
DLDevice dlpack_device(const Kokkos::View<Data, Rest...>& view) {
  return Kokkos::Impl::dlpack_device_of(view);
}

/// Waits for all work, and describes `view`. The tensor keeps the allocation alive until its deleter is called.
template <class Managed = DLManagedTensor, class Data, class... Rest>
[[nodiscard]] Managed* to_dlpack(const Kokkos::View<Data, Rest...>& view) {
  using namespace Kokkos::Impl;
  static_assert(!std::is_const_v<typename Kokkos::View<Data, Rest...>::value_type> || is_versioned<Managed>,
                "A DLManagedTensor is always writable. Export a View of const elements as a DLManagedTensorVersioned.");
  return new_tensor<Managed>(export_view(view));
}

/// Waits for all work on the GPU, and returns a `ViewType` of the tensor's memory, which must be in `memory`. The last
/// copy of the View calls the deleter. If this throws sporos::Error, the tensor is still the caller's.
template <class ViewType, class Managed>
ViewType from_dlpack(Managed* managed, const typename ViewType::memory_space& memory = {}) {
  static_assert(ViewType::is_managed, "An unmanaged View cannot keep a tensor alive.");
  Kokkos::Impl::Handle owner;
  return Kokkos::Impl::import_tensor<ViewType>(managed, memory, owner);
}

}  // namespace sporos::io
