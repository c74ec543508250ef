// What two shared libraries offer. The names are C's, so that a program can also look them up with dlsym.
#pragma once

#include <Kokkos_Core.hpp>

#define LIBRARY_ENTRY extern "C" SPOROS_VISIBLE

using Field = Kokkos::View<long*>;

/// Where a library finds each variable of the runtime.
inline std::string runtime_addresses() {
  using namespace Kokkos::Impl;
  const void* const addresses[] = {
      &state(),
      &this_thread,
      &serial_state,
      &Kokkos::DefaultHostExecutionSpace::impl_pool::backend_state(),
      &host_worker_ids,
      &yield_history,
#if defined(KOKKOS_ENABLE_THREADS)
      &threads_fork_count,
#endif
      &gpu_tokens,
      &host_atomic_locks,
#if defined(SPOROS_ENABLE_EMULATED_GPU)
      &running_block,
      &in_emulated_kernel,
      &current_emulated_device,
      &EmulatedMachine::get(),
#endif
  };
  return {reinterpret_cast<const char*>(addresses), sizeof addresses};
}

/// What the producer hands to the consumer.
struct Parcel {
  Field field;
  std::string addresses;
};

/// Starts Sporos unless it is running, and fills a new View with 0 to 999 without waiting.
LIBRARY_ENTRY Parcel* produce();

/// Prints what it finds in `parcel`, frees it, and stops Sporos.
LIBRARY_ENTRY void consume(Parcel* parcel);

/// Throws a sporos::Error.
LIBRARY_ENTRY void misuse();
