// The MPI calls that take a buffer, described without mpi.h so that any MPI will do.
#pragma once

#include <cstdint>
#include <cstring>

namespace Kokkos::Impl {

/// An argument of an MPI call. Each is an int, a handle or a pointer, and so is passed as one word.
using MpiWord = std::uintptr_t;

/// `arguments` has a letter for each:
///
///   s  the buffer that is sent     n  its count                    t  its datatype     d  the destination
///   b  another buffer              e  its count for each rank      c  the communicator
///   p  one that is sent in place   v  its counts, then offsets     r  the root, if only that sends
///
/// A dot is any other argument. The letters to the right of the first column stand only in calls whose sends are
/// checked.
struct MpiCall {
  const char* name;  // of the profiling interface. The usual name is the same without its P.
  const char* arguments;
};

// clang-format off
inline constexpr MpiCall mpi_calls[] = {
    {"PMPI_Send", "sntd.c"},                      {"PMPI_Isend", "sntd.c."},
    {"PMPI_Ssend", "sntd.c"},                     {"PMPI_Issend", "sntd.c."},
    {"PMPI_Rsend", "sntd.c"},                     {"PMPI_Irsend", "sntd.c."},
    {"PMPI_Bsend", "sntd.c"},                     {"PMPI_Ibsend", "sntd.c."},
    {"PMPI_Recv", "b......"},                     {"PMPI_Irecv", "b......"},
    {"PMPI_Mrecv", "b...."},                      {"PMPI_Imrecv", "b...."},
    {"PMPI_Sendrecv", "sntd.b....c."},            {"PMPI_Sendrecv_replace", "sntd...c."},
    {"PMPI_Send_init", "b......"},                {"PMPI_Ssend_init", "b......"},
    {"PMPI_Rsend_init", "b......"},               {"PMPI_Bsend_init", "b......"},
    {"PMPI_Recv_init", "b......"},

    {"PMPI_Bcast", "sntrc"},                      {"PMPI_Ibcast", "sntrc."},
    {"PMPI_Reduce", "spnt..c"},                   {"PMPI_Ireduce", "spnt..c."},
    {"PMPI_Allreduce", "spnt.c"},                 {"PMPI_Iallreduce", "spnt.c."},
    {"PMPI_Scan", "spnt.c"},                      {"PMPI_Iscan", "spnt.c."},
    {"PMPI_Exscan", "spnt.c"},                    {"PMPI_Iexscan", "spnt.c."},
    {"PMPI_Gather", "sntb...c"},                  {"PMPI_Igather", "sntb...c."},
    {"PMPI_Gatherv", "sntb....c"},                {"PMPI_Igatherv", "sntb....c."},
    {"PMPI_Allgather", "sntb..c"},                {"PMPI_Iallgather", "sntb..c."},
    {"PMPI_Allgatherv", "sntb...c"},              {"PMPI_Iallgatherv", "sntb...c."},
    {"PMPI_Scatter", "setb..rc"},                 {"PMPI_Iscatter", "setb..rc."},
    {"PMPI_Scatterv", "sv.tb..rc"},               {"PMPI_Iscatterv", "sv.tb..rc."},
    {"PMPI_Alltoall", "setb..c"},                 {"PMPI_Ialltoall", "setb..c."},
    {"PMPI_Alltoallv", "sv.tb...c"},              {"PMPI_Ialltoallv", "sv.tb...c."},
    {"PMPI_Alltoallw", "b...b...."},              {"PMPI_Ialltoallw", "b...b....."},
    {"PMPI_Reduce_scatter", "bb...."},            {"PMPI_Ireduce_scatter", "bb....."},
    {"PMPI_Reduce_scatter_block", "spet.c"},      {"PMPI_Ireduce_scatter_block", "spet.c."},
    {"PMPI_Neighbor_allgather", "b..b..."},       {"PMPI_Ineighbor_allgather", "b..b...."},
    {"PMPI_Neighbor_allgatherv", "b..b...."},     {"PMPI_Ineighbor_allgatherv", "b..b....."},
    {"PMPI_Neighbor_alltoall", "b..b..."},        {"PMPI_Ineighbor_alltoall", "b..b...."},
    {"PMPI_Neighbor_alltoallv", "b...b...."},     {"PMPI_Ineighbor_alltoallv", "b...b....."},
    {"PMPI_Neighbor_alltoallw", "b...b...."},     {"PMPI_Ineighbor_alltoallw", "b...b....."},

    {"PMPI_Pack", "b..b..."},                     {"PMPI_Unpack", "b..b..."},
    {"PMPI_Win_create", "b....."},                {"PMPI_Win_attach", ".b."},
    {"PMPI_Put", "b......."},                     {"PMPI_Get", "b......."},
    {"PMPI_Accumulate", "b........"},
};
// clang-format on

inline constexpr std::size_t mpi_call_count = sizeof mpi_calls / sizeof(MpiCall);

/// A call as the program has made it.
struct MpiArguments {
  const MpiCall& call;
  const MpiWord* words;

  const char* name() const { return call.name + 1; }
  bool has(char letter) const { return std::strchr(call.arguments, letter) != nullptr; }
  const MpiWord* find(char letter) const { return words + (std::strchr(call.arguments, letter) - call.arguments); }
  MpiWord word(char letter) const { return *find(letter); }
  int integer(char letter) const { return static_cast<int>(word(letter)); }
};

}  // namespace Kokkos::Impl
