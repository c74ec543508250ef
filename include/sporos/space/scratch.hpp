// The short-lived memory of a team.
#pragma once

#include <sporos/checks/hooks.hpp>
#include <sporos/space/accessibility.hpp>

namespace Kokkos {

namespace Impl {

/// Scratch pools start on, and are sized in, multiples of this.
inline constexpr std::size_t scratch_alignment = 16;

/// The room that a pool of `bytes` takes up. A checked build adds guard bytes, to notice writes past its end.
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
  using index_type = std::make_signed_t<size_type>;

  static constexpr const char* name() { return "ScratchMemorySpace"; }
  static constexpr bool host_accessible = !Impl::has_separate_memory<ExecutionSpace>;
  static constexpr bool device_accessible = Impl::has_separate_memory<ExecutionSpace>;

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

  /// Memory for a View: at a multiple of `wished`, or of `needed` if the size was given without room for that.
  ///
  /// On a GPU, a View may be larger than its level 0 scratch so long as only its start is used: see
  /// Team.OnAGpuAScratchViewMayBeLargerThanItsScratch. The hardware faults on an access beyond the block's shared
  /// memory, so the size needs no test there. A pointer that is never null also lets the compiler see that it is to
  /// shared memory.
  KOKKOS_FORCEINLINE_FUNCTION void* impl_for_view(std::size_t bytes, std::size_t wished, std::size_t needed) const {
    const std::size_t alignment = wished == needed || has_room(bytes, wished, m_level) ? wished : needed;
    bool hardware_checks = Impl::has_on_chip_scratch<ExecutionSpace> && m_level == 0 && m_pools != nullptr;
    SPOROS_IF_BOUNDS_CHECKED(hardware_checks = false;)
    return hardware_checks ? take(bytes, alignment, 0) : get_shmem_aligned(bytes, alignment);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION Impl::ScratchPool& pool(int level) const { return m_pools[level < 0 ? m_level : level]; }

  /// How far past the pool's next byte piece `piece` starts.
  KOKKOS_FORCEINLINE_FUNCTION std::size_t start_of(int piece, std::size_t bytes, std::size_t alignment,
                                                   int level) const {
    const auto address = reinterpret_cast<std::uintptr_t>(pool(level).next);
    const std::size_t padding = alignment - 1 - (address + alignment - 1) % alignment;
    const std::size_t aligned_bytes = (bytes + alignment - 1) / alignment * alignment;
    return padding + aligned_bytes * piece;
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
