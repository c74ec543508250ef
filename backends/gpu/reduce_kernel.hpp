// The reduction kernels. Each makes one pass, and the last block to finish joins what all have published. Every join
// has a fixed place in a fixed tree, so the result repeats bit for bit.
#pragma once

#include <sporos/reduce/running_value_trial.hpp>

#include "block.hpp"
#include "mailbox.hpp"

namespace Kokkos::Impl {

/// The blocks' results, and a count of those that are in. The count is back at 0 when a kernel ends.
template <class Gpu, class T>
struct Published {
  unsigned* count;
  T* values;

  /// For the whole block to call, once its result is in `values`.
  SPOROS_DEVICE bool is_last_to_publish(typename Gpu::Thread me) const {
    bool is_last = false;
    if (me.index() == 0) {
      is_last = me.count_in(count) == me.grid_size() - 1;
      if (is_last) *count = 0;
    }
    Block<Gpu>(me).broadcast(is_last, 0);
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
  using Thread = typename Gpu::Thread;
  using T = typename R::value_type;

  Work work;
  Published<Gpu, T> published;
  Delivery<T> delivery;
  R reduction;

  template <class Body>
  SPOROS_DEVICE void operator()(Thread me, const Body& body) const {
    const Block<Gpu> block(me);
    T value = Impl::identity(reduction);
    SPOROS_TRY_RUNNING_VALUE(reduction, value,
                             [&](const TrialTally& own) { return work.counts(me) ? own : TrialTally(); })
    work.for_each_owned(me, body, value);
    value = block.reduce(reduction, work.counts(me) ? value : Impl::identity(reduction));
    if (me.grid_size() > 1) {
      if (block.rank() == 0) published.values[me.block()] = value;
      if (!published.is_last_to_publish(me)) return;
      value = block.reduce(reduction, join_my_share_of_published(me));
    }
    if (block.rank() != 0) return;
    reduction.final(value);
    if (delivery.place != nullptr) *delivery.place = value;
    delivery.announce(me);
  }

 private:
  SPOROS_DEVICE T join_my_share_of_published(Thread me) const {
    T value = Impl::identity(reduction);
    for (unsigned b = me.index(); b < me.grid_size(); b += me.block_size()) reduction.join(value, published.values[b]);
    return value;
  }
};

/// For run-time arrays and large values. Each thread has a slot in shared memory if they fit, else in device memory.
template <class Gpu, class Work, class R>
struct ReduceInMemoryKernel {
  using Thread = typename Gpu::Thread;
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
  SPOROS_DEVICE void operator()(Thread me, const Body& body) const {
    const int thread = me.index();
    const int length = reduction.length();
    auto&& value = value_at<R>(slot(me, thread));
    Impl::construct_identity(reduction, slot(me, thread));
    work.for_each_owned(me, body, value);
    if (!work.counts(me)) reduction.init(value);
    join_slots(me);
    copy_first_slot(me, published.values + Index(me.block()) * length);
    if (!published.is_last_to_publish(me)) return;

    reduction.init(value);
    for (unsigned b = thread; b < me.grid_size(); b += me.block_size()) {
      reduction.join(value, value_at<R>(published.values + Index(b) * length));
    }
    join_slots(me);
    if (thread == 0) reduction.final(value);
    me.barrier();
    if (delivery.place != nullptr) copy_first_slot(me, delivery.place);
    if (thread == 0) delivery.announce(me);
  }

 private:
  SPOROS_DEVICE T* slot(Thread me, int thread) const {
    if (device_slots == nullptr)
      return reinterpret_cast<T*>(me.dynamic_shared() + shared_offset) + thread * pitch(reduction);
    return device_slots + (Index(me.block()) * me.block_size() + thread) * pitch(reduction);
  }

  /// Leaves the block's result in the first slot.
  SPOROS_DEVICE void join_slots(Thread me) const {
    const int thread = me.index();
    me.barrier();
    for (int distance = 1; distance < me.block_size(); distance *= 2) {
      if ((thread & (2 * distance - 1)) == 0 && thread + distance < me.block_size()) {
        reduction.join(value_at<R>(slot(me, thread)), value_at<R>(slot(me, thread + distance)));
      }
      me.barrier();
    }
  }

  SPOROS_DEVICE void copy_first_slot(Thread me, T* to) const {
    for (int i = me.index(); i < reduction.length(); i += me.block_size()) to[i] = slot(me, 0)[i];
    me.barrier();
  }
};

}  // namespace Kokkos::Impl
