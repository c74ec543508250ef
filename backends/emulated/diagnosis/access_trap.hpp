// Sees the loads and stores that really reach an element. A View only knows that it has given out a reference.
//
// The element's page is closed. A fault there says which byte was wanted, and whether for a store. For any other byte
// the page is opened for a single instruction. That is slow and takes over two signals, so it runs in a child process.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <utility>

#include "../probe.hpp"

#if defined(__x86_64__) && defined(__linux__)
#include <ucontext.h>
#define SPOROS_CAN_TRAP_ACCESSES 1
#else
#define SPOROS_CAN_TRAP_ACCESSES 0
#endif

namespace Kokkos::Impl {

class AccessTrap {
 public:
  enum class Access { load, store };

  /// What to look out for. Bit k of `bytes` stands for the byte at `first + k`.
  struct Target {
    const char* first = nullptr;
    std::uint64_t bytes = 0;
    Access access = Access::load;
  };

  static Target all_of(const char* element, std::size_t bytes, Access access = Access::load) {
    return {element, bytes < 64 ? (std::uint64_t(1) << bytes) - 1 : ~std::uint64_t(0), access};
  }

  /// As fork_quietly. Only the child may set a trap.
  static pid_t fork(unsigned seconds) { return fork_quietly(on_signal, seconds); }

  /// The child ends with `status` when it makes that access. A store ends the wait for a load.
  static void set(const Target& target, int status) {
    if (!SPOROS_CAN_TRAP_ACCESSES) return;
    trap.target = target;
    trap.status = status;
    trap.faults_left = most_faults;
    protect(PROT_NONE);
  }
  static void clear() {
    if (trap.status != 0) protect(PROT_READ | PROT_WRITE);
    trap.status = 0;
  }

  static bool is_set() { return trap.status != 0; }

  /// Whether the last trap ended with a store. It is said once.
  static bool has_seen_store() { return std::exchange(trap.has_seen_store, false); }

  /// What the calling thread is about to do to `target`, if anything. A probe steps through its code to find out.
  static std::optional<Access> next_access(const Target& target) {
#if SPOROS_CAN_TRAP_ACCESSES
    const pid_t child = fork(probe_seconds);
    if (child != 0) {
      const int status = exit_status_of(child);
      return status == 0 ? std::nullopt : std::optional(status == saw_load ? Access::load : Access::store);
    }
    close_shared_mappings();
    trap.steps_left = most_steps;
    set(target, saw_load);
    asm volatile("int3");
#else
    static_cast<void>(target);
#endif
    return std::nullopt;
  }

  /// Whether this process is such a probe.
  static bool is_probe() { return trap.steps_left > 0; }

 private:
  static constexpr std::uintptr_t page_bytes = 4096;
  static constexpr int saw_load = 1, saw_store = 2;  // exit statuses
  static constexpr int most_faults = 10'000;
  static constexpr int most_steps = 5'000;  // enough to return from the checks of an unoptimised build

  struct State {
    Target target;
    int status;  // 0 while no trap is set
    int faults_left;
    int steps_left;
    bool is_open_for_a_step;
    bool has_seen_store;
  };
  static inline State trap{{nullptr, 0, Access::load}, 0, 0, 0, false, false};

  static std::uintptr_t page_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address) & -page_bytes; }
  static void protect(int access) { mprotect(reinterpret_cast<void*>(page_of(trap.target.first)), page_bytes, access); }

  /// The program's own code must not reach other processes from a child, as MPI would through shared memory.
  static void close_shared_mappings() {
    std::FILE* const maps = std::fopen("/proc/self/maps", "r");
    if (maps == nullptr) _exit(0);
    char *begin = nullptr, *end = nullptr, rights[5] = {};
    while (std::fscanf(maps, "%p-%p %4s%*[^\n]", reinterpret_cast<void**>(&begin), reinterpret_cast<void**>(&end),
                       rights) == 3) {
      if (rights[1] == 'w' && rights[3] == 's') mprotect(begin, static_cast<std::size_t>(end - begin), PROT_READ);
    }
    std::fclose(maps);
  }

  static void on_signal([[maybe_unused]] int number, [[maybe_unused]] siginfo_t* fault,
                        [[maybe_unused]] void* context) {
#if SPOROS_CAN_TRAP_ACCESSES
    constexpr greg_t single_step_flag = 1 << 8, fault_by_store = 1 << 1;
    greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    if (number == SIGSEGV && trap.status != 0 && page_of(fault->si_addr) == page_of(trap.target.first)) {
      on_fault(static_cast<const char*>(fault->si_addr),
               (registers[REG_ERR] & fault_by_store) != 0 ? Access::store : Access::load);
    } else if (number == SIGTRAP) {
      after_step(reinterpret_cast<const unsigned char*>(registers[REG_RIP]));
    } else {
      _exit(0);
    }
    registers[REG_EFL] &= ~single_step_flag;
    if (trap.is_open_for_a_step || is_probe()) registers[REG_EFL] |= single_step_flag;
#else
    _exit(0);
#endif
  }

  static void on_fault(const char* address, Access access) {
    const auto offset = static_cast<std::uintptr_t>(address - trap.target.first);
    const bool is_hit = offset < 64 && (trap.target.bytes >> offset & 1) != 0;
    if (is_hit && access == trap.target.access) _exit(trap.status);
    trap.has_seen_store = is_hit && access == Access::store;
    const bool is_settled = trap.has_seen_store || --trap.faults_left == 0;
    if (is_settled && is_probe()) _exit(trap.has_seen_store ? saw_store : 0);
    if (is_settled) return clear();
    protect(PROT_READ | PROT_WRITE);
    trap.is_open_for_a_step = true;
  }

  /// A probe stops short of any system call.
  static void after_step(const unsigned char* next_instruction) {
    if (trap.is_open_for_a_step) protect(PROT_NONE);
    trap.is_open_for_a_step = false;
    if (!is_probe()) return;
    const bool is_system_call = next_instruction[0] == 0x0f && next_instruction[1] == 0x05;
    if (is_system_call || --trap.steps_left == 0) _exit(0);
  }
};

}  // namespace Kokkos::Impl
