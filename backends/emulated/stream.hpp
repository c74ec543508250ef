// A stream of the emulated GPU: the work that it has put off, and the graph that it captures.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

namespace Kokkos::Impl {

struct EmulatedLaunch;
struct EmulatedStream;

/// What a stream was given during a capture.
struct EmulatedCapture {
  std::vector<std::function<void(EmulatedStream*)>> steps;  // each queues itself on the stream that it is given
  std::vector<std::shared_ptr<void>> owned;
};

struct EmulatedStream {
  struct Task {
    std::uint64_t number;  // among those of all streams, from 1
    bool is_copy;          // and so touches only memory that it names
    std::function<void()> run;
    const EmulatedLaunch* launch = nullptr;  // of a kernel. `run` owns it.
  };

  explicit EmulatedStream(int on) : device(on) {}

  int device;
  std::deque<Task> queue;
  std::atomic<EmulatedCapture*> capture{nullptr};
};

}  // namespace Kokkos::Impl
