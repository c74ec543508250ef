// Asks the system for huge pages under large host allocations. They take a 512th of the page faults.
#pragma once

#include <sporos/runtime/state.hpp>

namespace Kokkos::Impl {

/// The least size that is sure to hold a whole huge page of 2 MiB.
inline constexpr std::size_t least_bytes_for_huge_pages = 4 << 20;

#if defined(__linux__)
/// The C library's `madvise`. Its header, <sys/mman.h>, would put macros such as MAP_TYPE in a program's way.
int advise_system(std::uintptr_t address, std::size_t bytes, int advice) noexcept __asm__("madvise");

/// For at least that many bytes. It is only advice, so a system that does not take it is no error.
SPOROS_UNOPTIMIZED inline void ask_for_huge_pages(const void* data, std::size_t bytes) {
  constexpr int madv_hugepage = 14;
  constexpr std::uintptr_t huge_page = 2 << 20;
  if (data == nullptr || !state().uses_huge_pages) return;
  const auto address = reinterpret_cast<std::uintptr_t>(data);
  const std::uintptr_t first = (address + huge_page - 1) / huge_page * huge_page;
  const std::uintptr_t last = (address + bytes) / huge_page * huge_page;
  advise_system(first, last - first, madv_hugepage);
}
#else
inline void ask_for_huge_pages(const void* /*data*/, std::size_t /*bytes*/) {}
#endif

}  // namespace Kokkos::Impl
