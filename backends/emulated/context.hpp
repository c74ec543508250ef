// Where a suspended fiber goes on, and how the processor gets there from another.
#pragma once

#include <cstddef>
#include <cstdint>

// swapcontext makes a system call on every switch, so the common processors have a few instructions of their own.
#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(SPOROS_EMULATED_PORTABLE_FIBERS)
namespace Kokkos::Impl {

class FiberContext {
 public:
  /// A suspended stack ends with the address to go on from. Above a new one's lies a null, where backtraces end: it is
  /// the return address on x86-64, and the frame pointer on AArch64.
  void prepare(void (*entry)(), char* stack, std::size_t bytes) {
    auto* const top = reinterpret_cast<std::uintptr_t*>(stack + bytes);
    top[-1] = 0;
    top[-2] = reinterpret_cast<std::uintptr_t>(entry);
    m_stack_pointer = top - 2;
  }

  /// A real call, of which the compiler may assume nothing, so that it saves the other registers itself.
#if defined(__clang__)
  __attribute__((noinline))
#else
  __attribute__((noipa))
#endif
  void
  switch_to(FiberContext& next) {
#if defined(__x86_64__)
    void** save = &m_stack_pointer;
    void* load = next.m_stack_pointer;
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
#else
    // Under branch protection, only x16 and x17 may jump to a function's start, and any other target needs `bti j`.
    // Every assembler knows that as `hint 36`.
    register void** save asm("x0") = &m_stack_pointer;
    register void* load asm("x1") = next.m_stack_pointer;
    asm volatile(
        "adr x16, 1f\n\t"
        "stp x16, x29, [sp, -16]!\n\t"
        "mov x16, sp\n\t"
        "str x16, [%0]\n\t"
        "mov sp, %1\n\t"
        "ldp x16, x29, [sp], 16\n\t"
        "mov x30, xzr\n\t"
        "br x16\n"
        "1:\n\t"
        "hint 36"
        : "+r"(save), "+r"(load)
        :
        : "x16", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30", "v8", "v9", "v10", "v11",
          "v12", "v13", "v14", "v15", "memory", "cc");
#endif
  }

 private:
  void* m_stack_pointer = nullptr;
};

}  // namespace Kokkos::Impl
#else
#include <ucontext.h>

namespace Kokkos::Impl {

class FiberContext {
 public:
  void prepare(void (*entry)(), char* stack, std::size_t bytes) {
    getcontext(&m_context);
    m_context.uc_stack.ss_sp = stack;
    m_context.uc_stack.ss_size = bytes;
    makecontext(&m_context, entry, 0);
  }

  void switch_to(FiberContext& next) { swapcontext(&m_context, &next.m_context); }

 private:
  ucontext_t m_context{};
};

}  // namespace Kokkos::Impl
#endif
