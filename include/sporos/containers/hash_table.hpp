// The keys of an UnorderedMap: an open-addressing table in which threads insert and find at the same time.
//
// Keys never move, so a slot's number is the index that `find` and `insert` return. An inserter claims the first free
// slot in its key's probe sequence, fills it, and then marks it filled. Erasing happens in a phase of its own, so
// during inserts free slots only get fewer: all threads that insert the same key stop at the same slot, and no key is
// stored twice.
#pragma once

#include <sporos/concurrent/waiting.hpp>
#include <sporos/containers/hash_probe.hpp>
#include <sporos/copy/deep_copy.hpp>

namespace Kokkos {

inline constexpr unsigned UnorderedMapInvalidIndex = ~0U;

/// The outcome of an insert: exactly one of success, existing and failed.
class UnorderedMapInsertResult {
 public:
  UnorderedMapInsertResult() = default;
  KOKKOS_FUNCTION UnorderedMapInsertResult(std::uint32_t slot, bool is_new) : m_index(slot), m_is_new(is_new) {}

  /// This call put the key in.
  KOKKOS_FUNCTION bool success() const { return m_is_new; }
  /// The key was there already.
  KOKKOS_FUNCTION bool existing() const { return !m_is_new && !failed(); }
  /// There was no room, and the map is as it was.
  KOKKOS_FUNCTION bool failed() const { return m_index == UnorderedMapInvalidIndex; }
  /// Where the key is, unless the insert failed.
  KOKKOS_FUNCTION std::uint32_t index() const { return m_index; }

 private:
  std::uint32_t m_index = UnorderedMapInvalidIndex;
  bool m_is_new = false;
};

namespace Impl {

/// The words at the start of a table's metadata. Each is 0 or 1.
enum HashFlag : unsigned { insert_failed, table_is_crowded, table_is_erasable, hash_flag_count };

template <class Key, class DeviceType, class Hasher, class EqualTo>
struct HashTable {
  using Slot = HashSlot<Key>;

  /// Nearly every key lies within this many steps. For the others, their home bucket records its longest probe.
  /// That ends a search even in a table where every slot has been used.
  static constexpr unsigned usual_probe_length = 2 * HashProbe::bucket_size;

  /// An insert gives up after this many steps, which takes a table that is over 98% full or a useless hash.
  static constexpr unsigned bounded_insert_steps = 4096;

  template <class Options>
  void allocate(const Options& options, unsigned slot_count) {
    slots = View<Slot*, DeviceType>(options, slot_count);
    metadata = View<unsigned*, DeviceType>(options.labelled(options.label + " - notes"),
                                           hash_flag_count + slot_count / HashProbe::bucket_size);
  }

  KOKKOS_FUNCTION unsigned capacity() const { return static_cast<unsigned>(slots.size()); }

  /// Where nobody inserts, `IsReadOnly` lets a GPU keep slots in its nearest cache.
  template <bool IsReadOnly>
  KOKKOS_FUNCTION unsigned state_of(unsigned slot) const {
    return IsReadOnly ? slots(slot).state : load_acquire(&slots(slot).state);
  }

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <bool IsReadOnly>
  KOKKOS_FUNCTION unsigned find(const Key& key) const {
    if (capacity() == 0) return UnorderedMapInvalidIndex;
    const auto hash = static_cast<unsigned>(hasher(key));
    HashProbe probe(hash, capacity());
    for (unsigned limit = usual_probe_length; probe.steps() < limit;) {
      const unsigned state = state_of<IsReadOnly>(probe.slot());
      if (state == SlotState::filled(hash) && equal_to(slots(probe.slot()).key, key)) return probe.slot();
      if (state == SlotState::never_used) break;
      probe.advance();
      if (probe.steps() == usual_probe_length) limit = atomic_load(longest_probe_of(probe));
    }
    return UnorderedMapInvalidIndex;
  }

  /// If the key is new, calls `fill(index)` before anyone else can find it.
  ///
  /// A thread waits only for a slot that is claimed for its own hash, and whoever claims a slot fills it in the same
  /// round of this loop. Lanes in lock step leave the loop together, so none is suspended between claiming and filling.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Fill>
  KOKKOS_FUNCTION UnorderedMapInsertResult insert(const Key& key, const Fill& fill) const {
    if (capacity() == 0) return {};
    if (metadata(table_is_erasable) != 0) return record_failure(insert_failed);
    const auto hash = static_cast<unsigned>(hasher(key));
    HashProbe probe(hash, capacity());
    UnorderedMapInsertResult result;
    Backoff backoff;
    unsigned limit = usual_probe_length;
    bool may_lie_further = true;
    for (bool done = false; LockStep::any(!done);) {
      if (done) continue;
      Slot& slot = slots(probe.slot());
      const unsigned state = load_acquire(&slot.state);
      if (state == SlotState::erased && may_lie_further) {
        may_lie_further = false;
        result = {find<false>(key), false};
      } else if (SlotState::is_free(state)) {
        if (atomic_compare_exchange(&slot.state, state, SlotState::claimed(hash)) != state) continue;
        if (probe.steps() >= usual_probe_length) atomic_max(longest_probe_of(probe), probe.steps() + 1);
        // Bytes, because an assignment need not carry over all that a bytewise hash has seen.
        __builtin_memcpy(static_cast<void*>(&slot.key), &key, sizeof(Key));
        fill(probe.slot());
        store_release(&slot.state, SlotState::filled(hash));
        result = {probe.slot(), true};
      } else if (state == SlotState::claimed(hash)) {
        backoff.pause();
      } else if (state == SlotState::filled(hash) && equal_to(slot.key, key)) {
        result = {probe.slot(), false};
      } else {
        probe.advance();
        if (probe.steps() == usual_probe_length) limit = max_of(insert_limit(), atomic_load(longest_probe_of(probe)));
      }
      done = !result.failed() || probe.steps() == limit;
    }
    return result.failed() ? record_failure(table_is_crowded) : result;
  }

  KOKKOS_FUNCTION bool erase(const Key& key) const {
    if (capacity() == 0 || metadata(table_is_erasable) == 0) return false;
    const unsigned slot = find<false>(key);
    return slot != UnorderedMapInvalidIndex &&
           atomic_exchange(&slots(slot).state, SlotState::erased) != SlotState::erased;
  }

  // The host's view of the flags, once all kernels are done.
  bool flag(HashFlag which) const {
    unsigned value = 0;
    if (capacity() != 0) Kokkos::deep_copy(value, flag_view(which));
    return value != 0;
  }
  void set_flag(HashFlag which, bool on) const {
    const unsigned value = on ? 1 : 0;
    if (capacity() != 0) Kokkos::deep_copy(flag_view(which), View<const unsigned, HostSpace>(&value));
  }

  View<Slot*, DeviceType> slots;
  View<unsigned*, DeviceType> metadata;  // the flags, and then the longest probe from each bucket
  unsigned max_insert_steps = bounded_insert_steps;
  Hasher hasher;
  EqualTo equal_to;

 private:
  KOKKOS_FUNCTION unsigned* longest_probe_of(const HashProbe& probe) const {
    return &metadata(hash_flag_count + probe.home());
  }
  View<unsigned, DeviceType> flag_view(HashFlag which) const {
    return View<unsigned, DeviceType>(metadata.data() + which);
  }

  /// Once one long search has failed the program must grow the map anyway, so the rest fail fast.
  KOKKOS_FUNCTION unsigned insert_limit() const {
    return atomic_load(&metadata(table_is_crowded)) != 0 ? usual_probe_length : min_of(max_insert_steps, capacity());
  }

  KOKKOS_FUNCTION UnorderedMapInsertResult record_failure(HashFlag why) const {
    if (atomic_load(&metadata(why)) == 0) atomic_store(&metadata(why), 1U);
    if (atomic_load(&metadata(insert_failed)) == 0) atomic_store(&metadata(insert_failed), 1U);
    return {};
  }
};

}  // namespace Impl
}  // namespace Kokkos
