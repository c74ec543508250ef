// Queues a kernel. Every kernel is a small struct whose call operator takes a thread and the body, and all share one
// entry point.
#pragma once

#include <sporos/dispatch/copy_plan.hpp>
#include <sporos/policy/traits.hpp>

#include "runtime.hpp"

namespace Kokkos::Impl {

/// Runs a kernel whose arguments are in device memory.
template <class Kernel>
struct ByAddress {
  const Kernel* kernel;

  template <class Thread, class Body>
  SPOROS_DEVICE void operator()(Thread me, const Body* body) const {
    (*kernel)(me, *body);
  }
};

/// Writes its own argument to device memory. Unlike a copy from the host, that needs no buffer to outlive the call.
template <class Gpu>
struct StoreArgumentKernel {
  struct Chunk {
    unsigned words[Gpu::max_argument_bytes / sizeof(unsigned) - 16];
  };

  unsigned* to;
  int words;

  SPOROS_DEVICE void operator()(typename Gpu::Thread me, const Chunk& chunk) const {
    for (int i = me.index(); i < words; i += me.block_size()) to[i] = chunk.words[i];
  }
};

template <class Gpu>
SPOROS_NOINLINE void report_launch(const GpuDevice<Gpu>& device, const KernelProperties& kernel, LaunchShape shape) {
  const GpuProperties& gpu = device.properties;
  const Index resident = device.resident_blocks(kernel, shape.threads, shape.shared_bytes);
  const Index resident_threads = resident / gpu.multiprocessors * round_up(shape.threads, gpu.wave_width);
  profiler().after_gpu_launch({shape.blocks, shape.threads, shape.shared_bytes + kernel.static_shared_bytes,
                               kernel.registers, resident, double(resident_threads) / gpu.threads_per_multiprocessor});
}

template <class Gpu>
SPOROS_NOINLINE void launch_kernel(Label label, GpuInstance<Gpu>& instance, const void* kernel_id, LaunchShape shape,
                                   Argument kernel, Argument body) {
  const GpuProperties& gpu = instance.device.properties;
  const KernelProperties& properties = instance.device.kernel(kernel_id);
  if (shape.shared_bytes > 0) {
    const Index fixed = properties.static_shared_bytes;
    if (fixed + shape.shared_bytes > gpu.shared_bytes_per_block) {
      fail({"Kernel ", label, " needs ", fixed + shape.shared_bytes, " bytes of shared memory, but a block has ",
            gpu.shared_bytes_per_block, ". Use a smaller value type, or less level 0 scratch."});
    }
    if (fixed + shape.shared_bytes > gpu.shared_bytes_by_default) {
      instance.device.select();
      Gpu::allow_shared_bytes(kernel_id, gpu.shared_bytes_per_block - fixed);
    }
  }
  shape.starts_early = instance.starts_early(properties, shape);
  if (instance.holds_launches()) {
    instance.shared.batch_of(instance).hold(label, kernel_id, shape, kernel, body);
  } else {
    const auto stream = instance.use();
    if (instance.record != nullptr) return instance.record(instance, label, kernel_id, shape, kernel, body);
    Gpu::launch(label, stream, kernel_id, shape, kernel, body);
    if (profiler().after_gpu_launch != nullptr) report_launch(instance.device, properties, shape);
  }
  launch_log.add(instance.device.id, instance.id, label);
}

template <class Gpu, class Kernel, class Body, class Bounds = LaunchBounds<>>
struct Launcher {
  static const KernelProperties& properties(GpuInstance<Gpu>& instance) { return instance.device.kernel(kernel_id()); }

  static void launch(Label label, GpuInstance<Gpu>& instance, const LaunchShape& shape, const Kernel& kernel,
                     const Body& body) {
    if constexpr (by_value) {
      launch_kernel(label, instance, kernel_id(), shape, {&kernel, sizeof kernel}, {&body, sizeof body});
    } else {
      const auto buffer = instance.large_arguments.lease(label, body_offset + round_up(sizeof body, 4));
      store(label, instance, buffer.data, {&kernel, sizeof kernel});
      store(label, instance, buffer.data + body_offset, {&body, sizeof body});
      const ByAddress<Kernel> indirect{reinterpret_cast<const Kernel*>(buffer.data)};
      const void* const address = buffer.data + body_offset;
      launch_kernel(label, instance, kernel_id(), shape, {&indirect, sizeof indirect}, {&address, sizeof address});
    }
  }

 private:
  static constexpr std::size_t body_offset = round_up(sizeof(Kernel), 64);
  static constexpr bool by_value = body_offset + sizeof(Body) <= Gpu::max_argument_bytes;

  static const void* kernel_id() {
    if constexpr (by_value) {
      return Gpu::template kernel_id<Bounds, Kernel, Body>();
    } else {
      return Gpu::template kernel_id<Bounds, ByAddress<Kernel>, const Body*>();
    }
  }

  static void store(Label label, GpuInstance<Gpu>& instance, char* to, Argument argument) {
    using Store = StoreArgumentKernel<Gpu>;
    typename Store::Chunk chunk{};
    for (std::size_t done = 0; done < argument.bytes; done += sizeof chunk) {
      const std::size_t bytes = min_of(argument.bytes - done, sizeof chunk);
      std::memcpy(&chunk, static_cast<const char*>(argument.data) + done, bytes);
      const Store kernel{reinterpret_cast<unsigned*>(to + done), static_cast<int>(divide_up(bytes, 4))};
      Launcher<Gpu, Store, typename Store::Chunk>::launch(label, instance, {1, Tuning::block_size}, kernel, chunk);
    }
  }
};

}  // namespace Kokkos::Impl
