// The kernels whose bytes are on the device already. Most programs launch the same ones again and again, and copying
// a kernel takes as long as launching it.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "tuning.hpp"

namespace Kokkos::Impl {

class KeptImages {
  using Images = std::map<std::string, void*, std::less<>>;

 public:
  /// A kernel's bytes, and the address of their copy. A launch holds its own, so that no other thread can free it.
  using Image = Images::node_type;

  static Image make(std::string_view content) {
    Images one;
    return one.extract(one.emplace(content, nullptr).first);
  }

  /// Empty if there is none.
  Image take(std::string_view content) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    const auto found = m_images.find(content);
    return found != m_images.end() ? m_images.extract(found) : Image();
  }

  /// When they are too many it starts afresh. Those still in use soon come back.
  template <class Memory>
  void keep(Image image, Memory& memory) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_images.size() >= DirectiveTuning::kept_images) release_all(memory);
    const auto outcome = m_images.insert(std::move(image));
    if (!outcome.inserted) memory.deallocate(outcome.node.mapped());
  }

  template <class Memory>
  void clear(Memory& memory) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    release_all(memory);
  }

 private:
  template <class Memory>
  void release_all(Memory& memory) {
    for (const auto& [content, copy] : m_images) memory.deallocate(copy);
    m_images.clear();
  }

  std::mutex m_mutex;
  Images m_images;
};

}  // namespace Kokkos::Impl
