// Two ranks give MPI pointers into the emulated GPU's memory.
#include <mpi.h>

#include "support/test.hpp"

// As a profiling tool wraps a call.
int wrapped_calls = 0;
extern "C" int MPI_Issend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
                          MPI_Request* request) {
  ++wrapped_calls;
  return PMPI_Issend(buf, count, datatype, dest, tag, comm, request);
}

namespace {

using Ints = Kokkos::View<int*>;

int rank = 0;
int other = 0;

/// Queues a kernel that holds all of `view`, and gives every `step`th element in [begin, end) its index plus `base`.
template <class View>
void pack(const View& view, int base, int begin, int end, int step = 1) {
  Kokkos::parallel_for(
      "pack", view.size(), KOKKOS_LAMBDA(int i) {
        if (i >= begin && i < end && (i - begin) % step == 0) view(i) = base + i;
      });
}

Ints counting_from(int base, int size) {
  Ints view("halo", size);
  pack(view, base, 0, size);
  Kokkos::fence();
  return view;
}

bool counts_from(int base, const Ints& view) {
  int wrong = 0;
  Kokkos::parallel_reduce(view.size(), KOKKOS_LAMBDA(int i, int& sum) { sum += view(i) != base + i; }, wrong);
  return wrong == 0;
}

void exchange(const int* from, int count, MPI_Datatype type, const Ints& to) {
  MPI_Sendrecv(from, count, type, other, 0, to.data(), static_cast<int>(to.size()), MPI_INT, other, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
}

/// MPI copies a small message at once, and a large one later.
constexpr int sizes[] = {4, 1 << 20};

// It comes first, so that a wrapped send opens the memory of one rank, and a receive that of the other.
TEST(GpuAwareMpi, TheFirstCallMayBeAToolsWrapper) {
  const Ints view = counting_from(10 + rank, 4);
  MPI_Request request;
  if (rank == 0) MPI_Issend(view.data(), 4, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
  if (rank == 1) MPI_Irecv(view.data(), 4, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT_TRUE(counts_from(10, view));
  EXPECT_EQ(wrapped_calls, 1 - rank);
}

TEST(GpuAwareMpi, BlockingCalls) {
  for (const int size : sizes) {
    const Ints view = counting_from(10 + rank, size);
    if (rank == 0) MPI_Send(view.data(), size, MPI_INT, 1, 0, MPI_COMM_WORLD);
    if (rank == 1) MPI_Recv(view.data(), size, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    EXPECT_TRUE(counts_from(10, view));
  }
}

TEST(GpuAwareMpi, AKernelRunsWhileMessagesTravel) {
  for (const int size : sizes) {
    const Ints mine = counting_from(rank, size);
    const Ints theirs("theirs", size);
    const Ints inside("inside", 100);
    MPI_Request requests[2];
    MPI_Isend(mine.data(), size, MPI_INT, other, 0, MPI_COMM_WORLD, &requests[0]);
    pack(inside, 1, 0, 100);
    Kokkos::fence();
    MPI_Irecv(theirs.data(), size, MPI_INT, other, 0, MPI_COMM_WORLD, &requests[1]);
    pack(inside, 2, 0, 100);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    EXPECT_TRUE(counts_from(other, theirs));
    EXPECT_TRUE(counts_from(2, inside));
  }
}

TEST(GpuAwareMpi, Collectives) {
  for (const int size : sizes) {
    const Ints view = counting_from(rank, size);
    MPI_Allreduce(MPI_IN_PLACE, view.data(), size, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    EXPECT_TRUE(counts_from(1, view));

    const Ints both("both", 2 * size);
    const Ints half = counting_from(rank * size, size);
    MPI_Request request;
    MPI_Iallgather(half.data(), size, MPI_INT, both.data(), size, MPI_INT, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    EXPECT_TRUE(counts_from(0, both));
  }
}

TEST(GpuAwareMpi, MemoryThatNoKernelHasTouched) {
  constexpr int size = 8 << 20;
  auto* const fresh = static_cast<int*>(Kokkos::kokkos_malloc("fresh", size * sizeof(int)));
  int value = 5 + rank;
  MPI_Sendrecv(&value, 1, MPI_INT, other, 0, fresh + size - 1, 1, MPI_INT, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  EXPECT_TRUE(counts_from(5 + other, Ints(fresh + size - 1, 1)));
  Kokkos::kokkos_free(fresh);
}

TEST(GpuAwareMpi, QueuedWorkMayReadTheMessageAndWriteBesideIt) {
  const Ints mine = counting_from(rank, 8);
  const Ints theirs("theirs", 4);
  Kokkos::parallel_for("beside", 4, KOKKOS_LAMBDA(int i) { mine(4 + i) += mine(i) + 1; });
  exchange(mine.data(), 4, MPI_INT, theirs);
  EXPECT_TRUE(counts_from(other, theirs));
  int last = 0;
  Kokkos::deep_copy(last, Kokkos::subview(mine, 7));
  EXPECT_EQ(last, 2 * rank + 11);  // the kernel has run once
}

TEST(GpuAwareMpi, QueuedWorkMayWriteWhatIsNotSent) {
  const Ints mine = counting_from(0, 8);
  const Ints theirs("theirs", 8);
  MPI_Datatype even;
  MPI_Type_vector(4, 1, 2, MPI_INT, &even);
  MPI_Type_commit(&even);
  pack(mine, 100, 1, 8, 2);
  EXPECT_NO_THROW(exchange(mine.data(), 1, even, theirs));
  EXPECT_NO_THROW(exchange(mine.data() + 1, 0, MPI_INT, theirs));
  EXPECT_NO_THROW(MPI_Send(mine.data(), 8, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD));
  const int counts[] = {1, 1};
  const int offsets[] = {2, 4};
  EXPECT_NO_THROW(
      MPI_Alltoallv(mine.data(), counts, offsets, MPI_INT, theirs.data(), counts, offsets, MPI_INT, MPI_COMM_WORLD));
  const int* const sent_by_root = rank == 0 ? theirs.data() : mine.data();
  int part[2];
  EXPECT_NO_THROW(MPI_Scatter(sent_by_root, 2, MPI_INT, part, 2, MPI_INT, 0, MPI_COMM_WORLD));
  MPI_Type_free(&even);
}

/// Run alone, since it must crash.
TEST(GpuAwareMpi, DISABLED_OnlyHostBuffersLeaveTheMemoryClosed) {
  const Ints view("field", 1);
  int sum = 1;
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  EXPECT_EQ(*view.data(), 0);
}

#if defined(SPOROS_CHECKED)
std::string early(const std::string& call, const std::string& writer = "Kernel \"pack\"") {
  return call + " sent View \"halo\" before the fence. " + writer +
         " writes those bytes, and may still be running. Call Kokkos::fence, or the instance's fence, first.";
}

TEST(EarlySend, NamesTheKernelThatWrites) {
  const Ints mine = counting_from(0, 8);
  const Ints theirs("theirs", 8);
  const int* const on_host = &rank;  // so that this kernel is probed too
  Kokkos::parallel_for("before", 1, KOKKOS_LAMBDA(int) { mine(0) = on_host != nullptr; });
  pack(mine, 100, 7, 8);
  Kokkos::parallel_for("after", 1, KOKKOS_LAMBDA(int) { mine(0) = 2; });
  for (int k = 0; k < 20; ++k) exchange(mine.data() + 1, 3, MPI_INT, theirs);  // these hide nothing
  EXPECT_EQ(test::error_from([&] { exchange(mine.data() + 4, 4, MPI_INT, theirs); }), early("MPI_Sendrecv"));
  Kokkos::fence();
  EXPECT_NO_THROW(exchange(mine.data() + 4, 4, MPI_INT, theirs));
}

TEST(EarlySend, InCollectives) {
  const Ints mine = counting_from(0, 8);
  const Ints theirs("theirs", 8);
  int* const from = mine.data();
  int* const to = theirs.data();
  const int counts[] = {1, 1};
  const int offsets[] = {0, 7};
  pack(mine, 100, 7, 8);
  EXPECT_EQ(test::error_from([&] { MPI_Bcast(from, 8, MPI_INT, 0, MPI_COMM_SELF); }), early("MPI_Bcast"));
  EXPECT_EQ(test::error_from([&] { MPI_Allreduce(MPI_IN_PLACE, from, 8, MPI_INT, MPI_SUM, MPI_COMM_WORLD); }),
            early("MPI_Allreduce"));
  EXPECT_EQ(test::error_from([&] { MPI_Alltoall(from, 4, MPI_INT, to, 4, MPI_INT, MPI_COMM_WORLD); }),
            early("MPI_Alltoall"));
  EXPECT_EQ(test::error_from(
                [&] { MPI_Alltoallv(from, counts, offsets, MPI_INT, to, counts, offsets, MPI_INT, MPI_COMM_WORLD); }),
            early("MPI_Alltoallv"));
}

TEST(EarlySend, FromMemoryThatTheHostCanReach) {
  const Ints theirs = counting_from(1, 8);
  const Kokkos::View<int*, Kokkos::SharedHostPinnedSpace> pinned("halo", 8);
  pack(pinned, 100, 0, 8);
  EXPECT_EQ(test::error_from([&] { exchange(pinned.data(), 8, MPI_INT, theirs); }), early("MPI_Sendrecv"));

  const Kokkos::View<int*, Kokkos::HostSpace> host("halo", 8);
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), host, theirs);
  EXPECT_EQ(test::error_from([&] { exchange(host.data(), 8, MPI_INT, theirs); }),
            early("MPI_Sendrecv", "A deep_copy or an initialisation on an instance"));
  Kokkos::fence();
}
#endif

}  // namespace

int main(int argc, char* argv[]) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  other = 1 - rank;
  testing::InitGoogleTest(&argc, argv);
  Kokkos::initialize(argc, argv);
  const int status = RUN_ALL_TESTS();
  Kokkos::finalize();
  MPI_Finalize();
  return status;
}
