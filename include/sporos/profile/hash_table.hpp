// A hash table that grows with its entries, so that finding a label or an address takes the same time among millions.
// It is plain C, for the reason that rows.hpp gives.
#pragma once

#include <sporos/base/abort.hpp>
#include <sporos/base/traits.hpp>

#include <cstdio>
#include <cstdlib>

namespace Kokkos::Impl::Profiler {

/// Events also come from destructors, which may not throw, so this aborts if there is no memory.
SPOROS_UNOPTIMIZED inline void* allocate_zeroed(std::size_t bytes) {
  if (void* const memory = std::calloc(1, bytes)) return memory;
  std::fputs("Sporos: the profiler is out of memory. Run without it, or use fewer different labels.\n", stderr);
  flush_and_abort();
}

/// The base of whatever a HashTable holds.
struct HashEntry {
  HashEntry* next_in_bucket;
  std::uint64_t hash;
};

/// Owns its entries, which come from allocate_zeroed. All zeros is an empty table.
struct HashTable {
  HashEntry** buckets;
  int bucket_bits;
  std::size_t entries;

  /// The head of the list that holds the entries with this hash.
  SPOROS_UNOPTIMIZED HashEntry** bucket(std::uint64_t hash) {
    if (buckets == nullptr) grow();
    // Fibonacci hashing: the top bits of the product depend on all bits, so aligned addresses spread evenly.
    return buckets + (hash * 0x9e3779b97f4a7c15 >> (64 - bucket_bits));
  }

  /// The link to the first entry with this hash. It holds null if there is none.
  SPOROS_UNOPTIMIZED HashEntry** find(std::uint64_t hash) {
    HashEntry** link = bucket(hash);
    while (*link != nullptr && (*link)->hash != hash) link = &(*link)->next_in_bucket;
    return link;
  }

  SPOROS_UNOPTIMIZED void insert(HashEntry* entry) {
    HashEntry** const head = bucket(entry->hash);
    entry->next_in_bucket = *head;
    *head = entry;
    if (++entries > std::size_t(1) << bucket_bits) grow();
  }

  /// Frees the entry that `link`, in a bucket's list, points to.
  SPOROS_UNOPTIMIZED void erase(HashEntry** link) {
    HashEntry* const entry = *link;
    *link = entry->next_in_bucket;
    std::free(entry);
    --entries;
  }

  SPOROS_UNOPTIMIZED void clear() {
    for (HashEntry** head = buckets; entries > 0; ++head) {
      while (*head != nullptr) erase(head);
    }
    std::free(static_cast<void*>(buckets));
    *this = {};
  }

  SPOROS_UNOPTIMIZED void grow() {
    HashTable larger{nullptr, bucket_bits + 2, 0};
    larger.buckets = static_cast<HashEntry**>(allocate_zeroed(sizeof(HashEntry*) << larger.bucket_bits));
    for (HashEntry** head = buckets; larger.entries < entries; ++head) {
      while (HashEntry* const entry = *head) {
        *head = entry->next_in_bucket;
        larger.insert(entry);
      }
    }
    std::free(static_cast<void*>(buckets));
    *this = larger;
  }
};

}  // namespace Kokkos::Impl::Profiler
