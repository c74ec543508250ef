// The error for an allocation that there is no room for.
#pragma once

#include <sporos/base/error.hpp>

namespace Kokkos::Experimental {

/// What is thrown when a memory space cannot give what was asked for.
class SPOROS_VISIBLE BadAlloc : public sporos::Error {
 public:
  SPOROS_UNOPTIMIZED BadAlloc(Kokkos::Impl::Label space, std::size_t bytes, Kokkos::Impl::Label name)
      : Error(Kokkos::Impl::message({"Out of memory: ", space.c_str(), " cannot give ", bytes, " bytes for ", name,
                                     ". Make it smaller, or free other Views first."})),
        m_space(space.c_str()),
        m_label(name.c_str()),
        m_bytes(bytes) {}

  std::string memory_space_name() const { return m_space.what(); }
  std::size_t allocation_size() const noexcept { return m_bytes; }
  std::string label() const { return m_label.what(); }

 private:
  /// Text that can be copied without throwing, as an exception must be.
  using Text = std::runtime_error;

  Text m_space;
  Text m_label;
  std::size_t m_bytes;
};

}  // namespace Kokkos::Experimental
