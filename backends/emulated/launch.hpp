// A launch on the emulated GPU, with copies of its arguments' bytes.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "block_runner.hpp"

namespace Kokkos::Impl {

struct EmulatedLaunch {
  struct alignas(64) Line {
    char bytes[64];
  };

  static std::vector<Line> copy_of(Argument argument) {
    std::vector<Line> lines(divide_up(argument.bytes, sizeof(Line)));
    std::memcpy(lines.data(), argument.data, argument.bytes);
    return lines;
  }

  std::string label;
  BlockRunner::Entry entry;
  LaunchShape shape;
  std::vector<Line> kernel;
  std::vector<Line> body;
  std::size_t stored_bytes;  // of a body that lies in device memory, so that `body` is only its address; else 0

  /// The bytes of the user's closure. Those in device memory can be read only while the GPU works.
  Argument closure() const {
    if (stored_bytes == 0) return {body.data(), body.size() * sizeof(Line)};
    return {copy_bits<const void*>(body[0]), stored_bytes};
  }
  std::array<Argument, 2> arguments() const { return {{{kernel.data(), kernel.size() * sizeof(Line)}, closure()}}; }
};

/// Calls `visit(word, place)` for each aligned word of `argument`, any of which may be a pointer.
template <class Visit>
void for_each_word(Argument argument, const Visit& visit) {
  for (std::size_t at = 0; at + sizeof(char*) <= argument.bytes; at += sizeof(char*)) {
    const char* const place = static_cast<const char*>(argument.data) + at;
    const char* word = nullptr;
    std::memcpy(&word, place, sizeof word);
    visit(word, place);
  }
}

}  // namespace Kokkos::Impl
