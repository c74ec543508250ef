// Every number that shapes a linear algebra kernel, with its reason.
#pragma once

#include <sporos/base/traits.hpp>

namespace Kokkos::Impl::Linalg::Tuning {

/// Lanes in a GPU team. Any kernel fits this many.
inline constexpr int team_lanes = 256;

/// The teams that a multiprocessor must hold, so that some load while others compute. It sets their registers.
inline constexpr unsigned gemv_teams_at_once = 4;
inline constexpr unsigned gemm_teams_at_once = 2;
inline constexpr unsigned spmv_teams_at_once = 5;

/// What a thread takes of a contiguous vector at once: a GPU's widest load, and a CPU's cache line.
inline constexpr std::size_t gpu_pack_bytes = 16;
inline constexpr std::size_t host_pack_bytes = 64;

/// The elements that a GPU thread of gemv loads before it uses any, to keep the memory busy.
inline constexpr int gemv_loads = 8;

/// Threads of gemv that lie side by side in memory, at most. The team's others share their x, or their y.
inline constexpr int gemv_run_threads = 64;

/// gemv cuts up long rows until it has this many teams for each that fits at once, so that the last round is short.
inline constexpr int gemv_teams_per_slot = 4;

/// But a thread gets at least this many terms, since the parts must be stored and added up. The same least number holds
/// for a column-major matrix, whose loads coalesce even if no two threads share a row.
inline constexpr Index gemv_least_terms = 32;

/// A CPU takes this many rows of gemv at once. Their sums stay in its first cache while it walks the columns.
inline constexpr int host_gemv_rows = 256;

/// A CPU's sums lie side by side in runs of this size: one AVX register, or two of SSE or NEON.
inline constexpr std::size_t host_vector_bytes = 32;

/// A CPU gets no part of a dense product with fewer multiplications than this, which take as long as waking it.
inline constexpr Index host_least_terms = 1 << 14;

/// A GPU thread of gemm holds a square of C with this side in registers, and its team this much of the inner dimension
/// in shared memory.
inline constexpr int gemm_thread_side = 4;
inline constexpr int gemm_depth = 16;

/// The side of a CPU's tile, and the depth of its panels. One strip of each stays in the first cache.
inline constexpr int host_gemm_side = 64;
inline constexpr int host_gemm_depth = 128;

/// A C with fewer elements would leave most of a tile empty, so it goes to the routines for small matrices.
inline constexpr Index gemm_least_tiled = 1024;
inline constexpr Index host_gemm_least_tiled = 100;

/// A gemm with too few tiles for the device cuts up its inner dimension, into parts no shorter than this.
inline constexpr Index gemm_least_part = 256;

/// cuBLAS and CBLAS take a gemm with at least this many multiplications for each matrix.
inline constexpr Index vendor_least_terms = Index(32) * 32 * 32;

/// A matrix of a batch gets a whole team from this many elements on. A smaller one gets the lanes of a thread.
inline constexpr Index batch_least_for_team = 256;

/// Matrices that are interleaved in memory get one lane each, which coalesces, if there are this many to fill a GPU.
inline constexpr Index batch_least_for_lane = 8192;

/// A tile of a sparse matrix has one team, whose threads each load this many entries before they use any.
inline constexpr int spmv_threads = 256;
inline constexpr int spmv_loads = 8;

/// Tiles end between rows unless one row could fill this fraction of a tile. Cutting rows costs a second kernel.
inline constexpr int spmv_whole_row_fraction = 8;

/// With rows longer than `spmv_short_row`, a team first adds up runs of terms, so that no thread has a long loop. The
/// length of a run is odd, which spreads the threads over the banks of shared memory.
inline constexpr int spmv_short_row = 64;
inline constexpr int spmv_run = 15;

/// From this length on, a CPU takes four terms of a row at once, so that most additions need not wait for the last. In
/// shorter rows the second loop's mispredicted end costs more.
inline constexpr Index host_spmv_long_row = 24;

/// A matrix whose longest row is this many times the mean is taken for a graph, whose columns are scattered. A CPU then
/// fetches x so many entries ahead, unless x is small enough for its caches. That would slow a stencil down.
inline constexpr Index host_spmv_uneven = 8;
inline constexpr Index host_spmv_ahead = 32;
inline constexpr std::size_t host_spmv_cached_bytes = 4 << 20;

/// The parts of a sum that one lane adds up, before more lanes join in.
inline constexpr Index parts_per_lane = 8;

}  // namespace Kokkos::Impl::Linalg::Tuning
