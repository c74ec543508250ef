// Checks the elements that a kernel indexes: for races, for values that were never written, and for stale ones.
//
// One work item runs at a time. So if an element has changed between its indexing and the item's next pause, that item
// has written it. If it has not changed, the item may have read it, stored the same value, or only taken its address:
// what would be a mistake for a read is then a Suspicion.
#pragma once

#include "../machine.hpp"
#include "findings.hpp"
#include "open_accesses.hpp"

namespace Kokkos::Impl {

/// Its owner serialises the calls.
class KernelAccesses {
 public:
  KernelAccesses(const WorkItems& items, Mirrors& mirrors, Findings& findings)
      : m_items(items), m_mirrors(mirrors), m_findings(findings) {}

  void index(const Indexing& indexing) {
    if (m_open.is_full()) close(m_open.take_oldest_unpinned());
    Shadow::Chunk& chunk = chunk_of(indexing.element, cell_bytes_for(indexing));
    if (chunk.marks.empty()) return;
    if (chunk.mirrored != nullptr) check_mirrors(chunk, indexing);

    m_open.add().assign(indexing, chunk);
  }

  /// Comes just before the operation. The indexing that gave its address was no read.
  void use_atomically(const char* target, std::size_t bytes, bool may_synchronize) {
    for (std::size_t k = m_open.size(); k-- > 0;) {
      OpenAccess& open = m_open[k];
      if (open.bytes == 0 || target < open.element || target >= open.element + open.bytes) continue;
      if (open.has_changed()) close(open);
      open.bytes = 0;
      if (may_synchronize) continue;
      if (is_poisoned(target, bytes)) m_findings.report({Mistake::never_written, open.indexed, m_items.current()});
      mark(open, target, min_of(bytes, sizeof open.before), Shadow::Use::atomic);
    }
  }

  /// For whenever the running item ends or pauses.
  void close_all() {
    const std::size_t count = only_moves_poison() ? 0 : m_open.size();
    for (std::size_t k = 0; k < count; ++k) close(m_open[k]);
    m_open.clear();
  }

  /// Integers that a kernel only ever sets to one value are flags, which any index may test before it raises them.
  void drop_suspicions_of_flags() {
    std::vector<Suspicion>& all = m_findings.suspicions;
    for (const Stores& stores : std::exchange(m_integer_stores, {})) {
      const auto tests_flag = [&](const Suspicion& each) {
        return each.finding.mistake == Mistake::read_beside_write && each.finding.element.view == stores.view;
      };
      if (stores.are_one_value) all.erase(std::remove_if(all.begin(), all.end(), tests_flag), all.end());
    }
  }

  void end_launch() {
    m_shadow.clear();
    if (m_increments_of_poison > m_stores_over_poison) m_findings.report(m_increment_of_poison);
    m_increments_of_poison = m_stores_over_poison = 0;
    for (DeviceSide* const device : std::exchange(m_suspected_stale, {})) device->note_write();
  }

 private:
  using Use = Shadow::Use;

  /// What the running kernel has stored in a View of integers.
  struct Stores {
    const char* view;
    std::uint64_t first;
    bool are_one_value;
  };

  /// Different items may write different members of a struct, so those get smaller cells.
  static std::size_t cell_bytes_for(const Indexing& indexing) {
    return min_of(indexing.alignment, indexing.type == Indexing::Type::compound ? 4 : 8);
  }

  /// What the GPU reaches, and is no allocation of the program's, is scratch. The rest is on a thread's stack.
  Shadow::Chunk& chunk_of(const char* address, std::size_t cell_bytes) {
    return m_shadow.chunk_at(reinterpret_cast<std::uintptr_t>(address), [&](Shadow::Chunk& chunk) {
      EmulatedMachine& machine = EmulatedMachine::get();
      const char* const shared = machine.shared_memory();
      const bool is_in_block = shared <= address && address < shared + EmulatedMachine::shared_bytes;
      if (!is_in_block && !machine.memory().can_reach(address)) return;
      chunk.is_scratch = is_in_block || AllocationLog::get().allocations.find(address).begin == nullptr;
      chunk.mirrored = m_mirrors.device_side_at(address);
      chunk.cell_bytes = cell_bytes;
      chunk.marks.resize(Shadow::chunk_bytes / cell_bytes);
    });
  }

  /// Only the first item to index an element can be wrong, since that one may have stored the value that was there.
  void check_mirrors(Shadow::Chunk& chunk, const Indexing& indexing) {
    DeviceSide& device = *chunk.mirrored;
    device.is_indexed = true;
    if (chunk.mark_of(reinterpret_cast<std::uintptr_t>(indexing.element)).use != Use::none) return;
    for (const HostSide* const host : device.mirrors) {
      if (host->has_baseline())
        check_stale(device, {host->block.name, host->block.begin, host->baseline.data()}, indexing);
    }
    const LostWrites& lost = device.lost;
    if (lost.view != nullptr) check_stale(device, {lost.view, lost.now.data(), lost.before.data()}, indexing);
  }

  /// If this proves to be no read, the host's value counts as replaced when the kernel ends.
  void check_stale(DeviceSide& device, const HostWrites& host, const Indexing& indexing) {
    const auto offset = static_cast<std::size_t>(indexing.element - device.block.begin);
    const char* const on_host = host.now + offset;
    if (offset + indexing.bytes > device.block.bytes ||
        std::memcmp(on_host, host.before + offset, indexing.bytes) == 0 ||
        std::memcmp(on_host, indexing.element, indexing.bytes) == 0) {
      return;
    }
    if (m_suspected_stale.empty() || m_suspected_stale.back() != &device) m_suspected_stale.push_back(&device);
    const std::uint64_t stale = differing_bytes(indexing.element, on_host, indexing.bytes, indexing.type);
    const WorkItems::Id item = m_items.current();
    m_findings.suspect({Mistake::stale_on_device, IndexedElement(indexing), item, 0, host.view},
                       {indexing.element, with_starts_of_reals(stale, on_host, indexing.alignment)}, item);
  }

  /// A halo may be filled from cells that are not yet written. The poison goes along, and a later use of it is found.
  bool only_moves_poison() {
    if (m_open.size() < 2 || m_items.has_running_value()) return false;
    const OpenAccess& first = m_open[0];
    bool has_second_element = false;
    for (std::size_t k = 0; k < m_open.size(); ++k) {
      const OpenAccess& open = m_open[k];
      if (open.indexed.view != first.indexed.view || !is_poisoned(open.before, open.bytes) || open.has_changed())
        return false;
      has_second_element |= open.element != first.element;
    }
    return has_second_element;
  }

  void close(const OpenAccess& open) {
    if (open.bytes == 0) return;
    const bool has_changed = open.has_changed();
    if (has_changed && open.chunk->mirrored != nullptr) open.chunk->mirrored->note_write();
    if (has_changed && open.type == Indexing::Type::integer && !m_items.are_threads()) note_store(open);
    mark(open, open.element, open.bytes, has_changed ? Use::written : Use::indexed);
    if (!is_poisoned(open.before, open.bytes)) return;

    const Finding finding{Mistake::never_written, open.indexed, m_items.current()};
    if (!has_changed) return m_findings.suspect(finding, AccessTrap::all_of(open.element, open.bytes), finding.item);
    if (open.type != Indexing::Type::integer) return;
    if (!is_near_poison(open)) {
      ++m_stores_over_poison;
    } else if (m_increments_of_poison++ == 0) {
      m_increment_of_poison = finding;
    }
  }

  void note_store(const OpenAccess& open) {
    std::uint64_t value = 0;
    std::memcpy(&value, open.element, min_of(open.bytes, sizeof value));
    for (Stores& stores : m_integer_stores) {
      if (stores.view != open.indexed.view) continue;
      if (stores.first != value) stores.are_one_value = false;
      return;
    }
    m_integer_stores.push_back({open.indexed.view, value, true});
  }

  /// `count(i) += 1` changes a poisoned integer, where a poisoned real number stays as it is. Now and then a random
  /// number comes this near too, so such elements count only if they are most of those that a kernel changes.
  static bool is_near_poison(const OpenAccess& open) {
    const auto low = word_at<std::uint32_t>(open.element);
    const bool rest_is_same = std::memcmp(open.element + sizeof low, open.before + sizeof low, open.bytes - 4) == 0;
    return rest_is_same && low - poison_word + 0x10000 < 0x20000;
  }

  /// Checks and marks each cell of the `bytes` at `first`, which are part of `open`.
  void mark(const OpenAccess& open, const char* first, std::size_t bytes, Use use) {
    if (m_items.has_synchronized() || !m_items.has_begun()) return;
    const std::uint64_t used = use == Use::written ? differing_bytes(first, open.before, bytes, open.type)
                                                   : AccessTrap::all_of(first, bytes).bytes;
    for (std::size_t at = 0; at < bytes;) {
      const auto address = reinterpret_cast<std::uintptr_t>(first + at);
      const bool is_in_chunk = address / Shadow::chunk_bytes == open.chunk->number;
      Shadow::Chunk& chunk = is_in_chunk ? *open.chunk : chunk_of(first + at, open.chunk->cell_bytes);
      if (chunk.marks.empty()) return;
      const std::size_t offset = address & (chunk.cell_bytes - 1);
      const std::uint64_t in_cell = (used >> at << offset) & ((1U << chunk.cell_bytes) - 1);
      Shadow::Mark& last = chunk.mark_of(address);
      if (chunk.is_scratch && m_items.is_of_another_team(last.item)) last.use = Use::none;
      if (in_cell != 0) update(last, {m_items.current(), in_cell, use}, open, first + at - offset);
      at += chunk.cell_bytes - offset;
    }
  }

  /// A read leaves the mark of a write in place, for other teams to find. No other team sees scratch.
  void update(Shadow::Mark& last, Shadow::Mark now, const OpenAccess& open, const char* cell) {
    const bool overlaps = last.use != Use::none && (last.bytes & now.bytes) != 0;
    const bool is_in_order = last.use == Use::none || m_items.precedes(last.item);
    if (overlaps && !is_in_order) check_race(last, now, open, cell);
    if (overlaps && m_items.is_first_pass_of_current(last.item)) {
      if (now.use == Use::written) check_scan(last, open, cell);
      last.item = now.item;  // an index may use the element again, as its workspace
    }
    const bool is_own_write = last.use == Use::written && last.item == now.item;
    const bool keeps_write = is_own_write || (last.use == Use::written && !open.chunk->is_scratch);
    if (now.use == Use::written && is_own_write) now.bytes |= last.bytes;
    const bool read_replaces = now.use == Use::indexed && is_in_order && !keeps_write;
    const bool atomic_replaces = now.use == Use::atomic && !is_own_write;
    if (now.use == Use::written || read_replaces || atomic_replaces) last = now;
  }

  /// A plain read beside atomics is let pass, as in `if (x < least()) atomic_min(&least(), x)`.
  void check_race(Shadow::Mark earlier, Shadow::Mark now, const OpenAccess& open, const char* cell) {
    if (earlier.use != Use::written && now.use != Use::written) return;
    const Shadow::Mark writer = now.use == Use::written ? now : earlier;
    const Shadow::Mark other = now.use == Use::written ? earlier : now;
    if (other.use == Use::written)
      return m_findings.report({Mistake::both_write, open.indexed, other.item, writer.item});
    if (other.use == Use::atomic) {
      return m_findings.report({Mistake::write_beside_atomic, open.indexed, writer.item, other.item});
    }
    m_findings.suspect({Mistake::read_beside_write, open.indexed, other.item, writer.item},
                       open.loads_of(cell, writer.bytes),
                       now.use == Use::written ? other.item : m_items.current_since(writer.item));
  }

  /// The final call has changed an element that the first call indexed too. That may only read it.
  void check_scan(Shadow::Mark first_pass, const OpenAccess& open, const char* cell) {
    const Finding finding{Mistake::store_before_final, open.indexed, first_pass.item};
    if (first_pass.use == Use::written) return m_findings.report(finding);
    m_findings.suspect(finding, {cell, first_pass.bytes, AccessTrap::Access::store}, first_pass.item);
  }

  const WorkItems& m_items;
  Mirrors& m_mirrors;
  Findings& m_findings;
  Shadow m_shadow;

  OpenAccesses m_open;
  std::vector<Stores> m_integer_stores;

  std::vector<DeviceSide*> m_suspected_stale;
  std::uint64_t m_stores_over_poison = 0;
  std::uint64_t m_increments_of_poison = 0;
  Finding m_increment_of_poison{};
};

}  // namespace Kokkos::Impl
