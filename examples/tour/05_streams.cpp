// Tour 5: several streams, so that a GPU copies one piece of an array while it computes on another.
#include <Kokkos_Core.hpp>

#include "../support/example.hpp"

// An instance of a GPU's execution space is a stream: its work runs in order, and beside that of other streams.
using Stream = Kokkos::DefaultExecutionSpace;

// A copy can run in the background only if its host side is pinned, so that the system cannot move it.
using Pinned = Kokkos::View<double*, Kokkos::SharedHostPinnedSpace>;

constexpr double eccentricity = 0.6;

/// A planet's distance from its sun, by Newton's method on Kepler's equation. An orbit takes a time of 2 pi.
KOKKOS_FUNCTION double distance_at(double time) {
  double angle = Kokkos::numbers::pi;
  for (int i = 0; i < 8; ++i) {
    angle -= (angle - eccentricity * Kokkos::sin(angle) - time) / (1 - eccentricity * Kokkos::cos(angle));
  }
  return 1 - eccentricity * Kokkos::cos(angle);
}

/// Turns the times in `data` into distances, a piece for each stream.
void compute(const std::vector<Stream>& streams, const Pinned& data, const Kokkos::View<double*>& on_device) {
  for (std::size_t s = 0; s < streams.size(); ++s) {
    const Kokkos::pair range{data.size() * s / streams.size(), data.size() * (s + 1) / streams.size()};
    const auto host_piece = Kokkos::subview(data, range);
    const auto piece = Kokkos::subview(on_device, range);

    // Given an instance, a copy or a kernel only joins its queue. Without one, deep_copy would wait for everything.
    Kokkos::deep_copy(streams[s], piece, host_piece);
    Kokkos::parallel_for(
        "kepler", Kokkos::RangePolicy<Stream>(streams[s], 0, piece.size()),
        KOKKOS_LAMBDA(int i) { piece(i) = distance_at(piece(i)); });
    Kokkos::deep_copy(streams[s], host_piece, piece);
  }
  for (const Stream& stream : streams) stream.fence();  // only now may the host look at `data`
}

void follow_planet(int n, int stream_count) {
  const Pinned data("times, then distances", n);
  const Kokkos::View<double*> on_device("the same, on the device", n);

  for (const int count : {1, stream_count}) {
    // One new instance for each weight. On a CPU they share the threads out, and this loop gains nothing from them.
    const auto streams = Kokkos::Experimental::partition_space(Stream(), std::vector<int>(count, 1));
    double seconds = 0;
    for (int pass = 0; pass < 2; ++pass) {  // the first only warms up
      for (int i = 0; i < n; ++i) data(i) = 2 * Kokkos::numbers::pi * i / n;
      const Kokkos::Timer timer;
      compute(streams, data, on_device);
      seconds = timer.seconds();
    }
    example::print_time(seconds, count == 1 ? "one stream" : std::to_string(count) + " streams");

    double sum = 0;
    for (int i = 0; i < n; ++i) sum += data(i);
    example::check("mean distance over an orbit", sum / n, 1 + eccentricity * eccentricity / 2, 1e-9);
  }
}

int main(int argc, char* argv[]) {
  int times = 2'000'000;
  int streams = 4;
  return example::run(argc, argv, "Solves Kepler's equation on one stream and on several, and checks the orbit.",
                      {example::count("--times", times, 1000, 1'000'000'000, "points along the orbit"),
                       example::count("--streams", streams, 1, 64, "streams of the second run")},
                      [&] { follow_planet(times, streams); });
}
