// Allocates and frees in a program's own memory space, with the checks, waits and reports that the built-in ones have.
#pragma once

#include <sporos/base/bad_alloc.hpp>
#include <sporos/runtime/fence.hpp>
#include <sporos/space/accessibility.hpp>

namespace Kokkos::Impl {

template <class Self, class ExecutionSpace>
class MemorySpaceBase;

/// A built-in space waits and reports in its own `allocate` and `deallocate`.
template <class Memory>
inline constexpr bool is_built_in_memory =
    std::is_base_of_v<MemorySpaceBase<Memory, typename Memory::execution_space>, Memory>;

template <class Memory>
using LabelledAllocate = decltype(std::declval<Memory&>().allocate("", std::size_t()));
template <class Memory>
using PlainAllocate = decltype(std::declval<Memory&>().allocate(std::size_t()));
template <class Memory>
using LabelledDeallocate = decltype(std::declval<Memory&>().deallocate("", std::declval<void*>(), std::size_t()));
template <class Memory>
using PlainDeallocate = decltype(std::declval<Memory&>().deallocate(std::declval<void*>(), std::size_t()));
template <class Memory>
using CopyToHost = decltype(Memory::copy_to_host(nullptr, nullptr, std::size_t()));
template <class Memory>
using CopyFromHost = decltype(Memory::copy_from_host(nullptr, nullptr, std::size_t()));

/// How a space moves its bytes to and from the host, if it says. Specialise it for spaces that say so some other way.
template <class Memory, class = void>
struct OwnCopies : std::false_type {};
template <class Memory>
struct OwnCopies<Memory, std::void_t<CopyToHost<Memory>, CopyFromHost<Memory>>> : std::true_type {
  static void to_host(void* host, const void* from, std::size_t bytes) { Memory::copy_to_host(host, from, bytes); }
  static void from_host(void* to, const void* host, std::size_t bytes) { Memory::copy_from_host(to, host, bytes); }
};

/// Whether no kernel can touch the memory, so that its own copies are the only way to it.
template <class Memory>
inline constexpr bool is_out_of_reach = !host_can_reach<Memory> && !device_can_reach<Memory>;

/// Set while a program's own space allocates or frees. What that takes from a built-in space is not reported to tools,
/// which hear of the same memory under the name of the program's space.
SPOROS_PER_THREAD(bool, in_custom_allocator);

/// Tools hear only of the outermost of nested allocations.
inline bool reports_memory() { return tool_listens() && !in_custom_allocator; }

/// The limit leaves an allocator room to round a size up without overflow.
constexpr bool is_plausible_size(std::size_t bytes) { return bytes <= PTRDIFF_MAX / 2; }

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_out_of_memory(const char* space, Label label, std::size_t bytes) {
  throw Kokkos::Experimental::BadAlloc(space, bytes, label);
}

template <class Memory>
void* allocate_custom(Memory& space, const char* label, std::size_t bytes) {
  static_assert(compiles<LabelledAllocate, Memory> || compiles<PlainAllocate, Memory>,
                "A memory space needs void* allocate(bytes), or allocate(label, bytes).");
  static_assert(compiles<CopyToHost, Memory> == compiles<CopyFromHost, Memory>,
                "A memory space gives both of the static members copy_to_host and copy_from_host, or neither.");
  static_assert(!is_out_of_reach<Memory> || OwnCopies<Memory>::value,
                "A memory space that neither side can reach needs the static members copy_to_host and copy_from_host.");
  void* data = nullptr;
  if (is_plausible_size(bytes)) {
    const ScopedFlag nested(SPOROS_OF_THIS_THREAD(in_custom_allocator));
    if constexpr (compiles<LabelledAllocate, Memory>) {
      data = space.allocate(label, max_of(bytes, 1));
    } else {
      data = space.allocate(max_of(bytes, 1));
    }
  }
  if (data == nullptr) fail_out_of_memory(Memory::name(), label, bytes);
  if (reports_memory()) report_allocation(Memory::name(), label, data, bytes);
  return data;
}

/// The space may hand the memory out again at once, so this first waits for the queued work that could touch it.
template <class Memory>
void deallocate_custom(Memory& space, const char* label, void* data, std::size_t bytes) noexcept {
  static_assert(compiles<LabelledDeallocate, Memory> || compiles<PlainDeallocate, Memory>,
                "A memory space needs deallocate(data, bytes), or deallocate(label, data, bytes).");
  if constexpr (device_can_reach<Memory>) {
    wait_for_device_work();
  } else {
    wait_for_copies_of(data, bytes);
  }
  if (reports_memory()) report_deallocation(Memory::name(), label, data, bytes);
  const ScopedFlag nested(SPOROS_OF_THIS_THREAD(in_custom_allocator));
  if constexpr (compiles<LabelledDeallocate, Memory>) {
    space.deallocate(label, data, max_of(bytes, 1));
  } else {
    space.deallocate(data, max_of(bytes, 1));
  }
}

/// The built-in spaces align to 64 bytes. A program's own need only suit the View.
SPOROS_UNOPTIMIZED inline void check_alignment(const char* space, Label label, const void* data, std::size_t needed) {
  if (reinterpret_cast<std::uintptr_t>(data) % needed == 0) return;
  fail({"View ", label, " needs memory at a multiple of ", needed, " bytes, and ", space,
        " gave it some that is not. Align what that space allocates."});
}

}  // namespace Kokkos::Impl
