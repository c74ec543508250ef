// The operator new of the stress tests.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "heap.hpp"

// A GPU compiler must not take these operators for those of its kernels.
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
namespace {

std::atomic<long> live{0};
thread_local test::FailingHeap* failing = nullptr;

#if defined(_WIN32)
void* allocate(std::size_t bytes, std::size_t alignment) { return _aligned_malloc(bytes, alignment); }
void release(void* data) { _aligned_free(data); }
#else
void* allocate(std::size_t bytes, std::size_t alignment) {
  void* data = nullptr;
  return posix_memalign(&data, std::max(alignment, sizeof data), bytes) == 0 ? data : nullptr;
}
void release(void* data) { std::free(data); }
#endif

void* take(std::size_t bytes, std::align_val_t alignment = std::align_val_t(alignof(std::max_align_t))) noexcept {
  if (failing != nullptr && failing->refuses()) return nullptr;
  void* const data = allocate(bytes, static_cast<std::size_t>(alignment));
  if (data == nullptr) return nullptr;
  live.fetch_add(1, std::memory_order_relaxed);  // relaxed, so that it hides no race from ThreadSanitizer
  return data;
}

void* or_throw(void* data) { return data != nullptr ? data : throw std::bad_alloc(); }

__attribute__((noinline)) void give_back(void* data) noexcept {
  if (data != nullptr) live.fetch_sub(1, std::memory_order_relaxed);
  release(data);
}

}  // namespace

long test::live_blocks() { return live; }
test::FailingHeap::FailingHeap(long first, bool stays_full)
    : m_first(first), m_stays_full(stays_full), m_outer(failing) {
  failing = this;
}
test::FailingHeap::~FailingHeap() { failing = m_outer; }

void* operator new(std::size_t bytes) { return or_throw(take(bytes)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) { return or_throw(take(bytes, alignment)); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return take(bytes); }
void* operator new(std::size_t bytes, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return take(bytes, alignment);
}
void operator delete(void* data) noexcept { give_back(data); }
void operator delete(void* data, std::size_t) noexcept { give_back(data); }
void operator delete(void* data, std::align_val_t) noexcept { give_back(data); }
void operator delete(void* data, std::size_t, std::align_val_t) noexcept { give_back(data); }

TEST(Heap, TakesAnAlignmentBelowThatOfAPointer) {
  void* const volatile block = ::operator new(8, std::align_val_t(4), std::nothrow);
  EXPECT_NE(block, nullptr);
  ::operator delete(block, std::align_val_t(4));
}

TEST(Heap, CountsBlocksAndFailsWhereItIsTold) {
  const long before = test::live_blocks();
  void* volatile blocks[3];
  {
    const test::FailingHeap heap(1, false);
    for (void* volatile& block : blocks) block = ::operator new(8, std::nothrow);
  }
  EXPECT_TRUE(blocks[0] != nullptr && blocks[1] == nullptr && blocks[2] != nullptr);
  EXPECT_EQ(test::live_blocks(), before + 2);
  for (void* block : blocks) ::operator delete(block);
  EXPECT_EQ(test::live_blocks(), before);
}
#endif
