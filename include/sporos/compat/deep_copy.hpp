// Impl::DeepCopy, which YAKL calls for the built-in memory spaces and specialises for its own.
#pragma once

#include <sporos/compat/memory_space_access.hpp>
#include <sporos/copy/deep_copy.hpp>

namespace Kokkos::Impl {

/// Making one copies bytes. With an instance the copy is queued there, and without one it waits as deep_copy does.
template <class To, class From, class Space = typename To::execution_space, class Enable = void>
struct DeepCopy : NotStated {
  DeepCopy(void* to, const void* from, std::size_t bytes) { Kokkos::deep_copy(target(to, bytes), source(from, bytes)); }
  DeepCopy(const Space& space, void* to, const void* from, std::size_t bytes) {
    Kokkos::deep_copy(space, target(to, bytes), source(from, bytes));
  }

 private:
  static auto target(void* data, std::size_t bytes) {
    return View<unsigned char*, To, MemoryUnmanaged>(static_cast<unsigned char*>(data), bytes);
  }
  static auto source(const void* data, std::size_t bytes) {
    return View<const unsigned char*, From, MemoryUnmanaged>(static_cast<const unsigned char*>(data), bytes);
  }
};

/// Where kernels reach the memory, a library's DeepCopy moves each run of bytes, in order on the instance.
template <class Space, class To, class From>
struct ByteTransfer<Space, To, From, std::enable_if_t<is_stated<DeepCopy<To, From, Space>>>> {
  static void queue(const Space& space, void* to, const void* from, std::size_t bytes) {
    DeepCopy<To, From, Space>(space, to, from, bytes);
  }
};

template <class Memory>
constexpr bool has_stated_copies() {
  if constexpr (compiles<CopyToHost, Memory> || !is_out_of_reach<Memory>) {
    return false;
  } else {
    return is_stated<DeepCopy<HostSpace, Memory>> && is_stated<DeepCopy<Memory, HostSpace>>;
  }
}

/// Where none does, its DeepCopy to and from HostSpace is the only way to the memory.
template <class Memory>
struct OwnCopies<Memory, std::enable_if_t<has_stated_copies<Memory>()>> : std::true_type {
  static void to_host(void* host, const void* from, std::size_t bytes) {
    DeepCopy<HostSpace, Memory>(host, from, bytes);
  }
  static void from_host(void* to, const void* host, std::size_t bytes) { DeepCopy<Memory, HostSpace>(to, host, bytes); }
};

}  // namespace Kokkos::Impl
