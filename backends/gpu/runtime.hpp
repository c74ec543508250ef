// The GPUs of a process, which of them is the default, and how they start and stop.
#pragma once

#include <sporos/runtime/options.hpp>

#include "device_choice.hpp"
#include "instance.hpp"

namespace Kokkos::Impl {

/// Lives in the State, and like it is never destroyed.
template <class Gpu>
class GpuRuntime {
 public:
  /// For anything that needs a GPU. A program without one starts all the same, and is told here.
  SPOROS_NOINLINE static GpuRuntime& get(const char* what, Label label) {
    require_running(what, label);
    GpuRuntime& runtime = unchecked();
    if (runtime.m_default.get() == nullptr) {
      fail({what, " ", label, " needs a GPU, but ", Gpu::name, " finds none: ", runtime.m_found.why_none,
            ". Run on a machine with a GPU, or use Kokkos::DefaultHostExecutionSpace."});
    }
    return runtime;
  }

  static GpuRuntime& unchecked() { return *static_cast<GpuRuntime*>(state().gpu); }

  GpuInstance<Gpu>& default_instance() const { return *m_default.get<GpuInstance<Gpu>>(); }

  /// Device `id`, or the default one for -1.
  SPOROS_NOINLINE GpuDevice<Gpu>& device(int id) {
    if (id < 0) id = m_default_id;
    GpuDevice<Gpu>* const known = id < m_found.count ? m_devices[id].load(std::memory_order_acquire) : nullptr;
    return known != nullptr ? *known : open_device(id);
  }

  template <class Settings>
  static constexpr BackendHooks hooks() {
    const auto start = [](const Settings& settings) {
      if (state().gpu == nullptr) state().gpu = new GpuRuntime;
      unchecked().start(settings);
    };
    return {start, [] { unchecked().stop(); }, [] { unchecked().wait_for_all(); }, describe};
  }

  SPOROS_UNOPTIMIZED static std::string describe() {
    GpuRuntime& runtime = unchecked();
    if (runtime.m_found.count == 0) return message({Gpu::name, ": no GPU (", runtime.m_found.why_none, ")\n"});
    const GpuProperties& gpu = runtime.device(-1).properties;
    return message({Gpu::name, ": device ", runtime.m_default_id, " of ", runtime.m_found.count, ", ", gpu.name, ", ",
                    gpu.multiprocessors, " multiprocessors, waves of ", gpu.wave_width, ", ", gpu.memory_bytes >> 20,
                    " MiB\n"});
  }

 private:
  static constexpr int max_devices = 64;

  SPOROS_UNOPTIMIZED void start(const Settings& settings) {
    const OptionValue cap = environment("SPOROS_DEVICE_CACHE_MB");
    m_cache_megabytes = cap.text != nullptr ? cap.integer(0) : -1;
    m_found = Gpu::device_count();
    m_found.count = min_of(m_found.count, max_devices);
    if (m_found.count == 0) return;

    m_default_id = choose_device(settings, m_found.count);
    GpuDevice<Gpu>& chosen = device(m_default_id);
    for_each_device([&](GpuDevice<Gpu>& each) { open_cache(each); });
    Gpu::select_device(m_default_id);
    m_default = GpuInstance<Gpu>::make(true, chosen, Gpu::create_stream(), true);
    state().device_id = m_default_id;
  }

  SPOROS_UNOPTIMIZED void stop() {
    m_default = Handle();
    for_each_device([](GpuDevice<Gpu>& each) { each.set_cache_cap(0); });
    state().device_id = -1;
  }

  /// The default device comes last, which leaves it current.
  void wait_for_all() {
    if (m_default.get() == nullptr) return;
    for_each_device([&](GpuDevice<Gpu>& each) {
      if (each.id != m_default_id) each.wait();
    });
    device(m_default_id).wait();
  }

  SPOROS_UNOPTIMIZED GpuDevice<Gpu>& open_device(int id) {
    if (id >= m_found.count) {
      fail({"Device ID ", id, " does not exist: ", Gpu::name, " finds ", m_found.count, " GPU(s), numbered from 0."});
    }
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_devices[id] == nullptr) {
      auto* const added = new GpuDevice<Gpu>(id, m_found.count == 1);
      open_cache(*added);
      m_devices[id] = added;
    }
    return *m_devices[id];
  }

  SPOROS_UNOPTIMIZED void open_cache(GpuDevice<Gpu>& on) const {
    const std::size_t by_default = on.properties.memory_bytes / Tuning::cache_fraction;
    on.set_cache_cap(m_cache_megabytes < 0 ? by_default : static_cast<std::size_t>(m_cache_megabytes) << 20);
  }

  template <class Visit>
  void for_each_device(const Visit& visit) {
    for (int id = 0; id < m_found.count; ++id) {
      if (GpuDevice<Gpu>* const known = m_devices[id]) visit(*known);
    }
  }

  DeviceCount m_found;
  int m_default_id = 0;
  int m_cache_megabytes = -1;
  Handle m_default;
  std::mutex m_mutex;
  std::atomic<GpuDevice<Gpu>*> m_devices[max_devices] = {};
};

}  // namespace Kokkos::Impl
