// The short-lived memory of a team.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/space/accessibility.hpp>

namespace Kokkos {

namespace Impl {

/// Scratch pools start on, and are sized in, multiples of this.
inline constexpr std::size_t scratch_alignment = 16;

/// The room that a pool of `bytes` takes up.
KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t with_guard(std::size_t bytes) {
  SPOROS_IF_CHECKED(if (bytes > 0) return bytes + scratch_guard_bytes;)
  return bytes;
}

/// What is left of one level of a team's scratch. Each thread has a copy, and all advance theirs alike.
struct ScratchPool {
  char* next = nullptr;
  char* end = nullptr;
};

}  // namespace Impl

/// Hands out scratch memory, either one piece for the whole team or one for each of its threads.
template <class ExecutionSpace>
class ScratchMemorySpace {
 public:
  using memory_space = ScratchMemorySpace;
  using execution_space = ExecutionSpace;
  using device_type = Device<execution_space, memory_space>;
  using array_layout = typename ExecutionSpace::array_layout;
  using size_type = typename ExecutionSpace::size_type;

  static constexpr const char* name() { return "ScratchMemorySpace"; }
  static constexpr bool impl_host_can_access = !Impl::is_gpu<ExecutionSpace>;
  static constexpr bool impl_gpu_can_access = Impl::is_gpu<ExecutionSpace>;

  ScratchMemorySpace() = default;
  KOKKOS_FUNCTION ScratchMemorySpace(Impl::ScratchPool* pools, int level, int piece, int pieces)
      : m_pools(pools), m_level(level), m_piece(piece), m_pieces(pieces) {}

  /// The next `bytes` of scratch, or null if the policy did not ask for that much.
  KOKKOS_FUNCTION void* get_shmem(std::size_t bytes, int level = -1) const {
    return get_shmem_aligned(bytes, 1, level);
  }

  /// As get_shmem, at a multiple of `alignment`.
  KOKKOS_FORCEINLINE_FUNCTION void* get_shmem_aligned(std::size_t bytes, std::size_t alignment, int level = -1) const {
    if (m_pools == nullptr) return nullptr;
    Impl::ScratchPool& pool = m_pools[level < 0 ? m_level : level];
    const std::size_t padding =
        alignment - 1 - (reinterpret_cast<std::uintptr_t>(pool.next) + alignment - 1) % alignment;
    const std::size_t stride = (bytes + alignment - 1) / alignment * alignment;
    const std::size_t needed = padding + stride * (m_pieces - 1) + bytes;
    if (needed > static_cast<std::size_t>(pool.end - pool.next)) return nullptr;
    char* const mine = pool.next + padding + stride * m_piece;
    pool.next += needed;
    return mine;
  }

 private:
  Impl::ScratchPool* m_pools = nullptr;
  int m_level = 0;
  int m_piece = 0;
  int m_pieces = 1;
};

namespace Impl {
template <class MemorySpace>
inline constexpr bool is_scratch = false;
template <class ExecutionSpace>
inline constexpr bool is_scratch<ScratchMemorySpace<ExecutionSpace>> = true;
}  // namespace Impl

}  // namespace Kokkos
