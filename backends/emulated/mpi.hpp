// Makes the program's MPI, if it has one, aware of the emulated GPU.
//
// MPI touches a buffer when it likes: during a later call, or from another rank's process. So its calls come here
// first, and from the first one that is given device memory, that memory stays open.
#pragma once

#include <dlfcn.h>

#include "imports.hpp"
#include "machine.hpp"
#include "mpi_calls.hpp"

#if defined(SPOROS_CHECKED)
#include "early_send.hpp"
#endif

namespace Kokkos::Impl {

class GpuAwareMpi {
 public:
  /// For before an allocation. It is quick unless the process has loaded a library since the last time.
  static void intercept_calls() {
    const std::uint64_t loads = Imports::loads();
    if (loads == known_loads) return;
    if (find_originals()) Imports::redirect_all(loads, choose);
    known_loads = loads;
  }

 private:
  /// A real MPI has the profiling interface, and serial stubs do not.
  SPOROS_UNOPTIMIZED static bool find_originals() {
    const bool has_mpi = dlsym(RTLD_DEFAULT, "PMPI_Init") != nullptr;
    for (std::size_t k = 0; has_mpi && k < mpi_call_count; ++k) {
      originals[k] = dlsym(RTLD_DEFAULT, mpi_calls[k].name);
      is_wrapped[k] = dlsym(RTLD_DEFAULT, mpi_calls[k].name + 1) != originals[k];
    }
    dlerror();  // a failed look-up is not the program's to hear of
    return has_mpi;
  }

  /// Where a tool wraps a call, the tool keeps the usual name, and its own call to MPI comes here.
  SPOROS_UNOPTIMIZED static Imports::Detour choose(const char* name) {
    const bool is_usual_name = name[0] != 'P';
    const char* const usual_name = is_usual_name ? name : name + 1;
    if (std::strncmp(usual_name, "MPI_", 4) != 0) return {};
    for (std::size_t k = 0; k < mpi_call_count; ++k) {
      if (std::strcmp(usual_name, mpi_calls[k].name + 1) != 0) continue;
      if (originals[k] == nullptr || (is_usual_name && is_wrapped[k])) break;
      return {originals[k], forwarder(k, std::make_index_sequence<mpi_call_count>())};
    }
    return {};
  }

  /// Has just the arguments of its call, since a function may use the stack where its arguments lie.
  template <std::size_t Call, class = std::make_index_sequence<__builtin_strlen(mpi_calls[Call].arguments)>>
  struct Forwarder;
  template <std::size_t Call, std::size_t... Argument>
  struct Forwarder<Call, std::index_sequence<Argument...>> {
    template <std::size_t>
    using Word = MpiWord;

    static int forward(Word<Argument>... words) {
      const MpiWord all[] = {words...};
      return reinterpret_cast<int (*)(Word<Argument>...)>(prepare(Call, all))(words...);
    }
  };

  template <std::size_t... Call>
  static const void* forwarder(std::size_t call, std::index_sequence<Call...>) {
    const void* const all[] = {reinterpret_cast<const void*>(&Forwarder<Call>::forward)...};
    return all[call];
  }

  /// Readies the emulator for a call, and returns MPI's own function.
  SPOROS_NOINLINE static void* prepare(std::size_t call, const MpiWord* words) {
    const MpiArguments given{mpi_calls[call], words};
    EmulatedMachine& machine = EmulatedMachine::get();
    if (!is_open && has_device_buffer(given, machine.m_memory)) {
      std::unique_lock<std::mutex> lock(machine.m_mutex, std::defer_lock);
      if (!works_for_gpu) lock.lock();  // a graph's host node runs under it already
      machine.m_memory.keep_open();
      is_open = true;
    }
    SPOROS_IF_CHECKED(check_send(given, machine);)
    return originals[call];
  }

  static bool has_device_buffer(const MpiArguments& given, const EmulatedMemory& memory) {
    for (int k = 0; given.call.arguments[k] != '\0'; ++k) {
      const bool is_buffer = std::strchr("sbp", given.call.arguments[k]) != nullptr;
      if (is_buffer && memory.holds(reinterpret_cast<const void*>(given.words[k]))) return true;
    }
    return false;
  }

#if defined(SPOROS_CHECKED)
  /// A graph's host node may do anything, so no probe may run while one is queued.
  static void check_send(const MpiArguments& given, EmulatedMachine& machine) {
    const char* const buffer = MpiMessage::buffer_of(given);
    if (buffer == nullptr || !access_watch.has_work || works_for_gpu || machine.m_inspector.host_calls > 0) return;
    if (!access_watch.has_copies && !machine.can_reach(buffer)) return;
    const MpiMessage sent(given);
    if (sent.is_empty()) return;
    static auto* const early_sends = new EarlySendCheck;
    const EmulatedMachine::Lock lock(machine.m_mutex);
    if (machine.m_inspector.host_calls == 0) early_sends->check(given, sent, machine.m_memory, machine.m_streams);
  }
#endif

  // Each shared library may have its own. That does no harm, since every forwarder leads straight to MPI.
  static inline std::atomic<std::uint64_t> known_loads{0};
  static inline std::atomic<bool> is_open{false};
  static inline std::atomic<void*> originals[mpi_call_count] = {};
  static inline std::atomic<bool> is_wrapped[mpi_call_count] = {};
};

}  // namespace Kokkos::Impl
