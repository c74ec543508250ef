// The numbers that the directive back ends are tuned by. Neither model says how large a device is, so they are those
// of a large GPU.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl::DirectiveTuning {

/// The threads that fill a GPU. The host stands in with enough for a reduction to take several levels of joins.
inline constexpr int gpu_concurrency = 1 << 18;
inline constexpr int host_concurrency = 512;

/// A large league has this many times the threads that fill the device, so that its last blocks leave little idle.
inline constexpr int league_rounds = 8;

/// A range has a block for this many indices, which is the size that both compilers choose for one. Beyond
/// `most_range_threads`, a thread takes up to `most_indices_per_thread` indices, to pay for its start.
inline constexpr Index range_block_size = 128;
inline constexpr Index most_range_threads = 1 << 21;
inline constexpr Index most_indices_per_thread = 4;

/// Blocks of this size run on every GPU, however many registers a kernel takes.
inline constexpr int most_threads = 256;
/// On the host each thread of a team is a thread of the system.
inline constexpr int usual_host_threads = 2;
inline constexpr int most_lanes = 32;

/// How many values one thread joins: in a reduction's tree, and among the threads of a team.
inline constexpr int fan_in = 16;
/// The threads that a reduction starts. Giving each up to `fan_in` indices is cheaper than a fifth level in the tree.
constexpr Index reducing_threads(Index indices) {
  constexpr Index four_levels = Index(fan_in) * fan_in * fan_in * fan_in;
  return indices <= four_levels * fan_in ? min_of(indices, four_levels) : indices;
}
/// A thread of the tree loads several values at once, but not so many that the kernel would need more registers.
inline constexpr int batch_bytes = 32;
inline constexpr int most_in_batch = 8;
/// The indices that one thread of a scan takes. Its neighbours' runs then still share its lines of the cache.
inline constexpr int scan_run = 16;

/// A larger running value stays in the device's memory.
inline constexpr std::size_t largest_local_value = 256;
/// The room for each thread's value in a team's reduction. Larger values take turns.
inline constexpr std::size_t exchange_bytes = 32;

/// A launch takes fewer threads rather than more memory than this, for its running values or for its teams.
inline constexpr Index most_working_bytes = 256 << 20;
/// Both levels are in the device's ordinary memory. Level 0 has room for kernels that were written for a host.
inline constexpr int scratch_bytes[] = {1 << 20, 1 << 30};

/// More than the different launches in a time step of most programs.
inline constexpr std::size_t cached_closures = 1024;

/// Freed memory that the cache may keep, since a driver takes longer to allocate than most kernels take to run.
inline constexpr std::size_t cache_bytes = 768 << 20;

}  // namespace Kokkos::Impl::DirectiveTuning
