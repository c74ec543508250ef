// Every number that shapes a GPU launch, with its reason. They were measured on an H100.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl::Tuning {

/// Threads in a block of a range or a box. Any kernel fits this many, and it leaves few slots of a multiprocessor idle.
inline constexpr int block_size = 256;

/// The same for a body whose registers keep a multiprocessor from filling. Smaller blocks leave fewer of them unused.
inline constexpr int heavy_block_size = 128;

/// Such a body is one of which a multiprocessor holds less than this share, in percent, of its threads.
inline constexpr int heavy_below_percent = 75;

/// Points that each thread of a long parallel_for takes. With one, a light body waits on the launching of blocks and on
/// finding its indices. At rank 2 that costs less than walking rows that start off a sector's edge.
constexpr int for_steps(int rank) { return rank == 1 ? 4 : rank == 2 ? 1 : 2; }

/// The same for a reduction, whose steps have no stores between them, so that their loads overlap.
inline constexpr int reduce_steps = 16;

/// A small reduction takes this many, which leaves few blocks to be joined.
inline constexpr int reduce_least_steps = 4;

/// On the emulator, where a thread of a reduction is a fiber, blocks are small and threads take many steps.
inline constexpr int fiber_block_waves = 2;
inline constexpr int fiber_for_steps = 16;
inline constexpr int fiber_reduce_steps = 64;

/// A parallel_for takes more steps only while it has this many blocks for each that fits on the device at once, so
/// that uneven bodies still even out.
inline constexpr int for_blocks_per_slot = 4;

/// The width of a tile of rank 3 or more. Narrower than a block, so that a stencil finds its neighbour rows in cache.
inline constexpr int stencil_tile_width = 64;

/// Tile widths are multiples of this, so that tiles of an aligned array start on a 32-byte sector.
inline constexpr int tile_width_multiple = 8;

/// Lanes in a team of size AUTO. It has twice as many if there are fewer teams than multiprocessors.
inline constexpr int team_lanes = 256;

/// It is halved if the league would then still fill the device this many times over, or once for a heavy body. Smaller
/// teams last longer, so each further halving needs more rounds, lest the last teams to finish set the pace.
inline constexpr int team_rounds = 8;
inline constexpr int team_rounds_growth = 3;

/// It keeps this many threads. With fewer, a light body's rows crowd each other out of the cache.
inline constexpr int team_least_threads = 128;
inline constexpr int heavy_team_least_threads = 64;

/// Blocks of a team reduction for each that fits at once. More even out the load, but each must be joined at the end.
inline constexpr int team_reduce_blocks_per_slot = 4;

/// Shared memory that scratch_size_max leaves for a team's collectives.
inline constexpr Index collective_shared_bytes = 8 << 10;

/// The level 1 scratch of all blocks together. Fewer teams run at once if they would need more.
inline constexpr Index level_1_scratch_bytes = 256 << 20;

/// There is a spare pool of it for each this many blocks that fit at once, so that a new block soon finds a free one.
inline constexpr int spare_pools_divisor = 4;

/// A reduction's value lives in registers up to this size. Beyond it, shuffling costs more than memory does.
inline constexpr std::size_t largest_value_in_registers = 128;

/// Such a value's copies in device memory, one for each thread, stay under this.
inline constexpr Index value_slots_bytes = 64 << 20;

/// A block's waves exchange values side by side up to this size, and take turns beyond it, to spare shared memory.
inline constexpr std::size_t largest_value_side_by_side = 64;

/// The terms that a block of a scan holds in shared memory, at most. Large tiles make few look-backs, but a
/// multiprocessor needs several, so that some load while others wait.
inline constexpr Index scan_tile_bytes = 44 << 10;
inline constexpr int scan_tiles_per_multiprocessor = 5;

/// The elements that each thread of a strided copy loads before it stores any.
inline constexpr int copy_steps_log2 = 2;

/// A copy of ordinary host memory is staged from this size up, where starting threads is a small part of it.
inline constexpr std::size_t least_staged_bytes = 16 << 20;

/// This many threads fill the bus. A chunk stays in its core's cache, and is long beside the calls that move it.
inline constexpr int staging_threads = 8;
inline constexpr Index staging_chunk_bytes = 2 << 20;

/// A kernel of more blocks neither starts early nor lets the next one. That saves a microsecond or two for each launch,
/// but halves the rate at which short blocks can start.
inline constexpr unsigned most_blocks_to_start_early = 8192;

/// Launches in a batch. Launching a graph costs as much as a few kernels, but the GPU cannot start on a batch until it
/// is whole.
inline constexpr int shortest_graph = 4;
inline constexpr int usual_batch = 16;
inline constexpr int longest_batch = 32;

/// A kernel that fills the GPU more times than this ends its batch.
inline constexpr int most_held_rounds = 16;

/// The batches that an instance remembers, and the positions after a wait that it tells apart.
inline constexpr int cached_batches = 128;
inline constexpr int batch_positions = 16;

/// Building a node costs as much as a few launches. So a batch must have come this often, and beyond a first credit,
/// each node must be earned by this many launches, in case the graphs are never used again.
inline constexpr int sightings_for_a_graph = 3;
inline constexpr int launches_to_earn_a_node = 128;
inline constexpr int most_graph_credit = 2048 * launches_to_earn_a_node;

/// The least that an instance keeps of each kind of working memory, so that small launches never have it grow.
inline constexpr std::size_t least_working_bytes = 64 << 10;

/// Freed memory that the cache may keep. Other libraries and other ranks on the same GPU cannot use it.
constexpr std::size_t cache_bytes(std::size_t device_bytes) { return min_of(device_bytes / 16, 768 << 20); }

/// The blocks that it may keep. Finding one that fits takes a walk through them.
inline constexpr std::size_t cache_blocks = 1024;

/// How long a marker may take to pass on GPUs that have nothing else to do.
inline constexpr int idle_marker_microseconds = 100;

/// The polls of a result's flag for each time that the driver is asked about a fault, which takes microseconds.
inline constexpr unsigned polls_per_query = 1 << 16;

}  // namespace Kokkos::Impl::Tuning
