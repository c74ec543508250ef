// What every example does around its own work: start the library, read the options, time a loop, check the result.
#pragma once

#include <Kokkos_Core.hpp>

#include "options.hpp"
#include "progress.hpp"

namespace example {

/// The input was good, and the result is not. The program exits with status 1.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Prints a result beside what theory says. Throws Failure if they differ by more than `tolerance`, or it is NaN.
inline void check(const std::string& what, double measured, double expected, double tolerance) {
  std::printf("%s: %.10g (expected %.10g within %.2g)\n", what.c_str(), measured, expected, tolerance);
  if (!(std::abs(measured - expected) <= tolerance)) throw Failure("the check of \"" + what + "\" failed.");
}

/// Calls `step(0)` to `step(steps - 1)` under a line of progress, and returns the seconds until their work is done.
template <class Step>
double timed_steps(int steps, const Step& step) {
  Progress progress;
  Kokkos::fence();
  const Kokkos::Timer timer;
  for (int i = 0; i < steps; ++i) {
    step(i);
    progress.show("step %d of %d", i + 1, steps);
  }
  Kokkos::fence();
  return timer.seconds();
}

/// Prints a line such as "time on Cuda, in place: 0.120000 s".
inline void print_time(double seconds, const std::string& of_what = "") {
  const char* const comma = of_what.empty() ? "" : ", ";
  std::printf("time on %s%s%s: %.6f s\n", Kokkos::DefaultExecutionSpace::name(), comma, of_what.c_str(), seconds);
}

/// The whole of a `main`. It calls `work()` with the library started and the options read, and returns the exit status.
inline int run(int argc, char* argv[], const char* summary, const std::vector<Option>& options,
               const std::function<void()>& work) {
  const std::string path = argc > 0 ? argv[0] : "example";
  const std::string program = printable(path.substr(path.find_last_of("/\\") + 1));
  std::setvbuf(stderr, nullptr, _IONBF, 0);  // as it is from the start, except on Windows
  try {
    const Kokkos::ScopeGuard guard(argc, argv);
    if (read_options(argc, argv, options)) {
      work();
    } else {
      print_help(program, summary, options);
      std::puts("\nThe exit status is 0 if the result is good, 1 if it is not, and 2 for bad input.");
    }
    return 0;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s: %s\n", program.c_str(), error.what());
    return dynamic_cast<const Failure*>(&error) != nullptr ? 1 : 2;
  }
}

}  // namespace example
