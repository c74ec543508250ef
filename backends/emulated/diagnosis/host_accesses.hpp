// Checks the elements that the host indexes: for values that were never written, and for stale ones in a mirror.
#pragma once

#include "../machine.hpp"
#include "findings.hpp"
#include "mirrors.hpp"

namespace Kokkos::Impl {

/// Any host thread may call it.
class HostAccesses {
 public:
  HostAccesses(Mirrors& mirrors, const Findings& findings) : m_mirrors(mirrors), m_findings(findings) {}

  /// Comes when work is queued or Views are made, after which any View needs a new look.
  void forget_settled() { ++m_changes; }

  void index(const Indexing& indexing) {
    if (AccessTrap::is_probe()) return;
    static thread_local Recent recent_views[recent_count];
    Recent& recent = recent_views[reinterpret_cast<std::uintptr_t>(indexing.view) / 8 % recent_count];
    if (recent.changes != m_changes) recent.is_at_poison = false;

    Finding finding{Mistake::never_written, IndexedElement(indexing)};
    const bool is_settled = recent.changes == m_changes && recent.settled.holds(indexing.element);
    if (!is_settled) EmulatedMachine::get().with_lock([&] { finding.other_view = check_mirror(indexing, recent); });

    // Filling a View indexes poison at every element, so only the start of each run of it is looked at.
    const bool was_poisoned = std::exchange(recent.is_at_poison, is_poisoned(indexing.element, indexing.bytes));
    if (finding.other_view != nullptr) {
      finding.mistake = Mistake::stale_on_host;
    } else if (!recent.is_at_poison || was_poisoned || !is_sampled_run(indexing.view)) {
      return;
    }
    if (m_findings.is_exempt(finding)) return;
    const auto access = AccessTrap::next_access(AccessTrap::all_of(indexing.element, indexing.bytes));
    if (access == AccessTrap::Access::load) m_findings.report(finding);
    if (access == AccessTrap::Access::store) EmulatedMachine::get().with_lock([&] { overwrite(indexing.element); });
  }

  /// The host is about to write there. Its caller holds the machine's lock.
  void overwrite(const void* data) {
    HostSide* const host = m_mirrors.host_side_at(data);
    if (host == nullptr || !EmulatedMachine::get().run_ahead()) return;
    host->keep_baseline();
    host->is_as_copied = false;
  }

 private:
  static constexpr std::size_t recent_count = 61;

  /// What a thread knows of a View that it has indexed lately: a range in which nothing can be stale.
  struct Recent {
    AddressMap::Block settled;
    std::uint64_t changes = 0;
    bool is_at_poison = false;
  };

  bool is_sampled_run(const char* view) {
    std::uint64_t count = 0;
    EmulatedMachine::get().with_lock([&] { count = ++m_runs_of_poison[view]; });
    return is_sampled(count, 8);
  }

  /// The name of the View that holds a newer value, or null. Queued kernels run first, as they would without a GPU.
  const char* check_mirror(const Indexing& indexing, Recent& recent) {
    const auto settle = [&](const AddressMap::Block& block) {
      recent = {block, m_changes, recent.is_at_poison};
      return nullptr;
    };
    HostSide* const host = m_mirrors.host_side_at(indexing.element);
    if (host == nullptr) return settle(m_mirrors.gap_around(indexing.element));
    if (!EmulatedMachine::get().run_ahead()) return nullptr;
    host->keep_baseline();
    host->compare(EmulatedMachine::get().memory());
    if (!host->is_as_copied || host->device_bytes.empty()) return settle(host->block);

    const auto offset = static_cast<std::size_t>(indexing.element - host->block.begin);
    const char* const on_device = host->device_bytes.data() + offset;
    if (offset + indexing.bytes > host->block.bytes || is_poisoned(on_device, indexing.bytes)) return nullptr;
    if (std::memcmp(on_device, indexing.element, indexing.bytes) == 0 || !is_sampled(++host->suspicions, 2))
      return nullptr;
    host->is_as_copied = host->hash() == host->hash_as_copied;
    return host->is_as_copied ? host->device->block.name : nullptr;
  }

  Mirrors& m_mirrors;
  const Findings& m_findings;
  std::atomic<std::uint64_t> m_changes{1};
  std::map<const char*, std::uint64_t> m_runs_of_poison;
};

}  // namespace Kokkos::Impl
