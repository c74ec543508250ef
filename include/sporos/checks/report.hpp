// Builds the message for a mistake and stops, in the same way on the host and in any kernel.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/running_kernel.hpp>
#include <sporos/base/thread_state.hpp>

#include <mutex>

namespace Kokkos::Impl {

KOKKOS_INLINE_FUNCTION bool in_any_kernel() {
#if SPOROS_DEVICE_PASS
  return true;
#else
  return on_gpu() || this_thread.in_host_kernel;
#endif
}

/// A sentence whose subject is whoever runs now: `(Report() << " indexed " << name).stop()`.
class Report {
 public:
  KOKKOS_FUNCTION Report() {
#if SPOROS_DEVICE_PASS
    if (DevicePrimitives::is_first_to_abort()) m_text = DevicePrimitives::message_buffer<capacity>();
    *this << "A GPU kernel";
#else
    static thread_local char text[capacity];
    m_text = text;
    *this << (in_any_kernel() ? describe_kernel().c_str() : "The host");
#endif
  }

  KOKKOS_FUNCTION __attribute__((noinline)) Report& operator<<(const char* text) {
    if (m_text == nullptr) return *this;
    const int limit = min_of(m_size + longest_piece, capacity - 1);
    while (*text != '\0' && m_size < limit) m_text[m_size++] = *text++;
    m_text[m_size] = '\0';
    return *this;
  }

  KOKKOS_FUNCTION __attribute__((noinline)) Report& operator<<(Index number) {
    char digits[21] = {};
    char* first = digits + 20;
    for (Index rest = number; rest != 0 || *first == '\0'; rest /= 10) {
      const Index digit = rest < 0 ? -(rest % 10) : rest % 10;
      *--first = static_cast<char>('0' + digit);
    }
    if (number < 0) *--first = '-';
    return *this << first;
  }

  KOKKOS_FUNCTION Report& operator<<(Numbers numbers) {
    *this << "(";
    for (int i = 0; i < numbers.count; ++i) *this << (i > 0 ? ", " : "") << numbers.values[i];
    return *this << ")";
  }

  const char* text() const { return m_text; }

  /// Throws on the host. In a kernel, only the first thread to get here prints.
  [[noreturn]] KOKKOS_FUNCTION void stop() const {
#if SPOROS_DEVICE_PASS
    DevicePrimitives::print_and_trap(m_text);
#else
    if (!in_any_kernel()) fail({m_text});
    static std::mutex first_to_stop;
    first_to_stop.lock();      // never unlocked: later threads wait here until the program ends
    running_kernel = nullptr;  // the text names it already
    abort(m_text);
#endif
  }

 private:
  static constexpr int capacity = 4096;
  static constexpr int longest_piece = 512;  // so that no label crowds out the remedy

  char* m_text = nullptr;  // null in a GPU thread that was not the first to fail
  int m_size = 0;
};

}  // namespace Kokkos::Impl
