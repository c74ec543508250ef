// A program with serial stand-ins for MPI. Its own are called, and they cannot reach the emulated GPU's memory.
#include <Kokkos_Core.hpp>

#include <cstdio>
#include <cstring>

extern "C" int MPI_Allreduce(const void* from, void* to, int count, int item_bytes, int /*operation*/, int /*world*/) {
  std::memcpy(to, from, count * item_bytes);
  return 0;
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int*> field("field", 1);
  const int seven = 7;
  int sum = 0;
  MPI_Allreduce(&seven, &sum, 1, sizeof sum, 0, 0);
  std::printf("host %d\n", sum);
  std::fflush(stdout);
  MPI_Allreduce(field.data(), &sum, 1, sizeof sum, 0, 0);
  std::printf("device %d\n", sum);
}
