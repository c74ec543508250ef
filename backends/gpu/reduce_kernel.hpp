// The reduction kernels. Each makes one pass, and the last block to finish joins what all have published. Every join
// has a fixed place in a fixed tree, so the result repeats bit for bit.
#pragma once

#include "block.hpp"
#include "mailbox.hpp"

namespace Kokkos::Impl {

/// The blocks' results, and a count of those that are in. The count is back at 0 when a kernel ends.
template <class Gpu, class T>
struct Published {
  unsigned* count;
  T* values;

  /// For the whole block to call, once its result is in `values`.
  SPOROS_DEVICE bool am_last() const {
    bool is_last = false;
    if (Gpu::thread() == 0) {
      is_last = Gpu::count_in(count) == Gpu::grid_size() - 1;
      if (is_last) *count = 0;
    }
    Block<Gpu>().broadcast(is_last, 0);
    return is_last;
  }
};

/// Lays out the count, the published values and any slots, and adjusts the launch to hold them.
struct ReductionMemory {
  template <class Gpu>
  SPOROS_NOINLINE ReductionMemory(const GpuDevice<Gpu>& device, const KernelProperties& kernel, LaunchShape planned,
                                  Index value_bytes, Index slot_bytes)
      : shape(planned) {
    const Index block_slots = slot_bytes * shape.threads;
    const Index after_scratch = round_up(shape.shared_bytes, 64);
    slots_are_shared =
        after_scratch + block_slots + kernel.static_shared_bytes <= device.properties.shared_bytes_by_default;
    if (!slots_are_shared && block_slots > 0) {
      shape.blocks = static_cast<unsigned>(min_of(max_of(Tuning::value_slots_bytes / block_slots, 1), shape.blocks));
    } else if (block_slots > 0) {
      shape.shared_bytes = after_scratch + block_slots;
      shape.blocks = static_cast<unsigned>(
          min_of(device.resident_blocks(kernel, shape.threads, shape.shared_bytes), shape.blocks));
    }
    const Index after_partials = round_up(partials_offset + value_bytes * shape.blocks, 64);
    slots_offset = slots_are_shared ? after_scratch : after_partials;
    bytes = after_partials + (slots_are_shared ? 0 : block_slots * shape.blocks);
  }

  static constexpr Index partials_offset = 128;
  LaunchShape shape;
  bool slots_are_shared;
  Index slots_offset;
  Index bytes;  // of device memory
};

/// For a value that fits in registers.
template <class Gpu, class Work, class R>
struct ReduceKernel {
  using T = typename R::value_type;

  Work work;
  Published<Gpu, T> published;
  Delivery<T> delivery;
  R reduction;

  template <class Body>
  SPOROS_DEVICE void operator()(const Body& body) const {
    const Block<Gpu> block;
    T value = Impl::identity(reduction);
    work.for_each_owned(body, value);
    value = block.reduce(reduction, work.counts() ? value : Impl::identity(reduction));
    if (Gpu::grid_size() > 1) {
      if (block.rank() == 0) published.values[Gpu::block()] = value;
      if (!published.am_last()) return;
      value = block.reduce(reduction, join_my_share_of_published());
    }
    if (block.rank() != 0) return;
    reduction.final(value);
    if (delivery.place != nullptr) *delivery.place = value;
    delivery.template announce<Gpu>();
  }

 private:
  SPOROS_DEVICE T join_my_share_of_published() const {
    T value = Impl::identity(reduction);
    for (unsigned b = Gpu::thread(); b < Gpu::grid_size(); b += Gpu::block_size())
      reduction.join(value, published.values[b]);
    return value;
  }
};

/// For run-time arrays and large values. Each thread has a slot in shared memory if they fit, else in device memory.
template <class Gpu, class Work, class R>
struct ReduceInMemoryKernel {
  using T = typename R::value_type;

  Work work;
  Published<Gpu, T> published;
  Delivery<T> delivery;
  R reduction;
  T* device_slots = nullptr;
  Index shared_offset = 0;

  /// The elements from one slot to the next. Odd, so that neighbouring threads use different banks.
  KOKKOS_FUNCTION static Index pitch(const R& of) { return of.length() | 1; }

  template <class Body>
  SPOROS_DEVICE void operator()(const Body& body) const {
    const int thread = Gpu::thread();
    const int length = reduction.length();
    auto&& value = value_at<R>(slot(thread));
    Impl::construct_identity(reduction, slot(thread));
    work.for_each_owned(body, value);
    if (!work.counts()) reduction.init(value);
    join_slots();
    copy_first_slot(published.values + Index(Gpu::block()) * length);
    if (!published.am_last()) return;

    reduction.init(value);
    for (unsigned b = thread; b < Gpu::grid_size(); b += Gpu::block_size()) {
      reduction.join(value, value_at<R>(published.values + Index(b) * length));
    }
    join_slots();
    if (thread == 0) reduction.final(value);
    Gpu::barrier();
    if (delivery.place != nullptr) copy_first_slot(delivery.place);
    if (thread == 0) delivery.template announce<Gpu>();
  }

 private:
  SPOROS_DEVICE T* slot(int thread) const {
    if (device_slots == nullptr)
      return reinterpret_cast<T*>(Gpu::dynamic_shared() + shared_offset) + thread * pitch(reduction);
    return device_slots + (Index(Gpu::block()) * Gpu::block_size() + thread) * pitch(reduction);
  }

  /// Leaves the block's result in the first slot.
  SPOROS_DEVICE void join_slots() const {
    const int thread = Gpu::thread();
    Gpu::barrier();
    for (int distance = 1; distance < Gpu::block_size(); distance *= 2) {
      if ((thread & (2 * distance - 1)) == 0 && thread + distance < Gpu::block_size()) {
        reduction.join(value_at<R>(slot(thread)), value_at<R>(slot(thread + distance)));
      }
      Gpu::barrier();
    }
  }

  SPOROS_DEVICE void copy_first_slot(T* to) const {
    for (int i = Gpu::thread(); i < reduction.length(); i += Gpu::block_size()) to[i] = slot(0)[i];
    Gpu::barrier();
  }
};

}  // namespace Kokkos::Impl
