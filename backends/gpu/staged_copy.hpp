// A large copy between a GPU and ordinary host memory. The driver passes it through pinned memory on one thread, at a
// fraction of the bus's speed. Here several threads do, so that some copy on the host while others use the bus.
#pragma once

#include <sporos/policy/box.hpp>
#include <sporos/runtime/usable_cpus.hpp>

#include <exception>
#include <vector>

#include "instance.hpp"

namespace Kokkos::Impl {

template <class Gpu>
class StagedCopy {
 public:
  /// Copies after the work queued on `instance`, and waits for that, as the driver does with such memory. False if the
  /// driver would do as well, and then nothing is copied.
  static bool try_copy(GpuInstance<Gpu>& instance, void* to, const void* from, std::size_t bytes) {
    const int threads = min_of(usable_cpus(), Tuning::staging_threads);
    const bool is_upload = Gpu::can_reach(to);
    if (threads == 1 || is_upload == Gpu::can_reach(from)) return false;
    if (instance.is_recording() || Gpu::is_per_thread(instance.stream)) return false;

    StagedCopy copy(instance, static_cast<char*>(to), static_cast<const char*>(from), bytes, is_upload, threads);
    if (copy.m_buffers == nullptr) return false;
    instance.use();
    instance.wait();  // an earlier copy may still be writing the host's side
    copy.run();
    return true;
  }

  StagedCopy(const StagedCopy&) = delete;
  StagedCopy& operator=(const StagedCopy&) = delete;

 private:
  static constexpr std::size_t buffer_bytes = Tuning::staging_threads * Tuning::staging_chunk_bytes;

  StagedCopy(GpuInstance<Gpu>& instance, char* to, const char* from, std::size_t bytes, bool is_upload, int parts)
      : m_instance(instance),
        m_to(to),
        m_from(from),
        m_bytes(static_cast<Index>(bytes)),
        m_is_upload(is_upload),
        m_parts(parts),
        m_buffers(
            static_cast<char*>(instance.shared.cache.allocate(instance.device, MemoryKind::pinned, buffer_bytes))) {}

  ~StagedCopy() {
    if (m_buffers == nullptr) return;
    m_instance.shared.cache.deallocate(m_instance.device, MemoryKind::pinned, m_buffers, buffer_bytes, false);
  }

  void run() {
    std::vector<std::thread> helpers;
    helpers.reserve(m_parts);
    // If the system starts no more threads, those that there are take all the parts.
    quietly([&] {
      for (int k = 1; k < m_parts; ++k) helpers.emplace_back([this] { take_parts(); });
    });
    take_parts();
    for (std::thread& helper : helpers) helper.join();
    if (m_failure != nullptr) std::rethrow_exception(m_failure);
  }

  void take_parts() noexcept {
    try {
      Gpu::select_device(m_instance.device.id);
      for (int part = m_taken++; part < m_parts; part = m_taken++) copy_part(part);
    } catch (...) {
      if (!m_has_failed.exchange(true)) m_failure = std::current_exception();
    }
  }

  /// A part is one run of the host's memory, so that two threads seldom fault in the same huge page.
  void copy_part(int part) const {
    const Box<1> range = even_share(divide_up(m_bytes, Tuning::staging_chunk_bytes), part, m_parts);
    char* const buffer = m_buffers + part * Tuning::staging_chunk_bytes;
    for (Index chunk = range.lower[0]; chunk < range.upper[0]; ++chunk) {
      const Index offset = chunk * Tuning::staging_chunk_bytes;
      const std::size_t bytes = min_of(m_bytes - offset, Tuning::staging_chunk_bytes);
      if (m_is_upload) std::memcpy(buffer, m_from + offset, bytes);
      Gpu::copy(m_instance.stream, m_is_upload ? m_to + offset : buffer, m_is_upload ? buffer : m_from + offset, bytes);
      Gpu::wait(m_instance.stream);
      if (!m_is_upload) std::memcpy(m_to + offset, buffer, bytes);
    }
  }

  GpuInstance<Gpu>& m_instance;
  char* const m_to;
  const char* const m_from;
  const Index m_bytes;
  const bool m_is_upload;
  const int m_parts;
  char* const m_buffers;  // pinned, one chunk for each part

  std::atomic<int> m_taken{0};
  std::atomic<bool> m_has_failed{false};
  std::exception_ptr m_failure;
};

}  // namespace Kokkos::Impl
