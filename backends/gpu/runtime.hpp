// How the GPU back end starts and stops, and its default instance.
#pragma once

#include <sporos/runtime/device_choice.hpp>
#include <sporos/runtime/options.hpp>

#include "launch_batch.hpp"
#include "staged_copy.hpp"

namespace Kokkos::Impl {

/// The GpuRuntime of the build's one vendor. It is never destroyed, so that memory can come back after finalize.
SPOROS_PER_PROCESS void* gpu_runtime;

template <class Gpu>
class GpuRuntime : public GpuShared<Gpu> {
 public:
  using GpuShared<Gpu>::cache;
  using GpuShared<Gpu>::devices;

  /// For anything that needs a GPU. A program without one starts all the same, and is told here.
  SPOROS_NOINLINE static GpuRuntime& get(const char* what, Label label) {
    require_running(what, label);
    GpuRuntime& runtime = unchecked();
    if (runtime.m_default.get() == nullptr) {
      fail({what, " ", label, " needs a GPU, but ", Gpu::name, " finds none: ", runtime.devices.found.why_none,
            ". Run on a machine with a GPU, or use Kokkos::DefaultHostExecutionSpace."});
    }
    return runtime;
  }

  static GpuRuntime& unchecked() { return *static_cast<GpuRuntime*>(gpu_runtime); }

  GpuInstance<Gpu>& default_instance() const { return *m_default.get<GpuInstance<Gpu>>(); }

  template <class Settings>
  static constexpr BackendHooks hooks() {
    const auto start = [](const Settings& settings) {
      if (gpu_runtime == nullptr) gpu_runtime = new GpuRuntime;
      unchecked().start(settings);
    };
    const auto fence = [] {
      if (unchecked().m_default.get() != nullptr) unchecked().cache.wait_for_all_work();
    };
    return {start, [] { unchecked().stop(); }, fence, describe};
  }

  SPOROS_UNOPTIMIZED static std::string describe() {
    GpuDevices<Gpu>& all = unchecked().devices;
    if (all.found.count == 0) return message({Gpu::name, ": no GPU (", all.found.why_none, ")\n"});
    const GpuProperties& gpu = all[-1].properties;
    return message({Gpu::name, ": device ", all.default_id, " of ", all.found.count, ", ", gpu.name, ", ",
                    gpu.multiprocessors, " multiprocessors, waves of ", gpu.wave_width, ", ", gpu.memory_bytes >> 20,
                    " MiB\n"});
  }

 private:
  SPOROS_UNOPTIMIZED void start(const Settings& settings) {
    const Index cap = given_cache_bytes();
    devices.found = Gpu::device_count();
    devices.found.count = min_of(devices.found.count, GpuDevices<Gpu>::max_count);
    if (devices.found.count == 0) return;

    devices.default_id = choose_device(settings, devices.found.count);
    GpuDevice<Gpu>& chosen = devices[-1];
    m_default = GpuInstance<Gpu>::make(*this, true, chosen);
    cache.start(cap >= 0 ? static_cast<std::size_t>(cap) : Tuning::cache_bytes(chosen.properties.memory_bytes));
    this->batches_all_launches = settings.batch_launches.boolean();
    if constexpr (Gpu::has_graphs) this->batch_of = LaunchBatch<Gpu>::of;
    this->try_staged_copy = StagedCopy<Gpu>::try_copy;
    device_hooks = {wait_unless_capturing, wait_for_copies_of, [] { unchecked().cache.empty(); }, send_held_launches};
    state().device_id = chosen.id;
  }

  SPOROS_UNOPTIMIZED void stop() {
    SPOROS_OBSERVE(stops())
    device_hooks = {};
    m_default = Handle();
    cache.stop();
    state().device_id = -1;
  }

  SPOROS_UNOPTIMIZED static void send_held_launches() noexcept {
    quietly([] { unchecked().devices.send_held_launches(); });
  }

  /// A wait would spoil a capture. What is freed during one goes to its graph, and so needs none.
  SPOROS_UNOPTIMIZED static void wait_unless_capturing() noexcept {
    GpuRuntime& self = unchecked();
    if (!self.devices.has_capture()) quietly([&] { self.cache.wait_for_all_work(); });
  }

  SPOROS_NOINLINE static void wait_for_copies_of(const void* host_data, std::size_t bytes) noexcept {
    const std::uint32_t id = unchecked().devices.host_copies.user_of(host_data, bytes);
    if (id == HostCopyLog::no_instance) return;
    const Handle user = unchecked().devices.find(id);
    const auto* const instance = user.get<GpuInstance<Gpu>>();
    // A program may have waited for a stream of its own and destroyed it. So such a stream is waited for only in a call
    // that was given an instance.
    if (instance == nullptr || !(instance->owns_stream || frees_without_waiting)) return wait_unless_capturing();
    if (!instance->is_captured()) quietly([&] { instance->wait(); });
  }

  Handle m_default;
};

}  // namespace Kokkos::Impl
