// What the emulated GPU does around each kernel, copy and wait of a checked build.
#pragma once

#include <sporos/checks/teams.hpp>
#include <sporos/space/host_space.hpp>

#include "launch.hpp"
#include "memory.hpp"
#include "pointer_probe.hpp"
#include "unawaited.hpp"

namespace Kokkos::Impl {

/// Its owner serialises the calls.
class Inspector {
 public:
  /// Poison that follows each allocation and the shared memory of a block. A kernel must leave it as it is.
  static constexpr std::size_t guard_bytes = 64;

  explicit Inspector(const EmulatedMemory& memory) : m_memory(memory) {}

  Unawaited unawaited;
  std::atomic<int> host_calls{0};  // of graphs. One may index Views while the GPU works, so none is checked meanwhile.
  bool watches_kernels = false;    // only work that runs ahead of its fence needs watching

  /// A fill has no source.
  void copy_queued(Unawaited::Stream stream, const void* to, const void* from, std::size_t bytes) {
    if_heap_allows([&] {
      if (!m_memory.holds(to)) unawaited.add_target(stream, to, bytes);
      if (from != nullptr && !m_memory.holds(from)) unawaited.add_source(stream, from, bytes);
    });
  }

  /// Calls `run()`, which runs the blocks of `launch` with their shared memory at `shared`.
  template <class Run>
  void run_kernel(Unawaited::Stream stream, const EmulatedLaunch& launch, char* shared, const Run& run) {
    if_heap_allows([&] {
      if (m_probes.is_due(reinterpret_cast<std::uintptr_t>(launch.entry))) probe_pointers(launch, run);
    });
    if (watches_kernels) {
      unawaited.begin_kernel(stream, launch.label.c_str());
      for (const Argument argument : launch.arguments()) {
        for_each_word(argument, [&](const char* word, const char*) { unawaited.watch(shared_block_at(word)); });
      }
    }
    poison(shared + launch.shape.shared_bytes, guard_bytes);
    observer != nullptr ? emulated_observer()->run_kernel(launch, run) : run();
    if (watches_kernels) unawaited.end_kernel();
    if (!is_intact(shared + launch.shape.shared_bytes)) fail_scratch_overrun(0, launch.shape.shared_bytes);
    for_each_word(launch.closure(), [&](const char* word, const char*) { check_allocation(word); });
  }

  void kernel_indexes(const char* element, std::size_t bytes) {
    if (!watches_kernels || unawaited.touch(element, bytes)) return;
    unawaited.watch(shared_block_at(element));
    unawaited.touch(element, bytes);
  }

  /// What to say of a crash at `address`, if the GPU has a part in it.
  static std::string explain_fault(const void* address, bool is_in_gpu_range) {
    if (!on_gpu() && !is_in_gpu_range) return "";
    Report report;
    if (on_gpu() && reinterpret_cast<std::uintptr_t>(address) < 65536) {
      report << " followed a null pointer. If get_shmem returned it, ask set_scratch_size for more.\n";
    } else if (on_gpu()) {
      report << " touched an address outside the emulated GPU's allocations. Check the indices of its pointers, and "
                "keep arrays in Views, not in std::vector.\n";
    } else {
      const char* const name = AllocationLog::get().allocations.find(address).name;
      report << " followed a pointer into " << (name != nullptr ? name : "an allocation")
             << ", which is in memory of the emulated GPU. Use create_mirror_view and deep_copy, or SharedSpace.\n";
    }
    return report.text();
  }

 private:
  /// Destructors wait, and so run kernels. A check for which there is no memory is left out.
  template <class Check>
  static void if_heap_allows(const Check& check) {
    try {
      check();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  AddressMap::Block shared_block_at(const void* address) const {
    const auto [begin, bytes] = m_memory.shared_block_at(address);
    return {begin, bytes};
  }

  template <class Run>
  void probe_pointers(const EmulatedLaunch& launch, const Run& run) {
    std::vector<const char*> suspects;
    for_each_word(launch.closure(), [&](const char* word, const char* place) {
      if (AllocationLog::get().name_pages.find(word).begin != nullptr) {
        // A View's Origin, which points to its name. The word before is the rest of its Handle, which no kernel
        // follows.
        if (!suspects.empty() && suspects.back() == place - sizeof word) suspects.pop_back();
      } else if (!m_memory.can_reach(word) && PointerProbe::may_be_pointer(word)) {
        suspects.push_back(place);
      }
    });
    if (suspects.empty()) return;
    const void* const touched = PointerProbe::first_touched(suspects, [&] {
      watches_kernels = false;
      run();
    });
    if (touched != nullptr && !m_memory.can_reach(touched)) fail_host_pointer(touched);
  }

  [[noreturn]] static void fail_host_pointer(const void* address) {
    Report report;
    if (const char* const name = AllocationLog::get().allocations.find(address).name) {
      report << " followed a pointer into " << name
             << ", which is in host memory that a GPU cannot reach. Give it a copy in the GPU's memory space.";
    } else {
      report << " reached into host memory through a captured `this`, reference or pointer, which a GPU cannot. Copy "
                "members to local variables or use KOKKOS_CLASS_LAMBDA, capture by value, and keep arrays in Views, "
                "not in std::vector.";
    }
    report.stop();
  }

  static bool is_intact(const char* guard) {
    char expected[guard_bytes];
    poison(expected, guard_bytes);
    return std::memcmp(guard, expected, guard_bytes) == 0;
  }

  void check_allocation(const char* word) {
    const AddressMap::Block block = AllocationLog::get().allocations.find(word);
    if (block.begin == nullptr || !m_memory.can_reach(block.begin) || is_intact(block.begin + block.bytes)) return;
    Report report;
    report << " wrote through a pointer past the end of " << block.name << ", which has " << Index(block.bytes)
           << " bytes. Index the View itself to see where.";
    report.stop();
  }

  const EmulatedMemory& m_memory;
  ProbeSchedule m_probes;
};

}  // namespace Kokkos::Impl
