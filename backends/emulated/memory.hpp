// The emulated GPU's own memory: one range of addresses that is closed except while the GPU works.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/error.hpp>

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <tuple>

#include "block_runner.hpp"

namespace Kokkos::Impl {

/// Fills memory with what reads as NaN in floats and doubles, and as about two billion in integers.
inline void poison(void* data, std::size_t bytes) {
  constexpr std::uint32_t pattern = 0x7ffbadad;
  for (std::size_t at = 0; at < bytes; at += 4)
    std::memcpy(static_cast<char*>(data) + at, &pattern, min_of(bytes - at, 4));
}

/// Whether this thread does the emulated GPU's work just now: a kernel, a copy or a check.
SPOROS_PER_THREAD(bool, works_for_gpu);

/// Its owner serialises the calls.
class EmulatedMemory {
 public:
  /// What to say of a crash at `address`, if anything.
  using Explain = std::string (*)(const void* address, bool is_in_gpu_range);

  /// As large as the machine's memory. Only the pages that are used take up any of it.
  explicit EmulatedMemory(Explain explain = explain_briefly)
      : m_explain(explain),
        m_capacity(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / huge_page * huge_page) {
    void* const range =
        mmap(nullptr, m_capacity + huge_page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED)
      fail({"The emulated GPU cannot reserve ", m_capacity, " bytes. Raise the limit on address space."});
    m_start = static_cast<char*>(range) + (0 - reinterpret_cast<std::uintptr_t>(range)) % huge_page;
#if defined(MADV_HUGEPAGE)
    madvise(m_start, m_capacity, MADV_HUGEPAGE);  // opening and closing take time for each page
#endif
    explain_faults();
  }

  std::size_t capacity() const { return m_capacity; }
  bool holds(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(m_start) < m_capacity;
  }

  /// The first gap that is large enough, or null.
  void* allocate(std::size_t bytes) {
    bytes = round_up(bytes, 256);
    std::size_t offset = 0;
    for (const auto& [start, size] : m_blocks) {
      if (start - offset >= bytes) break;
      offset = start + size;
    }
    if (bytes > m_capacity - offset) return nullptr;
    m_blocks.emplace(offset, bytes);
    m_reached = max_of(m_reached, round_up(offset + bytes, huge_page));
    return m_start + offset;
  }

  /// Whole huge pages go back to the system.
  void deallocate(void* data) {
    const auto block = m_blocks.find(static_cast<std::size_t>(static_cast<char*>(data) - m_start));
    const std::size_t first = round_up(block->first, huge_page);
    const std::size_t last = (block->first + block->second) / huge_page * huge_page;
    if (first < last) madvise(m_start + first, last - first, MADV_DONTNEED);
    m_blocks.erase(block);
  }

  /// Opens the memory for the length of a scope.
  class Open {
   public:
    explicit Open(const EmulatedMemory& memory) : m_memory(memory) {
      m_memory.protect(PROT_READ | PROT_WRITE);
      works_for_gpu = true;
    }
    ~Open() {
      works_for_gpu = false;
      m_memory.protect(PROT_NONE);
    }
    Open(const Open&) = delete;
    Open& operator=(const Open&) = delete;

   private:
    const EmulatedMemory& m_memory;
  };

 private:
  static constexpr std::size_t huge_page = 2 << 20;

  void protect(int access) const {
    if (mprotect(m_start, m_reached, access) != 0)
      abort("The emulated GPU cannot open its memory: the machine has too little.");
  }

  static std::string explain_briefly(const void* /*address*/, bool is_in_gpu_range) {
    if (on_gpu()) {
      return describe_kernel() + " touched an address outside the emulated GPU's allocations. Check its indices.\n";
    }
    if (!is_in_gpu_range) return "";
    return "The host touched memory of the emulated GPU. Use create_mirror_view and deep_copy, or SharedSpace.\n";
  }

  /// Besides a bad address, `assert`, an exception or the processor may end a kernel. Kokkos::abort names it itself.
  std::string explain_signal(int number, const void* address) const {
    if (number == SIGSEGV && works_for_gpu && !on_gpu()) {
      return "Work on an instance touched host memory that is gone. Keep both sides of a deep_copy until the fence.\n";
    }
    if (number == SIGSEGV) return m_explain(address, holds(address));
    if (!on_gpu() || running_kernel == nullptr) return "";
    return describe_kernel() +
           (number == SIGFPE ? " divided an integer by zero, or raised an arithmetic trap.\n" : " aborted.\n");
  }

  /// Says why the program is about to crash, and then leaves the signal to whoever handled it before.
  void explain_faults() const {
    static const EmulatedMemory* const memory = this;
    static struct sigaction before[NSIG];
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    action.sa_sigaction = [](int number, siginfo_t* fault, void*) {
      const std::string text = memory->explain_signal(number, fault->si_addr);
      std::ignore = write(STDERR_FILENO, text.data(), text.size());
      sigaction(number, &before[number], nullptr);
      const bool repeats_itself = number != SIGABRT && fault->si_code > 0;  // as an instruction that faulted does
      if (!repeats_itself) raise(number);
    };
    for (const int number : {SIGSEGV, SIGABRT, SIGFPE}) sigaction(number, &action, &before[number]);
  }

  Explain m_explain;
  std::size_t m_capacity;
  char* m_start = nullptr;
  std::size_t m_reached = 0;
  std::map<std::size_t, std::size_t> m_blocks;  // offset and size
};

}  // namespace Kokkos::Impl
