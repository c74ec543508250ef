// Fibers that take turns, each with more live values than a processor has registers that outlast a call.
#include <cstdint>
#include <cstdio>
#include <memory>
#include <utility>

#include "../../backends/emulated/fiber.hpp"

namespace {

using Kokkos::Impl::Fiber;

constexpr int fiber_count = 5;
constexpr int rounds = 20;

Fiber home;
std::unique_ptr<Fiber> fibers[fiber_count];
int running = 0;
double results[fiber_count];

void stay() {}
void go_home() { fibers[running]->switch_to(home); }

/// Carries an integer and a real for each of `lane` across the calls of `pause`. Each takes in its neighbour, which
/// keeps the compiler from packing them into vectors.
template <int... lane>
double churn(int seed, void (*pause)(), std::integer_sequence<int, lane...>) {
  constexpr int lanes = sizeof...(lane);
  std::uint64_t integers[] = {std::uint64_t(seed * lanes + lane)...};
  double reals[] = {double(seed * lanes - lane)...};
  for (int round = 0; round < rounds; ++round) {
    pause();
    ((integers[(lane + 1) % lanes] += 3 * integers[lane]), ...);
    ((reals[(lane + 1) % lanes] -= reals[lane] / 2), ...);
  }
  return ((double(integers[lane] % 1000003) + reals[lane]) + ...);
}

double churn(int seed, void (*pause)()) { return churn(seed, pause, std::make_integer_sequence<int, 12>()); }

void fiber_main() {
  const int self = running;
  fibers[self]->arrived();
  results[self] = churn(self, go_home);
  go_home();
}

}  // namespace

int main() {
  for (int number = 0; number < fiber_count; ++number) fibers[number] = std::make_unique<Fiber>(fiber_main, number);
  for (int round = 0; round <= rounds; ++round) {
    for (running = 0; running < fiber_count; ++running) home.switch_to(*fibers[running]);
  }
  int lost = 0;
  for (int number = 0; number < fiber_count; ++number) lost += results[number] != churn(number, stay);
  std::printf("%d of %d fibers lost a value\n", lost, fiber_count);
}
