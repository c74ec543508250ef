// A stack of its own, so that an emulated thread can stop at a barrier and go on later.
#pragma once

#include <sporos/base/abort.hpp>

#include <sys/mman.h>

#include "context.hpp"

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
    char* const stack = static_cast<char*>(memory) + guard_bytes;
    m_bottom = stack;
    m_bytes = stack_bytes - number % 64 * 320;  // staggered, so that the tops do not all compete for one cache set
    m_context.prepare(entry, stack, m_bytes);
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
    m_context.switch_to(next.m_context);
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

  FiberContext m_context;
  const void* m_bottom = nullptr;
  std::size_t m_bytes = 0;
  Fiber* m_came_from = nullptr;
  void* m_sanitizer_state = nullptr;
};

}  // namespace Kokkos::Impl
