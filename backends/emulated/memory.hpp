// The emulated GPU's memory: one range of addresses that is closed except while the GPU works, and the blocks that it
// shares with the host.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/error.hpp>
#include <sporos/space/host_space.hpp>

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <memory>
#include <tuple>

#include "address_ranges.hpp"
#include "block_runner.hpp"

namespace Kokkos::Impl {

/// It reads as NaN in floats and doubles, and as about two billion in integers.
inline constexpr std::uint32_t poison_word = 0x7ffbadad;

inline void poison(void* data, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += 4)
    std::memcpy(static_cast<char*>(data) + at, &poison_word, min_of(bytes - at, 4));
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

  /// The block of SharedSpace or pinned memory that holds `address`, or a null one.
  std::pair<const char*, std::size_t> shared_block_at(const void* address) const {
    auto block = m_shared_blocks.upper_bound(static_cast<const char*>(address));
    if (block == m_shared_blocks.begin()) return {};
    const auto [begin, bytes] = *--block;
    if (reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(begin) >= bytes) return {};
    return {begin, bytes};
  }
  bool can_reach(const void* address) const { return holds(address) || shared_block_at(address).first != nullptr; }

  /// Null if there is no room.
  void* allocate(MemoryKind kind, std::size_t bytes) {
    if (bytes > m_capacity) return nullptr;
    if (kind != MemoryKind::device) return allocate_shared(bytes);
    const std::size_t offset = m_ranges.take(round_up(bytes, 256));
    if (offset == AddressRanges::none) return nullptr;
    m_reached = max_of(m_reached, round_up(offset + bytes, huge_page));
    if (m_stays_open) keep_open();
    return m_start + offset;
  }

  /// Whole huge pages go back to the system.
  void deallocate(MemoryKind kind, void* data) {
    if (kind != MemoryKind::device) {
      m_shared_blocks.erase(static_cast<const char*>(data));
      return FreeShared()(data);
    }
    const std::size_t offset = offset_of(data);
    const std::size_t end = offset + m_ranges.give_back(offset);
    const std::size_t first_page = round_up(offset, huge_page);
    const std::size_t last_page = end / huge_page * huge_page;
    if (first_page < last_page) madvise(m_start + first_page, last_page - first_page, MADV_DONTNEED);
  }

  /// Opens memory for the length of a scope. That takes time for each page, so a copy opens only its own.
  class Open {
   public:
    explicit Open(EmulatedMemory& memory) : Open(memory, memory.m_start, memory.m_reached) {
      m_memory.m_is_all_open = true;
    }
    Open(EmulatedMemory& memory, const void* data, std::size_t bytes) : m_memory(memory) {
      if (memory.m_is_all_open || !memory.holds(data)) return;
      m_first = memory.offset_of(data) / huge_page * huge_page;
      m_last = min_of(round_up(memory.offset_of(data) + bytes, huge_page), memory.m_capacity);
      m_is_outermost = true;
      protect(PROT_READ | PROT_WRITE);
    }
    ~Open() {
      if (!m_is_outermost) return;
      m_memory.m_is_all_open = false;
      if (!m_memory.m_stays_open) protect(PROT_NONE);
    }
    Open(const Open&) = delete;
    Open& operator=(const Open&) = delete;

   private:
    void protect(int access) const {
      if (m_first == m_last) return;  // qemu refuses an empty range
      if (mprotect(m_memory.m_start + m_first, m_last - m_first, access) == 0) return;
      abort("The emulated GPU cannot open its memory: the machine has too little.");
    }

    EmulatedMemory& m_memory;
    std::size_t m_first = 0;
    std::size_t m_last = 0;
    bool m_is_outermost = false;
  };

  /// Opens memory for good, later allocations too.
  void keep_open() {
    m_stays_open = true;
    const Open all(*this);
  }

 private:
  static constexpr std::size_t huge_page = 2 << 20;
  static constexpr std::align_val_t shared_alignment{memory_alignment};

  struct FreeShared {
    void operator()(void* data) const { ::operator delete(data, shared_alignment); }
  };

  void* allocate_shared(std::size_t bytes) {
    std::unique_ptr<void, FreeShared> data(::operator new(bytes, shared_alignment, std::nothrow));
    if (data != nullptr) m_shared_blocks[static_cast<const char*>(data.get())] = bytes;
    return data.release();
  }

  std::size_t offset_of(const void* address) const {
    return static_cast<std::size_t>(static_cast<const char*>(address) - m_start);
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
  bool m_is_all_open = false;
  bool m_stays_open = false;
  AddressRanges m_ranges{m_capacity};
  std::map<const char*, std::size_t> m_shared_blocks;
};

}  // namespace Kokkos::Impl
