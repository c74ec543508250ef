// What the examples on MPI ranks share: start-up, the division of a grid, and a sum over the ranks.
#pragma once

#include <sporos/reproducible_sum.hpp>

#include <mpi.h>

#include "../support/example.hpp"

namespace example {

/// This process's place among the ranks, which stand in a ring.
struct World {
  World() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  }

  /// The rank before this one for `side` 0, and the rank after it for 1.
  int neighbour(int side) const { return (rank + (side == 0 ? ranks - 1 : 1)) % ranks; }

  /// Where the share of a rank starts, when `count` things are dealt out in order.
  int first_of(int count, int of_rank) const { return static_cast<int>(std::int64_t{count} * of_rank / ranks); }
  int share_of(int count, int of_rank) const { return first_of(count, of_rank + 1) - first_of(count, of_rank); }

  int rank = 0;
  int ranks = 1;
};

/// A sum of doubles would round differently for each number of ranks. This one is rounded only once, at the very end.
using Sum = sporos::PartialSum<double>;

inline double sum_over_ranks(const Sum& mine) {
  std::vector<Sum> parts(World().ranks);
  MPI_Allgather(&mine, sizeof mine, MPI_BYTE, parts.data(), sizeof mine, MPI_BYTE, MPI_COMM_WORLD);
  Sum total;
  for (const Sum& part : parts) total += part;
  return total.value();
}

/// As `run`, on every rank. Only rank 0 prints results.
inline int run_on_ranks(int argc, char* argv[], const char* summary, const std::vector<Option>& options,
                        const std::function<void()>& work) {
  // MPI starts first and stops last. In between, Kokkos::initialize deals the GPUs of a machine to its ranks.
  MPI_Init(&argc, &argv);
  const World world;
  if (world.rank != 0 && std::freopen("/dev/null", "w", stdout) == nullptr) MPI_Abort(MPI_COMM_WORLD, 2);
  const int status = run(argc, argv, summary, options, work);
  if (status != 0 && world.ranks > 1) MPI_Abort(MPI_COMM_WORLD, status);  // the others may be waiting for this rank
  MPI_Finalize();
  return status;
}

}  // namespace example
