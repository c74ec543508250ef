// Boids: birds that keep near their neighbours, fly as they do, and avoid them when too close. Flocks form unplanned.
//
// The sky is a square whose edges are joined, and a boid sees as far as 1. So all its neighbours are in the 3 x 3 cells
// of that size around it, and sorting the boids by cell finds them without a look at the others.
#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>
#include <sporos/philox.hpp>

#include "support/example.hpp"
#include "support/figure.hpp"

using Vector = Kokkos::complex<double>;  // a complex number is a point in the plane, with its arithmetic

KOKKOS_FUNCTION double dot(Vector a, Vector b) { return a.real() * b.real() + a.imag() * b.imag(); }

struct Boid {
  Vector position;
  Vector heading;  // of length 1
};

/// Interleaves the bits of x and y. Cells that are close in the sky get keys that are close, and so places in memory.
KOKKOS_FUNCTION unsigned morton_key(unsigned x, unsigned y) {
  const auto spread = [](unsigned bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
  };
  return spread(x) | spread(y) << 1;
}

struct Flock {
  int n;
  int side;  // of the sky
  Kokkos::View<Boid*> boids{"boids", n};
  Kokkos::View<Boid*> next{"next boids", n};
  Kokkos::View<unsigned*> keys{"keys", n};
  Kokkos::View<int*> first{"first boid of each key", morton_key(side - 1, side - 1) + 2};

  /// The shortest way from one point to another, which may cross an edge.
  KOKKOS_FUNCTION Vector way(Vector from, Vector to) const {
    const auto shorten = [&](double d) { return d > side / 2.0 ? d - side : d < -side / 2.0 ? d + side : d; };
    return {shorten(to.real() - from.real()), shorten(to.imag() - from.imag())};
  }

  /// The key of the cell that is `right` and `up` from that of `point`.
  KOKKOS_FUNCTION unsigned key_near(Vector point, int right, int up) const {
    return morton_key((int(point.real()) + right + side) % side, (int(point.imag()) + up + side) % side);
  }

  /// Calls `visit(other, way to it)` for each boid that boid `i` sees.
  template <class Visit>
  KOKKOS_FUNCTION void for_each_neighbour(int i, const Visit& visit) const {
    for (int cell = 0; cell < 9; ++cell) {
      const unsigned key = key_near(boids(i).position, cell % 3 - 1, cell / 3 - 1);
      for (int j = first(key); j < first(key + 1); ++j) {
        const Vector offset = way(boids(i).position, boids(j).position);
        if (j != i && dot(offset, offset) < 1) visit(boids(j), offset);
      }
    }
  }

  /// Philox gives boid i the same numbers on every back end.
  void scatter(int seed) const {
    Kokkos::parallel_for(
        "scatter", n, KOKKOS_CLASS_LAMBDA(int i) {
          sporos::Philox random(seed, i);
          boids(i) = {{random.drand(side), random.drand(side)},
                      Kokkos::polar(1.0, random.drand(2 * Kokkos::numbers::pi))};
        });
    sort();
  }

  void sort() const {
    Kokkos::parallel_for("keys", n, KOKKOS_CLASS_LAMBDA(int i) { keys(i) = key_near(boids(i).position, 0, 0); });
    Kokkos::Experimental::sort_by_key(Kokkos::DefaultExecutionSpace(), keys, boids);
    Kokkos::parallel_for(
        "search for each key", first.size(), KOKKOS_CLASS_LAMBDA(unsigned key) {
          int low = 0;
          for (int high = n; low < high;) {
            const int middle = low + (high - low) / 2;
            if (keys(middle) < key) {
              low = middle + 1;
            } else {
              high = middle;
            }
          }
          first(key) = low;
        });
  }

  void step() {
    Kokkos::parallel_for(
        "fly", n, KOKKOS_CLASS_LAMBDA(int i) {
          Vector wish = boids(i).heading;
          for_each_neighbour(i, [&](const Boid& other, Vector offset) {
            const Vector cohesion = offset;
            const Vector alignment = other.heading;
            const Vector separation = -offset / (dot(offset, offset) + 0.01);
            wish += 0.02 * cohesion + 0.1 * alignment + 0.04 * separation;
          });
          const Vector heading = wish / Kokkos::sqrt(dot(wish, wish));
          const Vector moved = boids(i).position + 0.1 * heading;
          next(i) = {{Kokkos::fmod(moved.real() + side, side), Kokkos::fmod(moved.imag() + side, side)}, heading};
        });
    std::swap(boids, next);
    sort();
  }

  /// The mean cosine of the angle between neighbours' headings: 0 for chaos, and 1 for flocks in perfect order.
  double order() const {
    double cosines = 0;
    double pairs = 0;
    Kokkos::parallel_reduce(
        "order", n,
        KOKKOS_CLASS_LAMBDA(int i, double& sum, double& count) {
          for_each_neighbour(i, [&](const Boid& other, Vector) {
            sum += dot(boids(i).heading, other.heading);
            count += 1;
          });
        },
        cosines, pairs);
    return cosines / Kokkos::max(pairs, 1.0);
  }

  /// Among a thousand boids, how many find another number of neighbours by a look at all the others.
  int miscounts() const {
    int total = 0;
    Kokkos::parallel_reduce(
        "look at all", 1000,
        KOKKOS_CLASS_LAMBDA(std::int64_t sample, int& count) {
          const int i = sample * n / 1000;
          int missed = 0;
          for (int j = 0; j < n; ++j) {
            const Vector offset = way(boids(i).position, boids(j).position);
            if (j != i && dot(offset, offset) < 1) ++missed;
          }
          for_each_neighbour(i, [&](const Boid&, Vector) { --missed; });
          if (missed != 0) ++count;
        },
        total);
    return total;
  }
};

/// Each boid is a short stroke, whose colour is its heading.
void draw(const Flock& flock, const std::string& path) {
  constexpr int size = 500;
  const auto boids = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), flock.boids);
  const double side = flock.side;
  example::Figure figure(size, size, {"x", 0, side}, {"y", 0, side}, {"heading, in degrees", -180, 180}, example::hue);
  for (int i = 0; i < flock.n; ++i) {
    const Vector heading = boids(i).heading;
    const double degrees = std::atan2(heading.imag(), heading.real()) * 180 / Kokkos::numbers::pi;
    for (int pixel = 0; pixel < 4; ++pixel) {
      const Vector point = boids(i).position - pixel * side / size * heading;
      figure.plot(point.real(), point.imag(), degrees);
    }
  }
  figure.save(path);
}

void simulate(int n, int steps, int seed, const std::string& picture) {
  Flock flock{n, static_cast<int>(std::sqrt(n / 1.5))};
  flock.scatter(seed);
  example::check("order at the start", flock.order(), 0, 3 / std::sqrt(n));

  const double seconds = example::timed_steps(steps, [&](int) { flock.step(); });
  example::print_time(seconds);
  std::printf("moves a second: %.1f million\n", 1e-6 * n * steps / seconds);
  draw(flock, picture);

  example::check("boids with the wrong neighbours", flock.miscounts(), 0, 0);
  if (steps >= 100) example::check("order at the end", flock.order(), 1, 0.15);
}

int main(int argc, char* argv[]) {
  int boids = 6000;
  int steps = 150;
  int seed = 1;
  std::string picture = "boids";
  return example::run(
      argc, argv, "Lets boids flock, and checks that they find their neighbours and fall into order.",
      {example::count("--boids", boids, 100, 100'000'000, "how many; the sky grows with them"),
       example::count("--steps", steps, 1, 1'000'000'000, "time steps"),
       example::count("--seed", seed, 0, 1'000'000'000, "chooses where they start"), example::picture_option(picture)},
      [&] { simulate(boids, steps, seed, picture); });
}
