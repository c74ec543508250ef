// Tour 4: teams and scratch memory. A hollow sphere of stars pulls on what is outside it, and not on what is inside.
#include <Kokkos_Core.hpp>

#include "../support/example.hpp"

struct Point {
  double x, y, z;
};

using Policy = Kokkos::TeamPolicy<>;
using Team = Policy::member_type;

// Scratch is a small, fast memory that the threads of a team share. Its Views have no label, and own nothing.
template <class T>
using Scratch = Kokkos::View<T*, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;

/// The gravitational potential at each probe, of stars whose masses add up to 1.
Kokkos::View<double*> potential_at(Kokkos::View<const Point*> probes, Kokkos::View<const Point*> stars) {
  const int probes_per_team = 32;
  const int stars_per_tile = 256;
  const int probe_count = probes.extent_int(0);
  const int star_count = stars.extent_int(0);
  const Kokkos::View<double*> potential("potential", probe_count);

  // There are three levels: a league of teams, the threads of a team, and the vector lanes of a thread. On a GPU a team
  // is a block. AUTO lets the back end choose the number of threads, and each of them has 8 lanes.
  Policy policy((probe_count + probes_per_team - 1) / probes_per_team, Kokkos::AUTO, 8);
  policy.set_scratch_size(0, Kokkos::PerTeam(Scratch<Point>::shmem_size(stars_per_tile)));

  // Every thread of a team runs this body. The nested ranges share the work out.
  Kokkos::parallel_for(
      "potential", policy, KOKKOS_LAMBDA(const Team& team) {
        const int first_probe = team.league_rank() * probes_per_team;
        const int end_probe = Kokkos::min(first_probe + probes_per_team, probe_count);
        const Scratch<Point> tile(team.team_scratch(0), stars_per_tile);

        for (int first_star = 0; first_star < star_count; first_star += stars_per_tile) {
          // All threads and lanes fetch a tile of stars together, once for all the team's probes.
          const int count = Kokkos::min(star_count - first_star, stars_per_tile);
          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, count), [&](int s) { tile(s) = stars(first_star + s); });
          team.team_barrier();  // nobody reads the tile before it is full

          // A thread takes a probe, and its lanes take the stars. They all get the sum, so only one may store it.
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first_probe, end_probe), [&](int p) {
            const Point probe = probes(p);
            const auto add_star = [&](int s, double& sum) {
              const Point d{tile(s).x - probe.x, tile(s).y - probe.y, tile(s).z - probe.z};
              sum -= 1 / Kokkos::sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
            };
            double sum = 0;
            Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, count), add_star, sum);
            Kokkos::single(Kokkos::PerThread(team), [&] { potential(p) += sum / star_count; });
          });
          team.team_barrier();  // nobody overwrites the tile while it is in use
        }
      });
  return potential;
}

/// Points spread evenly over a sphere, like the seeds of a sunflower.
Kokkos::View<Point*> sphere(int n, double radius) {
  const Kokkos::View<Point*> points("sphere", n);
  Kokkos::parallel_for(
      "sphere", n, KOKKOS_LAMBDA(int i) {
        const double z = (2 * i + 1.0) / n - 1;
        const double angle = 2 * Kokkos::numbers::pi * Kokkos::numbers::phi * i;
        const double ring = radius * Kokkos::sqrt(1 - z * z);
        points(i) = {ring * Kokkos::cos(angle), ring * Kokkos::sin(angle), radius * z};
      });
  return points;
}

/// Newton's shell theorem: the potential is level inside the sphere, and that of a single mass outside it.
void check_shell(int star_count, int probe_count) {
  const auto stars = sphere(star_count, 1);
  for (const double radius : {0.5, 2.0}) {
    const auto probes = sphere(probe_count, radius);
    Kokkos::fence();
    const Kokkos::Timer timer;
    const auto potential = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), potential_at(probes, stars));
    example::print_time(timer.seconds(), radius < 1 ? "inside" : "outside");

    double error = 0;
    for (int p = 0; p < probe_count; ++p) error += std::abs(potential(p) + 1 / std::fmax(radius, 1));
    example::check("mean error of the potential", error / probe_count, 0, 0.1 / star_count);
  }
}

int main(int argc, char* argv[]) {
  int stars = 10'000;
  int probes = 10'000;
  return example::run(argc, argv, "Sums the gravity of a hollow sphere of stars, and checks Newton's shell theorem.",
                      {example::count("--stars", stars, 100, 100'000'000, "stars on the sphere"),
                       example::count("--probes", probes, 1, 100'000'000, "points at which to measure")},
                      [&] { check_shell(stars, probes); });
}
