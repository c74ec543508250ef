// Brings the result of a reduction or a scan back to the host.
#pragma once

#include <sporos/reduce/result.hpp>

#include "instance.hpp"

namespace Kokkos::Impl {

/// Where a kernel writes its result, and the flag that it then raises. Either may be null.
template <class T>
struct Delivery {
  T* place = nullptr;
  unsigned* flag = nullptr;

  /// Every write that the kernel has made, or has seen, reaches the host before the flag does.
  template <class Thread>
  KOKKOS_FUNCTION void announce(Thread me) const {
    if (flag == nullptr) return;
    me.fence_system();
    *static_cast<volatile unsigned*>(flag) = 1;
  }
};

/// Pinned memory for one result. The kernel writes straight into it, which spares a copy.
template <class Gpu>
class Mailbox {
 public:
  /// Holds nothing if the kernel can write to the destination itself.
  template <class T>
  Mailbox(Label label, GpuInstance<Gpu>& instance, const Destination<T>& destination, int length)
      : m_instance(instance), m_place(destination.place), m_bytes(sizeof(T) * length), m_waits(destination.is_awaited) {
    if (destination.place != nullptr && !destination.gpu_can_access) open(label);
  }
  /// If an error has cut the wait short, a kernel may yet write here, so only the cache may hand the memory on.
  ~Mailbox() { m_instance.free_mailbox(m_header); }
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  template <class T>
  Delivery<T> delivery() const {
    if (m_header == nullptr) return {static_cast<T*>(m_place)};
    return {reinterpret_cast<T*>(m_header + 1), polls() ? &m_header->is_full : nullptr};
  }

  /// For a kernel that announces its delivery. Watching the flag is quicker than waiting for the stream. A faulted
  /// kernel never raises it, so the stream is asked now and then.
  SPOROS_NOINLINE void collect_when_announced() {
    if (m_header == nullptr || !polls()) return collect_when_idle();
    m_instance.wait_by([&] {
      for (unsigned looks = 1; __atomic_load_n(&m_header->is_full, __ATOMIC_ACQUIRE) == 0; ++looks) {
        if (looks % Tuning::polls_per_query == 0 && Gpu::is_idle(m_instance.stream)) break;
      }
    });
    m_instance.device.flush_output();
    collect();
  }

  SPOROS_NOINLINE void collect_when_idle() {
    if (m_header != nullptr) {
      m_instance.wait();
      collect();
    } else if (m_waits && !m_instance.is_recording()) {
      m_instance.wait();
    }
  }

 private:
  bool polls() const { return m_instance.device.properties.host_may_overlap; }

  SPOROS_NOINLINE void open(Label label) {
    if (m_instance.is_recording()) {
      fail({"Kernel ", label, " goes into a graph, so nothing can wait for its result. Give it a View that ", Gpu::name,
            " can reach, in place of a variable or a View in HostSpace."});
    }
    const std::size_t bytes = sizeof(MailboxHeader) + max_of(m_bytes, 1024);
    MailboxHeader* header = m_instance.spare_mailbox.exchange(nullptr);
    if (header == nullptr || header->bytes < bytes) {
      m_instance.free_mailbox(header);
      header =
          static_cast<MailboxHeader*>(m_instance.shared.cache.allocate(m_instance.device, MemoryKind::pinned, bytes));
      if (header == nullptr) fail_out_of_memory("pinned host memory", label, bytes);
      header->bytes = bytes;
    }
    header->is_full = 0;
    m_header = header;
  }

  void collect() {
    std::memcpy(m_place, m_header + 1, m_bytes);
    m_header = m_instance.spare_mailbox.exchange(m_header);
  }

  GpuInstance<Gpu>& m_instance;
  void* m_place;
  std::size_t m_bytes;
  bool m_waits;
  MailboxHeader* m_header = nullptr;
};

}  // namespace Kokkos::Impl
