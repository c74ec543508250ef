// The labels of the kernels that no wait has yet seen finish. A GPU does not say which kernel faulted, but it is one
// of these.
#pragma once

#include <sporos/base/error.hpp>

#include <atomic>
#include <cstring>
#include <mutex>

namespace Kokkos::Impl {

/// Holds each label once for each instance, oldest first.
class LaunchLog {
 public:
  static constexpr std::uint32_t any_instance = 0;

  void add(int device, std::uint32_t instance, Label label) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    int at = 0;
    while (at < m_count && !m_entries[at].is(instance, label.c_str())) ++at;
    if (at == capacity) at = 0;
    if (at == m_count) ++m_count;
    std::memmove(m_entries + at, m_entries + at + 1, (m_count - at - 1) * sizeof(Entry));
    Entry& entry = m_entries[m_count - 1];
    entry = {m_launches.load(std::memory_order_relaxed) + 1, device, instance, {}};
    std::memcpy(entry.label, label.c_str(), strnlen(label.c_str(), max_length));
    m_launches.store(entry.number, std::memory_order_release);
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
    for (int at = 0; at < m_count; ++at) {
      const char* const label = m_entries[at].label;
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
