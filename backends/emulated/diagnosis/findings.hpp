// The mistakes that SPOROS_DIAGNOSE reports, their messages, and the labels that are exempt.
#pragma once

#include <sporos/checks/report.hpp>
#include <sporos/runtime/options.hpp>

#include <fnmatch.h>

#include <map>
#include <sstream>
#include <tuple>
#include <vector>

#include "../memory.hpp"
#include "access_trap.hpp"
#include "work_items.hpp"

namespace Kokkos::Impl {

enum class Mistake {
  both_write,
  write_beside_atomic,
  read_beside_write,
  store_before_final,
  never_written,
  stale_on_device,
  stale_on_host,
};

/// An Indexing that can be kept.
struct IndexedElement {
  IndexedElement() = default;
  explicit IndexedElement(const Indexing& of) { assign(of); }

  void assign(const Indexing& of) {
    view = of.view;
    rank = of.indices.count;
    if (rank > 0) indices[0] = of.indices.values[0];  // most need no loop
    for (int r = 1; r < rank; ++r) indices[r] = of.indices.values[r];
  }

  std::string describe() const { return rank == 0 ? view : message({view, " at ", Numbers{indices, rank}}); }

  const char* view;
  int rank;
  Index indices[8];
};

struct Finding {
  Mistake mistake;
  IndexedElement element;
  WorkItems::Id item = 0;            // the one that reads, if either does
  WorkItems::Id other_item = 0;      // in a race
  const char* other_view = nullptr;  // that holds the newer value
};

/// What is a mistake only if `item` really made the access. A replay of its kernel shows whether it did.
struct Suspicion {
  Finding finding;
  AccessTrap::Target target;
  WorkItems::Id first_id;  // the item's Ids from this one on are looked at
};

template <class Word>
SPOROS_ALWAYS_INLINE inline Word word_at(const char* address) {
  Word word;
  __builtin_memcpy(&word, address, sizeof word);
  return word;
}

/// Whether an element holds the poison that the emulator puts into new memory. A shorter one might by chance.
inline bool is_poisoned(const char* element, std::size_t bytes) {
  if (bytes < sizeof poison_word || bytes % sizeof poison_word != 0) return false;
  for (std::size_t at = 0; at < bytes; at += sizeof poison_word) {
    if (word_at<std::uint32_t>(element + at) != poison_word) return false;
  }
  return true;
}

/// Its owner serialises the calls.
class Findings {
 public:
  static constexpr std::size_t most_suspicions = 200;  // each needs an exit status of its own

  explicit Findings(const WorkItems& items) : m_items(items) {
    const char* const exempt = environment("SPOROS_DIAGNOSE_IGNORE").text;
    std::istringstream list(exempt != nullptr ? exempt : "");
    for (std::string pattern; std::getline(list, pattern, ';');) {
      if (!pattern.empty()) m_exempt.push_back(pattern);
    }
  }

  std::vector<Suspicion> suspicions;  // of the running kernel

  void begin_launch(const void* kernel) {
    m_kernel = kernel;
    suspicions.clear();
  }

  /// Whether the kernel that runs, if any, is exempt.
  bool is_exempt() const {
    const auto matches = [](const std::string& pattern) { return fnmatch(pattern.c_str(), running_kernel, 0) == 0; };
    return running_kernel != nullptr && std::any_of(m_exempt.begin(), m_exempt.end(), matches);
  }
  bool is_exempt(const char* view) const {
    return view != nullptr && std::any_of(m_exempt.begin(), m_exempt.end(), [&](const std::string& pattern) {
             return fnmatch(("View \"" + pattern + '"').c_str(), view, 0) == 0;
           });
  }
  bool is_exempt(const Finding& finding) const {
    return is_exempt() || is_exempt(finding.element.view) || is_exempt(finding.other_view);
  }

  /// A correct kernel may raise a suspicion at every element, so only the first of a kind and ever fewer of the rest
  /// are kept.
  void suspect(const Finding& finding, const AccessTrap::Target& target, WorkItems::Id first_id) {
    const std::uint64_t count = ++m_counts[{m_kernel, finding.element.view, finding.mistake}];
    if (!is_sampled(count, 16) || suspicions.size() == most_suspicions || is_exempt(finding)) return;
    suspicions.push_back({finding, target, first_id});
  }

  /// Stops, unless the finding is exempt.
  void report(const Finding& finding) const {
    if (is_exempt(finding)) return;
    Report report;
    report << what_happened(finding).c_str() << remedy(finding.mistake);
    report.stop();
  }

  void report_replaced_running_value() const {
    if (is_exempt()) return;
    Report report;
    report << " has a body that does not fit its reduction: it replaces the running value. For a sum, write `sum += "
              "term`. For a maximum or a minimum, compare the term with the running value, and pass Kokkos::Max or "
              "Kokkos::Min as the result.";
    report.stop();
  }

 private:
  std::string what_happened(const Finding& finding) const {
    const std::string element = finding.element.describe();
    const std::string item = on_gpu() ? m_items.describe(finding.item) : "";
    const std::string read = " read " + element + (on_gpu() ? ", in " + item : "");
    const std::string race = " has a race on " + element + ": " + item;
    switch (finding.mistake) {
      case Mistake::both_write:
        return race + " and " + m_items.describe(finding.other_item) + " both write it.";
      case Mistake::write_beside_atomic:
        return race + " writes it, and " + m_items.describe(finding.other_item) + " updates it atomically.";
      case Mistake::read_beside_write:
        return race + " reads it, and " + m_items.describe(finding.other_item) + " writes it.";
      case Mistake::store_before_final:
        return " wrote " + element + ", in " + item + ", while `final` was false.";
      case Mistake::never_written:
        return read + ", but nothing has written it.";
      case Mistake::stale_on_device:
      case Mistake::stale_on_host:
        return read + ", but the current value is in " + finding.other_view + ".";
    }
    return "";
  }

  const char* remedy(Mistake mistake) const {
    switch (mistake) {
      case Mistake::both_write:
        return m_items.are_threads() ? " Write it inside Kokkos::single, or atomically, or with a team_barrier between."
                                     : " Use Kokkos::atomic_add or a ScatterView, or give each index its own element.";
      case Mistake::write_beside_atomic:
        return " Make both updates atomic.";
      case Mistake::read_beside_write:
        return m_items.are_threads()
                   ? " Within a team, put a team_barrier between the two. Otherwise write to a second View."
                   : " Write to a second View, or split the kernel in two.";
      case Mistake::store_before_final:
        return " A scan may call its body twice: write results under `if (final)`.";
      case Mistake::never_written:
        return " Write it first. WithoutInitializing and scratch memory leave elements as they were.";
      case Mistake::stale_on_device:
        return " Copy that to the GPU first: by deep_copy, or for a DualView by modify_host and sync_device. For a "
               "copy that may differ, use create_mirror.";
      case Mistake::stale_on_host:
        return " Copy that to the host first: by deep_copy, or for a DualView by modify_device and sync_host. For a "
               "copy that may differ, use create_mirror.";
    }
    return "";
  }

  const WorkItems& m_items;
  std::vector<std::string> m_exempt;
  const void* m_kernel = nullptr;
  std::map<std::tuple<const void*, const char*, Mistake>, std::uint64_t> m_counts;
};

}  // namespace Kokkos::Impl
