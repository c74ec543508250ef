// A launch that has been held back, with copies of its label and arguments.
#pragma once

#include "vendor.hpp"

namespace Kokkos::Impl {

/// Its strings keep their memory from one launch to the next, so a program in its steady state allocates nothing.
struct HeldLaunch {
  const void* kernel_id = nullptr;
  LaunchShape shape;
  std::string label;
  std::string kernel_bytes;
  std::string body_bytes;

  void assign(Label name, const void* id, const LaunchShape& grid, Argument kernel_argument, Argument body_argument) {
    kernel_id = id;
    shape = grid;
    label = name.c_str();
    kernel_bytes.assign(static_cast<const char*>(kernel_argument.data), kernel_argument.bytes);
    body_bytes.assign(static_cast<const char*>(body_argument.data), body_argument.bytes);
  }

  Argument kernel() const { return {kernel_bytes.data(), kernel_bytes.size()}; }
  Argument body() const { return {body_bytes.data(), body_bytes.size()}; }

  /// Whether a graph's node for this launch can be updated to run `other`.
  bool fits_node_of(const HeldLaunch& other) const {
    return kernel_id == other.kernel_id && shape.starts_early == other.shape.starts_early;
  }

  /// Whether that node needs no update.
  bool has_arguments_of(const HeldLaunch& other) const {
    return shape.blocks == other.shape.blocks && shape.threads == other.shape.threads &&
           shape.shared_bytes == other.shape.shared_bytes && kernel_bytes == other.kernel_bytes &&
           body_bytes == other.body_bytes && label == other.label;
  }
};

}  // namespace Kokkos::Impl
