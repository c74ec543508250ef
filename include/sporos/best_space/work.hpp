// An amount of work, as the time that each side would take over it, and the rule that picks a side.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/numeric/fast_math.hpp>

namespace Kokkos::Impl {

/// The time of some work on one side.
struct Cost {
  double queued = 0;  // as one of many, queued back to back
  double wait = 0;    // what a fence after it adds

  double total() const { return queued + wait; }
};

/// Where with_best_space runs work: always on one side, or on whichever is faster for it.
enum class SpaceChoice { unknown, cpu, gpu, faster };

/// What SPOROS_BEST_SPACE asks for, or the CPU if there is no GPU.
SPOROS_UNOPTIMIZED inline SpaceChoice find_space_choice() {
  require_running("Choosing a space for", "with_best_space");
  const bool has_gpu = SPOROS_HAS_GPU && state().device_id >= 0;
  const OptionValue setting = environment("SPOROS_BEST_SPACE");
  if (setting.text == nullptr || std::strcmp(setting.text, "auto") == 0)
    return has_gpu ? SpaceChoice::faster : SpaceChoice::cpu;
  if (std::strcmp(setting.text, "cpu") == 0) return SpaceChoice::cpu;
  if (std::strcmp(setting.text, "gpu") != 0)
    fail({setting.source, " is ", Label(setting.text), ", but must be cpu, gpu or auto."});
  if (has_gpu) return SpaceChoice::gpu;
  fail({setting.source, " is \"gpu\", but ",
        SPOROS_HAS_GPU ? "no GPU was found" : "the program was built without a GPU back end",
        ". Unset it, or set it to cpu."});
}

/// Reading the environment takes as long as a small loop, so it is done once.
inline std::atomic<SpaceChoice> known_space_choice{SpaceChoice::unknown};

inline SpaceChoice space_choice() {
  if (known_space_choice.load(std::memory_order_relaxed) == SpaceChoice::unknown)
    known_space_choice = find_space_choice();
  return known_space_choice.load(std::memory_order_relaxed);
}

inline double checked_amount(const char* what, double amount) {
  if (is_finite(amount) && amount >= 0 && amount < 1e300) return amount;
  char digits[32];
  std::snprintf(digits, sizeof digits, "%g", amount);
  fail({"The ", what, " of some work is ", digits, ", but must be finite and not negative."});
}

}  // namespace Kokkos::Impl

namespace sporos {

/// What with_best_space weighs. Work adds up, as in `iterations * (Work::loop(a) + Work::reduction(b))`.
class Work {
 public:
  /// Nothing.
  Work() = default;
  /// A number stands for one loop over that many bytes.
  Work(double bytes) : Work(loop(bytes)) {}

  /// A parallel_for that reads and writes `bytes` in all, and computes little.
  static Work loop(double bytes);
  /// The same for a parallel_reduce into a variable.
  static Work reduction(double bytes);
  /// A copy of `bytes` to or from the host, which only the GPU needs.
  static Work transfer(double bytes);
  /// Work whose times are known.
  static Work seconds(double on_cpu, double on_gpu) {
    return Work({Kokkos::Impl::checked_amount("time", on_cpu)}, {Kokkos::Impl::checked_amount("time", on_gpu)});
  }

  /// The time expected, to the end of a fence. Where there is no choice nothing is measured, and models give 0.
  double cpu_seconds() const { return m_cpu.total(); }
  double gpu_seconds() const { return m_gpu.total(); }

  /// `first`, and then `second`.
  friend Work operator+(const Work& first, const Work& second) {
    return Work(then(first.m_cpu, second.m_cpu), then(first.m_gpu, second.m_gpu));
  }
  /// `work`, so many times over.
  friend Work operator*(double count, Work work) {
    work.m_cpu.queued *= Kokkos::Impl::checked_amount("count", count);
    work.m_gpu.queued *= count;
    return count > 0 ? work : Work();
  }

 private:
  friend class CostModel;
  using Cost = Kokkos::Impl::Cost;

  Work(Cost cpu, Cost gpu) : m_cpu(cpu), m_gpu(gpu) {}

  /// Only the last kernel is waited for.
  static Cost then(Cost first, Cost second) {
    return {first.queued + second.queued, second.total() > 0 ? second.wait : first.wait};
  }

  Cost m_cpu;
  Cost m_gpu;
};

}  // namespace sporos
