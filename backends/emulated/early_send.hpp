// Finds an MPI send that comes before its fence, in a checked build.
//
// That a queued kernel holds the buffer proves nothing: it may only read it, or write other elements. So a child
// process runs the queued work, and only a change to the bytes of the message counts.
#pragma once

#include <sporos/checks/allocations.hpp>

#include <algorithm>
#include <list>

#include "launch.hpp"
#include "memory.hpp"
#include "mpi_message.hpp"
#include "probe.hpp"
#include "stream.hpp"

namespace Kokkos::Impl {

/// Its owner serialises the calls.
class EarlySendCheck {
 public:
  void check(const MpiArguments& given, const MpiMessage& sent, EmulatedMemory& memory,
             const std::list<EmulatedStream>& streams) {
    Tasks tasks;
    for (const EmulatedStream& stream : streams) {
      for (const EmulatedStream::Task& task : stream.queue) tasks.push_back(&task);
    }
    if (tasks.empty() || !is_due(MpiMessage::buffer_of(given), tasks)) return;
    const std::uint64_t writer =
        run_probe([&](volatile std::uint64_t* result) { *result = run_until_changed(sent, memory, tasks); });
    if (writer != 0) fail_early(given, *tasks[writer - 1]);
  }

 private:
  using Tasks = std::vector<const EmulatedStream::Task*>;

  /// Sends count as the same work if they are of one buffer, behind the same kernels.
  bool is_due(const char* buffer, const Tasks& tasks) {
    auto key = reinterpret_cast<std::uintptr_t>(buffer);
    std::vector<const EmulatedLaunch*> kernels;
    for (const EmulatedStream::Task* const task : tasks) {
      const auto is_same = [&](const EmulatedLaunch* known) { return known->entry == task->launch->entry; };
      if (task->launch == nullptr || std::any_of(kernels.begin(), kernels.end(), is_same)) continue;
      kernels.push_back(task->launch);
      key = key * 31 + reinterpret_cast<std::uintptr_t>(task->launch->entry);
    }
    return m_probes.is_due(key);
  }

  /// The number of the first task that changes the message, from 1, or else 0.
  static std::size_t run_until_changed(const MpiMessage& sent, EmulatedMemory& memory, const Tasks& tasks) {
    const ScopedFlag working(works_for_gpu);
    const EmulatedMemory::Open all(memory);
    const std::vector<char> before = sent.bytes();
    for (std::size_t k = 0; k < tasks.size(); ++k) {
      tasks[k]->run();
      if (sent.bytes() != before) return k + 1;
    }
    return 0;
  }

  [[noreturn]] static void fail_early(const MpiArguments& given, const EmulatedStream::Task& task) {
    const char* const name = AllocationLog::get().allocations.find(MpiMessage::buffer_of(given)).name;
    const std::string writer = task.launch != nullptr ? describe_kernel(task.launch->label.c_str())
                                                      : "A deep_copy or an initialisation on an instance";
    fail({given.name(), " sent ", name != nullptr ? name : "memory", " before the fence. ", writer,
          " writes those bytes, and may still be running. Call Kokkos::fence, or the instance's fence, first."});
  }

  ProbeSchedule m_probes;
};

}  // namespace Kokkos::Impl
