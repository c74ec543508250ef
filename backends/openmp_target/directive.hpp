// OpenMP's target directives and calls: see ../directives/directive.hpp.
#pragma once

#include <sporos/base/system.hpp>
#include <sporos/runtime/state.hpp>

#include <omp.h>

#include "../directives/directive.hpp"
#include "../directives/tuning.hpp"

namespace Kokkos::Experimental {
class OpenMPTarget;
}

namespace Kokkos::Impl {

constexpr std::uint64_t hash_of_name(const char* name) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  while (*name != '\0') hash = (hash ^ static_cast<unsigned char>(*name++)) * 0x100000001b3;
  return hash;
}

/// Clang names a kernel after the function that holds its directive, and the linker keeps one kernel of each name. Two
/// files may each have a `static` function of one name with a lambda in it, so this is part of that name too.
static constexpr std::uint64_t this_file = hash_of_name(__BASE_FILE__);

struct OpenmpDirective {
  using Space = Experimental::OpenMPTarget;
  static constexpr const char* name = "OpenMPTarget";
  static constexpr std::uint32_t tool_type = 4;
  static constexpr bool has_barrier = true;
  static constexpr bool has_barrier_on_host = true;

  static int device_count() { return omp_get_num_devices(); }

  /// LLVM's runtime tells the driver to sleep while it waits for a kernel, and waking takes longer than most kernels.
  /// This puts back the driver's own choice.
  static void start(int device) {
    if (device == host_fallback) return;
    deallocate(device, allocate(device, 1));  // the runtime has then set up the device
    void* const driver = System::load_library("libcuda.so.1", System::Symbols::local);
    void* const symbol = driver != nullptr ? System::find_symbol(driver, "cuDevicePrimaryCtxSetFlags_v2") : nullptr;
    const auto set_flags = reinterpret_cast<int (*)(int, unsigned)>(symbol);
    if (set_flags == nullptr || set_flags(device, 0) != 0) {
      warn({name, " could not keep the driver awake, so its launches will be slower."});
    }
  }

  static void* allocate(int device, std::size_t bytes) { return omp_target_alloc(bytes, device); }
  static void deallocate(int device, void* data) { omp_target_free(data, device); }

  static void upload(int device, void* to, const void* from, std::size_t bytes) {
    copy(to, number_of(device), from, omp_get_initial_device(), bytes);
  }
  static void download(int device, void* to, const void* from, std::size_t bytes) {
    copy(to, omp_get_initial_device(), from, number_of(device), bytes);
  }

  /// OpenMP has no queues. A program waits for its own `nowait` regions with `taskwait`.
  static constexpr int no_queue = -1;
  static void wait(int /*device*/, int /*queue*/) {}
  static void wait_for_all(int /*device*/) {}

  /// With `distribute parallel for`, clang would have a team pass four barriers for each index of its threads.
  template <class Kernel, std::uint64_t File = this_file>
  SPOROS_NOINLINE static void for_each(int device, int blocks, Index count, const Kernel* kernel) {
    const int number = number_of(device);
    const int teams = device == host_fallback ? 1 : blocks;
#pragma omp target teams device(number) num_teams(teams) is_device_ptr(kernel)
#pragma omp parallel
    {
      const Index threads = omp_get_num_threads();
      const Index stride = threads * omp_get_num_teams();
      for (Index i = threads * omp_get_team_num() + omp_get_thread_num(); i < count; i += stride) enter(*kernel, i);
    }
  }

  template <class Kernel, std::uint64_t File = this_file>
  SPOROS_NOINLINE static void for_each_thread(int device, int blocks, int threads, const Kernel* kernel) {
    if (device == host_fallback) return for_each_host_thread(blocks, threads, *kernel);
#pragma omp target teams device(device) num_teams(blocks) thread_limit(threads) is_device_ptr(kernel)
#pragma omp parallel num_threads(threads)
    run_blocks(omp_get_team_num(), omp_get_num_teams(), blocks, threads, *kernel);
  }

  static void barrier() {
#pragma omp barrier
  }

  static unsigned block() { return omp_get_team_num(); }
  static int thread() { return omp_get_thread_num(); }
  static int block_size() { return omp_get_num_threads(); }

 private:
  static int number_of(int device) { return device == host_fallback ? omp_get_initial_device() : device; }

  static void copy(void* to, int to_device, const void* from, int from_device, std::size_t bytes) {
    if (omp_target_memcpy(to, from, bytes, 0, 0, to_device, from_device) == 0) return;
    fail({"omp_target_memcpy could not copy ", bytes, " bytes. Check that both Views refer to memory of their space."});
  }

  /// The runtime may start fewer teams than it is asked for, and then they take the blocks in turn.
  template <class Kernel>
  static void run_blocks(int team, int teams, int blocks, int threads, const Kernel& kernel) {
    if (omp_get_num_threads() != threads) {
      abort("OpenMP gave a team fewer threads than its policy asks for. Check OMP_THREAD_LIMIT and OMP_DYNAMIC.");
    }
    for (int number = team; number < blocks; number += teams) enter(kernel, number, omp_get_thread_num());
  }

  /// On the host, a `teams` construct gives a team at most one thread for each core.
  template <class Kernel>
  static void for_each_host_thread(int blocks, int threads, const Kernel& kernel) {
#pragma omp parallel num_threads(threads)
    run_blocks(0, 1, blocks, threads, kernel);
  }

#if SPOROS_DEVICE_PASS
  /// Clang would load all the captures before the loop, and hold them in registers, though most threads take one index.
  /// An offset that it cannot see through keeps each load where it is needed.
  template <class Kernel, class... Position>
  SPOROS_ALWAYS_INLINE static void enter(const Kernel& kernel, Position... position) {
    Index zero = 0;
    asm volatile("" : "+l"(zero));
    call(*reinterpret_cast<const Kernel*>(reinterpret_cast<const char*>(&kernel) + zero), position...);
  }

  /// No View points into a kernel's captures, so a store need not make a thread load them again.
  template <class Kernel, class... Position>
  SPOROS_ALWAYS_INLINE static void call(const Kernel& __restrict__ kernel, Position... position) {
    kernel(position...);
  }
#else
  template <class Kernel, class... Position>
  SPOROS_NOINLINE static void enter(const Kernel& kernel, Position... position) {
    const ScopedFlag inside(in_target_region);
    kernel(position...);
  }
#endif
};

}  // namespace Kokkos::Impl
