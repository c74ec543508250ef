// Remembers which bytes GPU work has used, of those that the host can reach too, until somebody waits for that work.
//
// The host may read what the GPU only reads, and do as it likes with the rest of a View. So a copy notes its exact
// ranges, and a kernel is watched as it runs: which elements it indexes, and which bytes it changes.
#pragma once

#include <sporos/checks/access.hpp>

#include <algorithm>
#include <list>
#include <vector>

namespace Kokkos::Impl {

/// Its owner serialises the calls.
class Unawaited {
 public:
  using Stream = const void*;

  bool is_empty() const { return m_uses.empty(); }

  void add_target(Stream stream, const void* to, std::size_t bytes) {
    add_copy(stream, to, bytes, Use::target);
    access_watch.has_copies = true;
  }
  void add_source(Stream stream, const void* from, std::size_t bytes) { add_copy(stream, from, bytes, Use::source); }

  /// Until end_kernel, what happens to the blocks given to `watch` is this kernel's doing.
  void begin_kernel(Stream stream, const char* label) {
    const std::string name = describe_kernel(label);
    if (m_kernels.size() < most_kernels && std::count(m_kernels.begin(), m_kernels.end(), name) == 0) {
      m_kernels.push_back(name);
    }
    m_kernel = static_cast<Mark>(std::find(m_kernels.begin(), m_kernels.end(), name) - m_kernels.begin());
    m_stream = stream;
  }

  void watch(const AddressMap::Block& block) {
    if (block.begin == nullptr || watched_at(block.begin) != nullptr) return;
    Use& use = find_or_add(m_stream, block.begin, block.bytes, Use::kernels);
    use.marks.resize(use.bytes);
    use.watching_thread = &this_thread;
    use.remember();
    m_watched.push_back(&use);
  }

  /// Notes that the kernel has indexed an element. False if that is in no watched block.
  bool touch(const char* element, std::size_t bytes) {
    Use* const use = watched_at(element);
    if (use == nullptr) return false;
    for (std::size_t at = element - use->begin; bytes-- > 0 && at < use->bytes; ++at) {
      use->marks[at] = ((use->marks[at] & changed) != 0 ? use->marks[at] : m_kernel) | indexed;
    }
    return true;
  }

  void end_kernel() {
    for (Use* const use : std::exchange(m_watched, {})) {
      for (std::size_t at = 0; at < use->bytes; ++at) {
        if (use->begin[at] != use->seen[at]) use->marks[at] = m_kernel | changed | (use->marks[at] & indexed);
      }
    }
  }

  /// Stops if work that nobody has waited for writes to this element.
  void check_host_access(const char* name, const char* element, std::size_t bytes) const {
    for (const Use& use : m_uses) {
      if (use.role == Use::source || element + bytes <= use.begin || element >= use.begin + use.bytes) continue;
      if (use.role == Use::target) fail_early(name, "A deep_copy or an initialisation on an instance");
      for (std::size_t at = element - use.begin; at < use.bytes && use.begin + at < element + bytes; ++at) {
        // A byte that no kernel indexed may also have been changed by another host thread, while this one watched.
        const bool is_certain = (use.marks[at] & indexed) != 0 || use.watching_thread == &this_thread;
        if ((use.marks[at] & changed) != 0 && is_certain) fail_early(name, kernel_of(use.marks[at]));
      }
    }
  }

  /// For before the GPU works: any change since it last did is the host's.
  void check_unchanged() const {
    for (const Use& use : m_uses) {
      if (use.seen.empty() || std::memcmp(use.begin, use.seen.data(), use.bytes) == 0) continue;
      for (std::size_t at = 0; at < use.bytes; ++at) {
        if (use.begin[at] == use.seen[at]) continue;
        if (use.role == Use::source) fail_changed(use.begin + at, "A deep_copy on an instance");
        if ((use.marks[at] & indexed) != 0) fail_changed(use.begin + at, kernel_of(use.marks[at]));
      }
    }
  }

  /// For after the GPU has worked.
  void remember() {
    for (Use& use : m_uses) use.remember();
  }

  void forget(Stream stream) {
    m_uses.remove_if([&](const Use& use) { return use.stream == stream; });
    access_watch.has_copies =
        std::any_of(m_uses.begin(), m_uses.end(), [](const Use& use) { return use.role == Use::target; });
    if (m_uses.empty()) m_kernels.clear();
  }

 private:
  /// For each byte: two flags, and the number of the kernel that changed it or else last indexed it.
  using Mark = std::uint16_t;
  static constexpr Mark changed = 1 << 15;
  static constexpr Mark indexed = 1 << 14;
  static constexpr Mark most_kernels = indexed - 1;

  struct Use {
    enum Role { source, target, kernels };

    Stream stream;
    const char* begin;
    std::size_t bytes;
    Role role;
    std::vector<char> seen = {};
    std::vector<Mark> marks = {};
    const ThreadState* watching_thread = nullptr;

    void remember() {
      if (role != target) seen.assign(begin, begin + bytes);
    }
  };

  Use& find_or_add(Stream stream, const char* begin, std::size_t bytes, Use::Role role) {
    for (Use& use : m_uses) {
      if (use.stream == stream && use.begin == begin && use.bytes == bytes && use.role == role) return use;
    }
    return m_uses.emplace_back(Use{stream, begin, bytes, role});
  }

  void add_copy(Stream stream, const void* begin, std::size_t bytes, Use::Role role) {
    Use& use = find_or_add(stream, static_cast<const char*>(begin), bytes, role);
    if (use.seen.empty()) use.remember();
  }

  Use* watched_at(const char* address) const {
    for (Use* const use : m_watched) {
      if (address >= use->begin && address < use->begin + use->bytes) return use;
    }
    return nullptr;
  }

  std::string kernel_of(Mark mark) const {
    const std::size_t number = mark & most_kernels;
    return number < m_kernels.size() ? m_kernels[number] : "A kernel";
  }

  [[noreturn]] static void fail_early(const char* name, const std::string& writer) {
    Report report;
    report << " indexed " << name << " before the fence. " << writer.c_str()
           << " writes that element, and may still be running. Call Kokkos::fence, or the instance's fence, first.";
    report.stop();
  }

  /// It aborts, because destructors wait too.
  [[noreturn]] static void fail_changed(const char* address, const std::string& reader) {
    const char* const name = AllocationLog::get().allocations.find(address).name;
    running_kernel = nullptr;  // a reduction may be what waits, but it is not at fault
    abort(message({"The host changed ", name != nullptr ? name : "its own memory", " before the fence. ", reader,
                   " reads it, and may still be running. Fence before writing to it."})
              .c_str());
  }

  std::list<Use> m_uses;
  std::vector<std::string> m_kernels;

  // The kernel that is being watched.
  Stream m_stream = nullptr;
  Mark m_kernel = 0;
  std::vector<Use*> m_watched;
};

}  // namespace Kokkos::Impl
