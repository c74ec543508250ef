// Decides which launches on a GPU are timed, and stands in for the times of the others. Two events cost more than a
// launch does, so short work is only sampled. The lock guards all of this.
#pragma once

#include <sporos/profile/rows.hpp>

namespace Kokkos::Impl::Profiler {

/// The launches of one kernel or copy whose sizes lie between two neighbouring powers of two. One label may cover all
/// levels of a multigrid solver, and a sample of one level says nothing of another.
struct SizeClass : HashEntry {
  static constexpr int least_samples = 16;          // until so many have been read, all launches are timed
  static constexpr int most_samples = 64;           // that weigh in the mean, so that it follows a kernel that changes
  static constexpr double between_samples = 256e3;  // nanoseconds of work, against some 8 us that a sample costs
  static constexpr int longest_period = 128;        // in launches

  int samples;
  double mean;
  int skips_left;
  std::uint32_t random;

  // Of the largest launch.
  long long iterations;
  LaunchFacts launch;

  /// Gaps are random, so that they do not fall in step with a program's own period.
  SPOROS_UNOPTIMIZED bool skips_launch() {
    if (skips_left-- > 0) return true;
    skips_left = 0;
    if (samples < least_samples || mean >= between_samples) return false;
    const bool is_shortest = mean * longest_period < between_samples;
    const int period = is_shortest ? longest_period : static_cast<int>(between_samples / mean);
    random = random * 1664525 + 1013904223;
    skips_left = static_cast<int>(random >> 16) % (2 * period - 1);
    return false;
  }

  /// The first launch finds cold caches, so the second takes its place in the mean.
  SPOROS_UNOPTIMIZED void add_sample(Nanoseconds time) {
    mean += (time - mean) / (samples > 0 ? samples : 1);
    if (samples < most_samples) ++samples;
  }
};

/// Kernels that take less than this are counted as the cost of their launch.
inline constexpr Nanoseconds short_kernel = 10000;

/// The rows for which one piece of work on a GPU counts. Each may be null, but not both of the first two.
struct GpuWork {
  Row *kernel, *copy, *region;
};

/// All zeros outside initialize and finalize.
struct GpuTotals {
  HashTable size_classes;
  Nanoseconds long_kernels, short_kernels, copies;
  long long timed, estimated;  // launches
  bool has_unseen_work;        // such as a graph
  bool has_several_streams;
  std::uint32_t last_instance;  // a tool's device ID

  /// `bits` is the number of binary digits in the size.
  SPOROS_UNOPTIMIZED static std::uint64_t key(const Row* row, int bits) {
    return std::uint64_t(row->number) << 7 | bits;
  }

  SPOROS_UNOPTIMIZED SizeClass* class_of(const Row* row, long long size) {
    const std::uint64_t hash = key(row, size > 0 ? 64 - __builtin_clzll(size) : 0);
    HashEntry* entry = *size_classes.find(hash);
    if (entry == nullptr) {
      entry = static_cast<SizeClass*>(allocate_zeroed(sizeof(SizeClass)));
      entry->hash = hash;
      size_classes.insert(entry);
    }
    return static_cast<SizeClass*>(entry);
  }

  /// Null unless a kernel of this row has been launched.
  SPOROS_UNOPTIMIZED const SizeClass* largest_launch(const Row* row) {
    for (int bits = 63; bits >= 0; --bits) {
      const auto* const found = static_cast<SizeClass*>(*size_classes.find(key(row, bits)));
      if (found != nullptr && found->launch.blocks > 0) return found;
    }
    return nullptr;
  }

  SPOROS_UNOPTIMIZED void count(const GpuWork& work, Nanoseconds time, bool is_estimate) {
    ++(is_estimate ? estimated : timed);
    if (work.kernel != nullptr) {
      (time < short_kernel ? short_kernels : long_kernels) += time;
      work.kernel->time += time;
      work.kernel->is_estimated |= is_estimate;
    }
    if (work.copy != nullptr) {
      if (work.kernel == nullptr) copies += time;
      work.copy->time += time;
      work.copy->is_estimated |= is_estimate;
    }
    for (Row* region = work.region; region != nullptr; region = region->parent) {
      region->gpu_time += time;
      region->is_estimated |= is_estimate;
    }
  }
};

}  // namespace Kokkos::Impl::Profiler
