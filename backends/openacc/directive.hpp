// OpenACC's directives and calls: see ../directives/directive.hpp.
#pragma once

#include <openacc.h>

#include "../directives/directive.hpp"
#include "../directives/tuning.hpp"
#include "primitives.hpp"

namespace Kokkos::Experimental {
class OpenACC;
}

namespace Kokkos::Impl {

/// What does not depend on the kind of team.
struct OpenaccRanges {
  using Space = Experimental::OpenACC;
  static constexpr const char* name = "OpenACC";
  static constexpr std::uint32_t tool_type = 8;
  static constexpr int no_queue = acc_async_sync;
  static constexpr bool has_barrier_on_host = false;

  static int device_count() {
    return acc_get_device_type() == acc_device_host ? 0 : acc_get_num_devices(acc_get_device_type());
  }

  static void start(int device) { select(device); }

  static void* allocate(int device, std::size_t bytes) {
    select(device);
    return acc_malloc(bytes);
  }
  static void deallocate(int device, void* data) {
    select(device);
    acc_free(data);
  }

  static void upload(int device, void* to, const void* from, std::size_t bytes) {
    select(device);
    acc_memcpy_to_device(to, const_cast<void*>(from), bytes);
  }
  static void download(int device, void* to, const void* from, std::size_t bytes) {
    select(device);
    acc_memcpy_from_device(to, const_cast<void*>(from), bytes);
  }

  static void wait(int device, int queue) {
    select(device);
    acc_wait(queue);
  }
  static void wait_for_all(int device) {
    select(device);
    acc_wait_all();
  }

  /// A kernel reads its numbers from its closure, since each variable of the host that it named would be copied.
  template <class Kernel>
  __attribute__((flatten, noinline)) static void for_each(int device, int blocks, Index /*count*/,
                                                          const Kernel* kernel) {
    select(device);
#pragma acc parallel num_gangs(blocks) vector_length(DirectiveTuning::range_block_size) deviceptr(kernel)
    {
      promise_on_gpu();
      const Index count = kernel->count();
#pragma acc loop gang vector
      for (Index i = 0; i < count; ++i) (*kernel)(i);
    }
  }

  static unsigned block() { return __builtin_goacc_parlevel_id(gang_level); }
  static int thread() { return __builtin_goacc_parlevel_id(vector_level); }
  static int block_size() { return __builtin_goacc_parlevel_size(vector_level); }

 protected:
  /// Each host thread has a current device of its own.
  static void select(int device) {
    acc_set_device_num(max_of(device, 0), device == host_fallback ? acc_device_host : acc_device_nvidia);
  }

 private:
  static constexpr int gang_level = 0;
  static constexpr int vector_level = 2;
};

#if !defined(SPOROS_OPENACC_TEAM_THREADS)
/// Not a member, since GCC takes this directive only outside a class.
#pragma acc routine vector
template <class Action>
void vector_loop(int lanes, const Action& action) {
#pragma acc loop vector
  for (int lane = 0; lane < lanes; ++lane) action(lane);
}

/// A team is a gang: one thread, whose vector lanes share its nested loops.
struct OpenaccDirective : OpenaccRanges {
  static constexpr bool has_barrier = false;

  template <class Kernel>
  __attribute__((flatten, noinline)) static void for_each_thread(int device, int blocks, int /*threads*/,
                                                                 const Kernel* kernel) {
    select(device);
#pragma acc parallel num_gangs(blocks) vector_length(DirectiveTuning::most_lanes) deviceptr(kernel)
    {
      promise_on_gpu();
      const int count = kernel->teams.blocks();
#pragma acc loop gang
      for (int block = 0; block < count; ++block) (*kernel)(block, 0);
    }
  }

  template <class Action>
  static void for_each_lane(int lanes, const Action& action) {
    vector_loop(lanes, action);
  }
};
#else
/// A gang's vector lanes act as the threads of a team. OpenACC has no barrier for them, so they use NVIDIA's. On the
/// host the lanes run one after another, and so a team has one thread there.
struct OpenaccDirective : OpenaccRanges {
  static constexpr bool has_barrier = true;

  template <class Kernel>
  __attribute__((flatten, noinline)) static void for_each_thread(int device, int blocks, int /*threads*/,
                                                                 const Kernel* kernel) {
    select(device);
#pragma acc parallel num_gangs(blocks) vector_length(DirectiveTuning::most_threads) deviceptr(kernel)
    {
      promise_on_gpu();
      const int count = kernel->teams.blocks();
#pragma acc loop gang
      for (int block = 0; block < count; ++block) {
#pragma acc loop vector
        for (int thread = 0; thread < DirectiveTuning::most_threads; ++thread) {
          if (thread < kernel->teams.block_size()) {
            (*kernel)(block, thread);
          } else if (on_nvidia()) {
            asm volatile("exit;");  // a gang's length is fixed, and a barrier waits for all lanes that have not ended
          }
        }
      }
    }
  }

  /// GCC itself uses the barriers before number 2.
  static void barrier() {
    if (on_nvidia()) asm volatile("barrier.sync 2;" : : : "memory");
  }
};
#endif

}  // namespace Kokkos::Impl
