// Checks the elements that a kernel indexes: for races, for values that were never written, and for stale ones.
//
// One work item runs at a time. So if an element has changed between its indexing and the item's next pause, that item
// has written it. If it has not changed, the item may have read it, stored the same value, or only taken its address:
// what would be a mistake for a read is then a Suspicion.
#pragma once

#include "../machine.hpp"
#include "findings.hpp"
#include "shadow.hpp"

namespace Kokkos::Impl {

/// Its owner serialises the calls.
class KernelAccesses {
 public:
  KernelAccesses(const WorkItems& items, Mirrors& mirrors, Findings& findings)
      : m_items(items), m_mirrors(mirrors), m_findings(findings) {}

  void index(const Indexing& indexing) {
    if (m_count == most_open) close_oldest();
    Shadow::Chunk& chunk = chunk_of(indexing.element, cell_bytes_for(indexing));
    if (chunk.marks.empty()) return;
    if (chunk.mirrored != nullptr) check_mirrors(*chunk.mirrored, indexing);

    OpenAccess& open = m_open[(m_oldest + m_count++) % most_open];
    open.indexed.assign(indexing);
    open.element = indexing.element;
    open.bytes = min_of(indexing.bytes, sizeof open.before);
    open.type = indexing.type;
    open.chunk = &chunk;
    open.remember();
  }

  /// Comes just before the operation. The indexing that gave its address was no read.
  void use_atomically(const char* target, std::size_t bytes, bool may_synchronize) {
    for (std::size_t k = m_count; k-- > 0;) {
      OpenAccess& open = m_open[(m_oldest + k) % most_open];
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
    if (only_moves_poison()) m_count = 0;
    while (m_count > 0) close_oldest();
  }

  void end_launch() {
    m_shadow.clear();
    if (m_increments_of_poison > m_stores_over_poison) m_findings.report(m_increment_of_poison);
    m_increments_of_poison = m_stores_over_poison = 0;
    for (DeviceSide* const device : std::exchange(m_suspected_stale, {})) device->is_written();
  }

 private:
  using Use = Shadow::Use;
  static constexpr std::size_t most_open = 32;

  /// An element that the running item has a reference to. Only the start of a large one is looked at.
  struct OpenAccess {
    IndexedElement indexed;
    const char* element;
    std::size_t bytes;  // 0 once an atomic operation has taken it over
    Indexing::Type type;
    Shadow::Chunk* chunk;
    char before[64];

    // A call of the C library would take longer than all the rest, so the usual sizes need none.
    void remember() {
      if (bytes == 8) return void(__builtin_memcpy(before, element, 8));
      if (bytes == 4) return void(__builtin_memcpy(before, element, 4));
      std::memcpy(before, element, bytes);
    }
    bool has_changed() const {
      if (bytes == 8) return word_at<std::uint64_t>(before) != word_at<std::uint64_t>(element);
      if (bytes == 4) return word_at<std::uint32_t>(before) != word_at<std::uint32_t>(element);
      return std::memcmp(before, element, bytes) != 0;
    }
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

  /// If this proves to be no read, it may be a store of the value that was there. So the host's is then out of date.
  void check_mirrors(DeviceSide& device, const Indexing& indexing) {
    device.is_indexed = true;
    const auto offset = static_cast<std::size_t>(indexing.element - device.block.begin);
    for (const HostSide* const host : device.mirrors) {
      if (!host->has_baseline() || offset + indexing.bytes > host->block.bytes) continue;
      const char* const on_host = host->block.begin + offset;
      if (std::memcmp(on_host, host->baseline.data() + offset, indexing.bytes) == 0) continue;
      if (std::memcmp(on_host, indexing.element, indexing.bytes) == 0) continue;
      if (m_suspected_stale.empty() || m_suspected_stale.back() != &device) m_suspected_stale.push_back(&device);
      const WorkItems::Id item = m_items.current();
      m_findings.suspect({Mistake::stale_on_device, IndexedElement(indexing), item, 0, host->block.name},
                         differing(indexing.element, on_host, indexing.bytes, indexing.type), item);
    }
  }

  /// The bytes at which a load of what differs from `other` would start. One member of a struct tells nothing of
  /// another.
  static AccessTrap::Target differing(const char* element, const char* other, std::size_t bytes, Indexing::Type type) {
    if (type != Indexing::Type::compound) return AccessTrap::all_of(element, bytes);
    AccessTrap::Target target{element};
    for (std::size_t k = 0; k < min_of(bytes, 64); ++k) target.bytes |= std::uint64_t(element[k] != other[k]) << k;
    return target;
  }

  /// A halo may be filled from cells that are not yet written. The poison goes along, and a later use of it is found.
  bool only_moves_poison() const {
    if (m_count < 2 || m_items.has_running_value()) return false;
    const OpenAccess& first = m_open[m_oldest % most_open];
    bool has_second_element = false;
    for (std::size_t k = 0; k < m_count; ++k) {
      const OpenAccess& open = m_open[(m_oldest + k) % most_open];
      if (open.indexed.view != first.indexed.view || !is_poisoned(open.before, open.bytes) || open.has_changed())
        return false;
      has_second_element |= open.element != first.element;
    }
    return has_second_element;
  }

  void close_oldest() {
    --m_count;
    close(m_open[m_oldest++ % most_open]);
  }

  void close(const OpenAccess& open) {
    if (open.bytes == 0) return;
    const bool has_changed = open.has_changed();
    if (has_changed && open.chunk->mirrored != nullptr) open.chunk->mirrored->is_written();
    mark(open, open.element, open.bytes, has_changed ? Use::written : Use::indexed);
    if (!is_poisoned(open.before, open.bytes)) return;

    const Finding finding{Mistake::never_written, open.indexed, m_items.current()};
    if (!has_changed) return m_findings.suspect(finding, AccessTrap::all_of(open.element, open.bytes), finding.item);
    if (open.type != Indexing::Type::integer) return;
    if (!is_near_poison(open)) return static_cast<void>(++m_stores_over_poison);
    if (m_increments_of_poison++ == 0) m_increment_of_poison = finding;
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
    const std::uint64_t used = use == Use::written ? differing(first, open.before, bytes, open.type).bytes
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
    if (overlaps && now.use == Use::written && m_items.is_first_pass_of_current(last.item))
      check_scan(last, open, cell);
    const bool is_own_write = last.use == Use::written && last.item == now.item;
    if (now.use == Use::written && is_own_write) now.bytes |= last.bytes;
    const bool keeps_write = is_own_write || (last.use == Use::written && !open.chunk->is_scratch);
    if (now.use != Use::indexed || (is_in_order && !keeps_write)) last = now;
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
    m_findings.suspect({Mistake::read_beside_write, open.indexed, other.item, writer.item}, {cell, writer.bytes},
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

  OpenAccess m_open[most_open];  // a ring
  std::size_t m_oldest = 0;
  std::size_t m_count = 0;

  std::vector<DeviceSide*> m_suspected_stale;
  std::uint64_t m_stores_over_poison = 0;
  std::uint64_t m_increments_of_poison = 0;
  Finding m_increment_of_poison{};
};

}  // namespace Kokkos::Impl
