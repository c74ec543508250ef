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
  static constexpr bool impl_host_can_access = !Impl::has_separate_memory<ExecutionSpace>;
  static constexpr bool impl_gpu_can_access = Impl::has_separate_memory<ExecutionSpace>;

  ScratchMemorySpace() = default;
  KOKKOS_FUNCTION ScratchMemorySpace(Impl::ScratchPool* pools, int level, int piece, int pieces)
      : m_pools(pools), m_level(level), m_piece(piece), m_pieces(pieces) {}

  /// The next `bytes` of scratch, or null if the policy did not ask for that much.
  KOKKOS_FUNCTION void* get_shmem(std::size_t bytes, int level = -1) const {
    return get_shmem_aligned(bytes, 1, level);
  }

  /// As get_shmem, at a multiple of `alignment`.
  KOKKOS_FORCEINLINE_FUNCTION void* get_shmem_aligned(std::size_t bytes, std::size_t alignment, int level = -1) const {
    return has_room(bytes, alignment, level) ? take(bytes, alignment, level) : nullptr;
  }

  /// Memory for a View: at a multiple of `wished`, or of `needed` if a size that was worked out by hand left no room
  /// for that. Programs make Views larger than their level 0 scratch and use only the start. A GPU faults on an access
  /// beyond a block's shared memory, so there they get it. That also shows the compiler which memory the View is in.
  KOKKOS_FORCEINLINE_FUNCTION void* impl_for_view(std::size_t bytes, std::size_t wished, std::size_t needed) const {
    const std::size_t alignment = wished == needed || has_room(bytes, wished, m_level) ? wished : needed;
    bool is_guarded = Impl::has_on_chip_scratch<ExecutionSpace> && m_level == 0 && m_pools != nullptr;
    SPOROS_IF_BOUNDS_CHECKED(is_guarded = false;)
    return is_guarded ? take(bytes, alignment, 0) : get_shmem_aligned(bytes, alignment);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION Impl::ScratchPool& pool(int level) const { return m_pools[level < 0 ? m_level : level]; }

  /// How far past the pool's next byte piece `piece` starts.
  KOKKOS_FORCEINLINE_FUNCTION std::size_t start_of(int piece, std::size_t bytes, std::size_t alignment,
                                                   int level) const {
    const auto address = reinterpret_cast<std::uintptr_t>(pool(level).next);
    return alignment - 1 - (address + alignment - 1) % alignment +
           (bytes + alignment - 1) / alignment * alignment * piece;
  }

  KOKKOS_FORCEINLINE_FUNCTION bool has_room(std::size_t bytes, std::size_t alignment, int level) const {
    if (m_pools == nullptr || pool(level).next > pool(level).end) return false;
    return start_of(m_pieces - 1, bytes, alignment, level) + bytes <=
           static_cast<std::size_t>(pool(level).end - pool(level).next);
  }

  KOKKOS_FORCEINLINE_FUNCTION char* take(std::size_t bytes, std::size_t alignment, int level) const {
    char* const mine = pool(level).next + start_of(m_piece, bytes, alignment, level);
    pool(level).next += start_of(m_pieces - 1, bytes, alignment, level) + bytes;
    return mine;
  }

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
