// Tour 2: reductions and scans, on Maxwell's distribution of the speeds in a gas.
#include <Kokkos_Core.hpp>

#include "../support/example.hpp"

constexpr double pi = Kokkos::numbers::pi;

void study_gas(int n) {
  // Bin i holds the share of the molecules whose speed is near speed(i). The most likely speed is 1.
  const double width = 6.0 / n;
  const auto speed = KOKKOS_LAMBDA(int i) { return (i + 0.5) * width; };
  const Kokkos::View<double*> share("share", n);
  const Kokkos::View<double*> slower("share up to each bin", n);
  Kokkos::parallel_for(
      "fill", n, KOKKOS_LAMBDA(int i) {
        const double square = speed(i) * speed(i);
        share(i) = 4 / Kokkos::sqrt(pi) * square * Kokkos::exp(-square) * width;
      });
  Kokkos::fence();
  const Kokkos::Timer timer;

  // In a reduction each thread updates partial results of its own, and the library joins them. A plain variable gets a
  // sum. Several results share one pass over the data, and the call returns when they are ready.
  double mean = 0;
  double mean_square = 0;
  Kokkos::parallel_reduce(
      "moments", n,
      KOKKOS_LAMBDA(int i, double& sum, double& sum_of_squares) {
        sum += share(i) * speed(i);
        sum_of_squares += share(i) * speed(i) * speed(i);
      },
      mean, mean_square);

  // A reducer asks for something other than a sum. MaxLoc finds the greatest value, and where it is.
  using MaxLoc = Kokkos::MaxLoc<double, int>;
  MaxLoc::value_type peak;
  Kokkos::parallel_reduce(
      "peak", n,
      KOKKOS_LAMBDA(int i, MaxLoc::value_type& best) {
        if (share(i) > best.val) best = {share(i), i};
      },
      MaxLoc(peak));

  // A scan gives each i the sum of all terms before it. The body may run more than once, and `sum` is right only in the
  // final run. Store before you add for an exclusive scan, and after it, as here, for an inclusive one.
  Kokkos::parallel_scan(
      "accumulate", n, KOKKOS_LAMBDA(int i, double& sum, bool is_final) {
        sum += share(i);
        if (is_final) slower(i) = sum;
      });
  Kokkos::fence();
  example::print_time(timer.seconds());

  double below_one = 0;
  Kokkos::deep_copy(below_one, Kokkos::subview(slower, n / 6 - 1));  // one element, to the host

  example::check("mean speed", mean, 2 / std::sqrt(pi), 1e-7);
  example::check("mean square speed", mean_square, 1.5, 1e-7);
  example::check("most likely speed", (peak.loc + 0.5) * width, 1, width + 1e-7);
  example::check("share slower than that", below_one, std::erf(1) - 2 / std::sqrt(pi) / std::exp(1), width);
}

int main(int argc, char* argv[]) {
  int bins = 6'000'000;
  return example::run(argc, argv, "Integrates Maxwell's distribution of speeds, and checks it against the formulas.",
                      {example::count("--bins", bins, 1000, 1'000'000'000, "bins of speed")}, [&] { study_gas(bins); });
}
