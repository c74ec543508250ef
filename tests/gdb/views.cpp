// Views of every kind, for session.gdb to look at. An element's digits are its indices.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>

namespace {

using Kokkos::ALL;
using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;

struct Particle {
  int id;
  double mass;
};

struct Solver {
  View<int**> grids[2];
};

template <class Cube>
Cube with_digits(const Cube& cube) {
  for (int i = 0; i < cube.extent_int(0); ++i) {
    for (int j = 0; j < cube.extent_int(1); ++j) {
      for (int k = 0; k < cube.extent_int(2); ++k) cube(i, j, k) = 100 * i + 10 * j + k;
    }
  }
  return cube;
}

int twice(int number) { return 2 * number; }
void stop_in_kernel() {}
void stop_on_host() {}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);

  const View<int**> v("field", 2, 3);
  Kokkos::parallel_for(
      "fill", 1, KOKKOS_LAMBDA(int) {
        for (int n = 0; n < 6; ++n) v(n / 3, n % 3) = 10 * (n / 3) + n % 3;
        stop_in_kernel();
      });
  Kokkos::fence();
  const auto row = Kokkos::subview(v, 1, ALL);
  const auto scalar = Kokkos::subview(v, 1, 2);
  const View<const int**, Kokkos::MemoryUnmanaged> unmanaged = v;
  const View<int**, Kokkos::MemoryTraits<Kokkos::Atomic | Kokkos::Restrict>> atomic = v;
  const Solver solver{{{}, v}};
  [[maybe_unused]] const View<int**>& reference = v;
  [[maybe_unused]] const View<int**>* const pointer = &v;

  const auto left = with_digits(View<int***, LayoutLeft, HostSpace>("left", 3, 4, 5));
  const auto right = with_digits(View<int***, LayoutRight, HostSpace>("right", 3, 4, 5));
  const auto fixed = with_digits(View<int[3][4][5], LayoutLeft, HostSpace>("fixed"));
  const auto mixed_left = with_digits(View<int* [4][5], LayoutLeft, HostSpace>("mixed", 3));
  const auto mixed_right = with_digits(View<int** [5], LayoutRight, HostSpace>("mixed", 3, 4));
  const auto pitched_left = Kokkos::subview(left, Kokkos::pair(1, 3), Kokkos::pair(2, 4), 0);
  const auto pitched_right = Kokkos::subview(right, 0, Kokkos::pair(1, 3), Kokkos::pair(2, 4));
  const auto strided = Kokkos::subview(right, Kokkos::pair(1, 3), Kokkos::pair(2, 4), 4);

  int numbers[256];
  for (int n = 0; n < 256; ++n) numbers[n] = n;
  const View<int********, LayoutRight, HostSpace> eight(numbers, 2, 2, 2, 2, 2, 2, 2, 2);
  const View<int*, Kokkos::Device<Kokkos::Serial, HostSpace>> vast(numbers, 1LL << 40);
  const View<int*, HostSpace> unreadable(reinterpret_cast<int*>(64), 2);
  const View<double* [3]> empty;
  const View<int*, HostSpace> none("a label that is too long for a short string\x1b[2J\xff", 0);
  [[maybe_unused]] const std::int64_t rubbish[8] = {-8, -3, -3, -3, -3, -3, -3, -3};
  Particle particle{7, 1.5};
  const View<Particle*, HostSpace> particles(&particle, 1);

  const Kokkos::Experimental::OffsetView<int**> offset(v, {-1, 5});
  const Kokkos::DynRankView<int, LayoutRight, HostSpace> dynamic(right);
  Kokkos::DualView<int*> dual("dual", 2);
  dual.view_host()(1) = 4;
  dual.modify_host();

  stop_on_host();
  return twice(0);
}
