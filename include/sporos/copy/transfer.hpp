// Moves elements between any two strided arrays in any two memory spaces. Nothing here depends on their rank.
#pragma once

#include <sporos/backends.hpp>

namespace Kokkos::Impl {

/// One side of a copy.
template <class T, class Memory>
struct Strided {
  T* data;
  Shape shape;
};

/// The same extents without gaps, with the dimensions in the same order of speed.
SPOROS_NOINLINE inline Shape packed(const Shape& shape) {
  Shape result = shape;
  for (int r = 0; r < shape.rank; ++r) {
    result.stride[r] = 1;
    for (int other = 0; other < shape.rank; ++other) {
      const bool is_faster =
          shape.stride[other] < shape.stride[r] || (shape.stride[other] == shape.stride[r] && other < r);
      if (is_faster) result.stride[r] *= shape.extent[other];
    }
  }
  return result;
}

/// The same in the order of Fortran, where the first index is the fastest, or of C.
inline Shape packed(Shape extents, bool first_is_fastest) {
  Index stride = 1;
  for (int k = 0; k < extents.rank; ++k) {
    const int r = first_is_fastest ? k : extents.rank - 1 - k;
    extents.stride[r] = stride;
    stride *= extents.extent[r];
  }
  return extents;
}

/// Whether `Space` can do the copy: the host if it reaches both sides, a GPU if it reaches either.
template <class Space, class ToMemory, class FromMemory>
inline constexpr bool can_copy =
    has_separate_memory<Space> ? can_access<Space, ToMemory> || can_access<Space, FromMemory>
                               : can_access<Space, ToMemory> && can_access<Space, FromMemory>;

/// A GPU moves bytes. The host runs assignment operators, which may count references.
template <class Space, class To, class From>
inline constexpr bool copies_bytes =
    std::is_same_v<To, From> && (has_separate_memory<Space> || std::is_trivially_copyable_v<To>);

template <class Backend>
using UploadOf = decltype(&Backend::upload);

/// Queues the copy of one run of bytes. Specialise it for memory spaces that do that themselves.
template <class Space, class ToMemory, class FromMemory, class = void>
struct ByteTransfer {
  static void queue(const Space& space, void* to, const void* from, std::size_t bytes) {
    using Backend = typename Space::impl_backend;
    if constexpr (compiles<UploadOf, Backend> && !can_access<Space, FromMemory>) {
      Backend::upload(space, to, from, bytes);
    } else if constexpr (compiles<UploadOf, Backend> && !can_access<Space, ToMemory>) {
      Backend::download(space, to, from, bytes);
    } else {
      Backend::copy_bytes(space, to, from, bytes);
    }
  }
};

template <class Space, class ToMemory, class FromMemory>
void transfer_bytes(const Space& space, void* to, const void* from, std::size_t bytes) {
  ByteTransfer<Space, ToMemory, FromMemory>::queue(space, to, from, bytes);
  if constexpr (is_asynchronous<Space>) {
    // Memory that a device reaches is freed by its back end, which knows of the queued work. Other memory is not.
    if (!can_access<Space, ToMemory>) Space::impl_backend::note_host_copy(space, to, bytes);
    if (!can_access<Space, FromMemory>) Space::impl_backend::note_host_copy(space, from, bytes);
  }
}

/// A temporary array without gaps.
template <class T, class Memory>
struct Staging : Strided<T, Memory> {
  template <class Space>
  Staging(const Space& space, const Memory& memory, const Shape& like, Index size)
      : Strided<T, Memory>{nullptr, packed(like)},
        handle(allocate_on(space, memory, "Kokkos::deep_copy staging", size * sizeof(T))) {
    this->data = static_cast<T*>(handle.get<Allocation>()->data);
  }
  Strided<const T, Memory> source() const { return {this->data, this->shape}; }

  Handle handle;
};

/// Copies between two arrays in host memory, as bytes, once the work queued on `space` is done.
template <class Space, class T, class ToMemory, class FromMemory>
void repack_on_host(const Space& space, const Strided<T, ToMemory>& to, const Strided<const T, FromMemory>& from) {
  using Host = DefaultHostExecutionSpace;
  space.fence("Kokkos::deep_copy: repack on the host");
  Host::impl_backend::copy_elements(Host(), CopyPlan(to.shape, from.shape).in_words(words_in<T>),
                                    reinterpret_cast<WordOf<T>*>(to.data),
                                    reinterpret_cast<const WordOf<T>*>(from.data));
}

/// Queues the copy on `space`. If that is a GPU and one side is out of its reach, the elements cross the bus in one
/// packed run, in that side's order, and the GPU does any transposing and converting.
template <class Space, class To, class ToMemory, class From, class FromMemory>
SPOROS_NOINLINE void transfer(const Space& space, const Strided<To, ToMemory>& to,
                              const Strided<const From, FromMemory>& from) {
  static_assert(!is_out_of_reach<ToMemory> && !is_out_of_reach<FromMemory>,
                "No kernel can reach this View's memory. Use a mirror from create_mirror_view_and_copy.");
  using DeviceMemory = typename Space::memory_space;
  const CopyPlan plan(to.shape, from.shape);
  if (plan.size == 0) return;

  if (copies_bytes<Space, To, From> && plan.is_contiguous()) {
    transfer_bytes<Space, ToMemory, FromMemory>(space, to.data, from.data, plan.size * sizeof(To));
  } else if constexpr (!can_access<Space, FromMemory>) {
    if (CopyPlan(packed(from.shape), from.shape).is_contiguous()) {
      const Staging<From, DeviceMemory> staging(space, DeviceMemory(space), from.shape, plan.size);
      transfer_bytes<Space, DeviceMemory, FromMemory>(space, staging.data, from.data, plan.size * sizeof(From));
      transfer(space, to, staging.source());
    } else {
      const Staging<From, HostSpace> staging(space, HostSpace(), from.shape, plan.size);
      repack_on_host(space, staging, from);
      transfer(space, to, staging.source());
    }
  } else if constexpr (!can_access<Space, ToMemory>) {
    if (CopyPlan(packed(to.shape), to.shape).is_contiguous()) {
      const Staging<To, DeviceMemory> staging(space, DeviceMemory(space), to.shape, plan.size);
      transfer(space, staging, from);
      transfer_bytes<Space, ToMemory, DeviceMemory>(space, to.data, staging.data, plan.size * sizeof(To));
    } else {
      const Staging<To, HostSpace> staging(space, HostSpace(), to.shape, plan.size);
      transfer(space, staging, from);
      repack_on_host(space, to, staging.source());
    }
  } else {
    const ToolSpan span(space, {"Kokkos::ViewCopy-", to.shape.rank, "D"});
    Space::impl_backend::copy_elements(space, plan, to.data, from.data);
  }
}

template <class Space, class T>
SPOROS_NOINLINE void fill_run(const Space& space, T* data, Index count, int rank, const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    const char zeros[sizeof(T)] = {};
    const bool is_zero = std::memcmp(static_cast<const void*>(__builtin_addressof(value)), zeros, sizeof zeros) == 0;
    if (is_zero) return Space::impl_backend::zero_bytes(space, data, count * sizeof(T));
  }
  const ToolSpan span(space, {"Kokkos::ViewFill-", rank, "D"});
  Space::impl_backend::fill_run(space, data, count, value);
}

template <class Space, class T>
SPOROS_NOINLINE void fill(const Space& space, T* data, const Shape& shape, const T& value) {
  const CopyPlan plan(shape, shape);
  if (plan.size == 0) return;
  if (plan.is_contiguous()) return fill_run(space, data, plan.size, shape.rank, value);
  const ToolSpan span(space, {"Kokkos::ViewFill-", shape.rank, "D"});
  Space::impl_backend::copy_elements(space, plan, data, Repeated<T>{value});
}

}  // namespace Kokkos::Impl
