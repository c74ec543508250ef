// The labels of the kernels that no wait has yet seen finish. A GPU does not say which kernel faulted, but it is one
// of these.
#pragma once

#include <sporos/base/error.hpp>

#include <atomic>
#include <cstring>
#include <mutex>

namespace Kokkos::Impl {

/// Holds each label once for each instance.
class LaunchLog {
 public:
  static constexpr std::uint32_t any_instance = 0;

  void add(int device, std::uint32_t instance, Label label) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    Entry* entry = m_entries;
    while (entry != end() && !entry->is(instance, label.c_str())) ++entry;
    if (entry == end()) {
      entry = m_count < capacity ? m_entries + m_count++ : oldest_after(0);
      *entry = {0, device, instance, {}};
      std::memcpy(entry->label, label.c_str(), strnlen(label.c_str(), max_length));
    }
    entry->number = m_launches.load(std::memory_order_relaxed) + 1;
    m_launches.store(entry->number, std::memory_order_release);
  }

  /// To be read before a wait, and handed to `forget` after it.
  std::uint64_t launches() const { return m_launches.load(std::memory_order_acquire); }

  void forget(std::uint64_t launches, int device, std::uint32_t instance) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    int kept = 0;
    for (int at = 0; at < m_count; ++at) {
      const Entry& entry = m_entries[at];
      const bool was_awaited = entry.device == device && (instance == any_instance || entry.instance == instance);
      if (!was_awaited || entry.number > launches) m_entries[kept++] = entry;
    }
    m_count = kept;
  }

  /// A sentence on where an error may have come from.
  SPOROS_UNOPTIMIZED std::string suspects() {
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_count == 0) return "Work runs asynchronously, so the cause may be an earlier call.";
    std::string text = m_count == 1 ? "The only unfinished kernel was " : "The unfinished kernels were ";
    const Entry* entry = nullptr;
    for (int at = 0; at < m_count; ++at) {
      entry = oldest_after(at > 0 ? entry->number : 0);
      const char* const label = entry->label;
      text += message(
          {at > 0 ? ", " : "", *label != '\0' ? MessagePart(Label(label)) : MessagePart("one without a label")});
    }
    if (m_count == capacity) text += ", and perhaps earlier ones";
    return text += m_count == 1 ? "." : ". A fence after each finds which is at fault.";
  }

 private:
  static constexpr int capacity = 16;
  static constexpr std::size_t max_length = 111;

  struct Entry {
    std::uint64_t number;
    int device;
    std::uint32_t instance;
    char label[max_length + 1];

    bool is(std::uint32_t other_instance, const char* other_label) const {
      return instance == other_instance && std::strncmp(label, other_label, max_length) == 0;
    }
  };

  Entry* end() { return m_entries + m_count; }

  Entry* oldest_after(std::uint64_t number) {
    Entry* oldest = nullptr;
    for (Entry* entry = m_entries; entry != end(); ++entry) {
      if (entry->number > number && (oldest == nullptr || entry->number < oldest->number)) oldest = entry;
    }
    return oldest;
  }

  std::mutex m_mutex;
  std::atomic<std::uint64_t> m_launches{0};
  Entry m_entries[capacity] = {};
  int m_count = 0;
};

/// One for the process, because a fault ends the work of all streams.
SPOROS_PER_PROCESS LaunchLog launch_log;

[[noreturn]] SPOROS_UNOPTIMIZED inline void fail_vendor_call(const char* call, Label kernel, const char* error,
                                                             const char* meaning) {
  const std::string culprit = *kernel.c_str() != '\0' ? message({" for kernel ", kernel}) : "";
  fail({call, " failed", culprit, " with ", error, ": ", meaning, ". ", launch_log.suspects()});
}

}  // namespace Kokkos::Impl
