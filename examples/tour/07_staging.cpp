// Tour 7: staging. An array that is too large for fast memory goes through it piece by piece.
#include <Kokkos_Core.hpp>

#include "../support/example.hpp"

// A View's memory space says where its data is, and a policy's execution space says where the code runs. A GPU can
// reach pinned host memory, but across a bus that is far slower than its own memory. Without a GPU, the fast memory is
// HBWSpace, which some CPUs have beside their ordinary memory. On the others it warns that it is ordinary too, and what
// makes the small buffer fast is that it never leaves the cache.
constexpr bool has_gpu = !std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;
using FastSpace =
    std::conditional_t<has_gpu, Kokkos::DefaultExecutionSpace::memory_space, Kokkos::Experimental::HBWSpace>;
using Slow = Kokkos::View<double*, Kokkos::SharedHostPinnedSpace>;
using Fast = Kokkos::View<double*, FastSpace>;

/// Lets the samples decay for three half-lives. Each step passes over all of them, wherever they are.
template <class Samples>
void decay(const Samples& samples, int steps) {
  const double survivors = std::exp2(-3.0 / steps);
  for (int step = 0; step < steps; ++step) {
    Kokkos::parallel_for("decay", samples.size(), KOKKOS_LAMBDA(int i) { samples(i) *= survivors; });
  }
}

/// The same, with two trips over the bus for each sample, and not two for each step.
void decay_through(const Fast& buffer, const Slow& samples, int steps) {
  example::Progress progress;
  for (std::size_t begin = 0; begin < samples.size(); begin += buffer.size()) {
    const std::size_t count = Kokkos::min(buffer.size(), samples.size() - begin);
    const auto piece = Kokkos::subview(samples, Kokkos::pair{begin, begin + count});
    const auto staged = Kokkos::subview(buffer, Kokkos::pair{std::size_t{0}, count});
    Kokkos::deep_copy(staged, piece);
    decay(staged, steps);
    Kokkos::deep_copy(piece, staged);
    progress.show("sample %zu of %zu", begin + count, samples.size());
  }
}

void compare(int n, int buffer_size, int steps) {
  const Slow samples("samples", n);
  const Fast buffer(Kokkos::view_alloc("buffer", Kokkos::WithoutInitializing), buffer_size);

  for (const bool is_staged : {false, true}) {
    for (int i = 0; i < n; ++i) samples(i) = i + 1;
    const Kokkos::Timer timer;
    if (is_staged) {
      decay_through(buffer, samples, steps);
    } else {
      decay(samples, steps);
    }
    Kokkos::fence();  // the host can reach this memory too, but must wait for the kernels
    example::print_time(timer.seconds(), is_staged ? "through the buffer" : "in place");

    double left = 0;
    for (int i = 0; i < n; ++i) left += samples(i) / (i + 1);
    example::check("share left after three half-lives", left / n, 0.125, 1e-8);
  }
}

int main(int argc, char* argv[]) {
  int samples = 16'000'000;
  int buffer = has_gpu ? 4'000'000 : 100'000;
  int steps = 50;
  return example::run(argc, argv, "Decays radioactive samples, in slow memory and through a buffer in fast memory.",
                      {example::count("--samples", samples, 1, 1'000'000'000, "samples in slow memory"),
                       example::count("--buffer", buffer, 1, 1'000'000'000, "samples that fit in fast memory"),
                       example::count("--steps", steps, 1, 1'000'000, "time steps")},
                      [&] { compare(samples, buffer, steps); });
}
