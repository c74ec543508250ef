// Finds out whether a kernel follows a captured pointer into host memory, which the emulator itself would let pass.
//
// That a closure holds such a pointer proves nothing: it may be unused, or be padding, or be a number. So a child
// process points each one at closed memory, and runs the kernel. Only a fault there counts, and the program's own run
// is left as it was.
#pragma once

#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "probe.hpp"

namespace Kokkos::Impl {

class PointerProbe {
 public:
  /// Whether the process has memory at `word`. Low addresses are also common numbers, so those must be in use.
  static bool may_be_pointer([[maybe_unused]] const void* word) {
#if defined(__linux__) && defined(__LP64__)
    const auto address = reinterpret_cast<std::uintptr_t>(word);
    if (address < 65536 || address >> 48 != 0) return false;
    unsigned char residence = 0;
    if (mincore(reinterpret_cast<void*>(address & -sysconf(_SC_PAGESIZE)), 1, &residence) != 0) return false;
    return address >> 45 != 0 || (residence & 1) != 0;
#else
    return false;
#endif
  }

  /// The first address that `run()` touches through one of the pointers stored at `places`. Null if it touches none,
  /// or if the probe fails for any other reason.
  template <class Run>
  static const void* first_touched(const std::vector<const char*>& places, const Run& run) {
    return reinterpret_cast<const void*>(run_probe([&](volatile std::uint64_t* result) {
      PointerProbe probe(result);
      if (probe.redirect(places)) run();
    }));
  }

 private:
  /// Each 4 GiB region that the closure points into gets a closed stand-in, with as much again on either side. So
  /// pointers keep their distances, and an `int` beside stale padding keeps its value.
  static constexpr std::uint64_t region = std::uint64_t(1) << 32;

  explicit PointerProbe(volatile std::uint64_t* result) : m_result(result) {
    static const PointerProbe* const self = this;
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int /*number*/, siginfo_t* fault, void*) {
      self->report_fault(reinterpret_cast<std::uintptr_t>(fault->si_addr));
      _exit(0);
    };
    sigaction(SIGSEGV, &action, nullptr);
  }

  /// Code and constants are left alone, since the GPU has its own functions and tables at the same addresses here.
  static bool is_writable(std::uint64_t address) {
    static int ends[2] = {-1, -1};
    if (ends[0] < 0 && pipe(ends) != 0) return false;
    // Raw calls, because a sanitizer would object to the address.
    return syscall(SYS_write, ends[1], address, 1) == 1 && syscall(SYS_read, ends[0], address, 1) == 1;
  }

  bool redirect(const std::vector<const char*>& places) {
    const std::uint64_t bytes = (3 * places.size() + 1) * region;
    void* const closed = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (closed == MAP_FAILED) return false;
    m_closed = (reinterpret_cast<std::uintptr_t>(closed) + region - 1) / region * region;
    for (const char* const place : places) {
      std::uint64_t word = 0;
      std::memcpy(&word, place, sizeof word);
      if (!is_writable(word)) continue;
      const std::size_t number = std::find(m_regions.begin(), m_regions.end(), word / region) - m_regions.begin();
      if (number == m_regions.size()) m_regions.push_back(word / region);
      word = stand_in(number) + word % region;
      std::memcpy(const_cast<char*>(place), &word, sizeof word);
    }
    return !m_regions.empty();
  }

  std::uint64_t stand_in(std::size_t number) const { return m_closed + (3 * number + 1) * region; }

  void report_fault(std::uint64_t fault) const {
    const std::uint64_t number = (fault - m_closed) / (3 * region);
    if (number < m_regions.size()) *m_result = m_regions[number] * region + (fault - stand_in(number));
  }

  volatile std::uint64_t* m_result;
  std::uint64_t m_closed = 0;
  std::vector<std::uint64_t> m_regions;
};

}  // namespace Kokkos::Impl
