// A stack of its own, so that an emulated thread can stop at a barrier and go on later.
#pragma once

#include <sporos/base/abort.hpp>

#include <sys/mman.h>

#include <cstdint>

// swapcontext makes a system call on every switch, so x86-64 has its own few instructions.
#if defined(__x86_64__) && !defined(SPOROS_EMULATED_PORTABLE_FIBERS)
#define SPOROS_OWN_CONTEXT_SWITCH 1
#else
#define SPOROS_OWN_CONTEXT_SWITCH 0
#include <ucontext.h>
#endif

// Null unless the program runs under AddressSanitizer, which must be told when the stack changes.
// NOLINTBEGIN(bugprone-reserved-identifier)
#if defined(__ELF__)
extern "C" __attribute__((weak)) void __sanitizer_start_switch_fiber(void**, const void*, std::size_t);
extern "C" __attribute__((weak)) void __sanitizer_finish_switch_fiber(void*, const void**, std::size_t*);
// The same for ThreadSanitizer.
extern "C" __attribute__((weak)) void* __tsan_get_current_fiber();
extern "C" __attribute__((weak)) void* __tsan_create_fiber(unsigned);
extern "C" __attribute__((weak)) void __tsan_switch_to_fiber(void*, unsigned);
#endif
// NOLINTEND(bugprone-reserved-identifier)

namespace Kokkos::Impl {

class Fiber {
 public:
  /// Stands for the stack of the thread that calls `switch_to` on it.
  Fiber() = default;

  /// Will run `entry`, which calls `arrived` first and never returns. The stack is never freed.
  Fiber(void (*entry)(), int number) {
    void* const memory = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, guard_bytes, PROT_NONE) != 0) {
      abort("The emulated GPU cannot get a stack for one of a block's threads. Raise the limit on address space.");
    }
    m_bottom = static_cast<char*>(memory) + guard_bytes;
    m_bytes = stack_bytes - number % 64 * 320;  // staggered, so that the tops do not all compete for one cache set
    prepare(entry);
  }

  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// Suspends this fiber, which is running, until another switches back to it.
  void switch_to(Fiber& next) {
    next.m_came_from = this;
#if defined(__ELF__)
    if (__sanitizer_start_switch_fiber != nullptr)
      __sanitizer_start_switch_fiber(&m_sanitizer_state, next.m_bottom, next.m_bytes);
    if (__tsan_switch_to_fiber != nullptr) {
      m_sanitizer_state = __tsan_get_current_fiber();
      __tsan_switch_to_fiber(next.m_sanitizer_state != nullptr ? next.m_sanitizer_state : __tsan_create_fiber(0), 0);
    }
#endif
    swap(*this, next);
    arrived();
  }

  void arrived() {
#if defined(__ELF__)
    if (__sanitizer_finish_switch_fiber == nullptr) return;
    __sanitizer_finish_switch_fiber(m_sanitizer_state, &m_came_from->m_bottom, &m_came_from->m_bytes);
#endif
  }

 private:
  static constexpr std::size_t guard_bytes = 64 << 10;
  static constexpr std::size_t stack_bytes = 512 << 10;  // as much as a CUDA thread can have

#if SPOROS_OWN_CONTEXT_SWITCH
  /// A suspended stack ends with the address to go on from. Above a new one's lies a null return address.
  void prepare(void (*entry)()) {
    auto* const top = reinterpret_cast<std::uintptr_t*>(static_cast<char*>(const_cast<void*>(m_bottom)) + m_bytes);
    top[-1] = 0;
    top[-2] = reinterpret_cast<std::uintptr_t>(entry);
    m_context = top - 2;
  }

  /// A real call, of which the compiler may assume nothing, so that it saves the other registers itself.
#if defined(__clang__)
  __attribute__((noinline))
#else
  __attribute__((noipa))
#endif
  static void
  swap(Fiber& from, Fiber& to) {
    void** save = &from.m_context;
    void* load = to.m_context;
    asm volatile(
        "leaq -128(%%rsp), %%rsp\n\t"
        "pushq %%rbp\n\t"
        "leaq 1f(%%rip), %%rax\n\t"
        "pushq %%rax\n\t"
        "movq %%rsp, (%0)\n\t"
        "movq %1, %%rsp\n\t"
        "popq %%rax\n\t"
        "jmp *%%rax\n"
        "1:\n\t"
        "popq %%rbp\n\t"
        "leaq 128(%%rsp), %%rsp"
        : "+D"(save), "+S"(load)
        :
        : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "memory", "cc");
  }

  void* m_context = nullptr;
#else
  void prepare(void (*entry)()) {
    getcontext(&m_context);
    m_context.uc_stack.ss_sp = const_cast<void*>(m_bottom);
    m_context.uc_stack.ss_size = m_bytes;
    makecontext(&m_context, entry, 0);
  }

  static void swap(Fiber& from, Fiber& to) { swapcontext(&from.m_context, &to.m_context); }

  ucontext_t m_context{};
#endif

  const void* m_bottom = nullptr;
  std::size_t m_bytes = 0;
  Fiber* m_came_from = nullptr;
  void* m_sanitizer_state = nullptr;
};

}  // namespace Kokkos::Impl
