// Which kernel a host thread runs, for the messages of builds with SPOROS_TRACKS_RUNNING_KERNEL.
#pragma once

#include <sporos/base/error.hpp>
#include <sporos/base/linkage.hpp>

#include <utility>

namespace Kokkos::Impl {

/// The label of the kernel that this host thread launches or runs, or null.
SPOROS_PER_THREAD(const char*, running_kernel);

/// Sets running_kernel for the length of a scope.
class RunningKernel {
 public:
  explicit RunningKernel(Label label) : m_before(std::exchange(SPOROS_OF_THIS_THREAD(running_kernel), label.c_str())) {}
  ~RunningKernel() { SPOROS_OF_THIS_THREAD(running_kernel) = m_before; }
  RunningKernel(const RunningKernel&) = delete;
  RunningKernel& operator=(const RunningKernel&) = delete;

 private:
  const char* m_before;
};

/// As in `View "field"`. A long label is cut between two characters, so that it cannot crowd out the remedy.
SPOROS_UNOPTIMIZED inline std::string describe_labelled(const char* kind, Label label) {
  std::string text = message({kind, " ", label});
  std::size_t kept = 500;
  if (text.size() <= kept) return text;
  while (is_continuation_byte(text[kept])) --kept;
  return text.erase(kept) += "...\"";
}

SPOROS_UNOPTIMIZED inline std::string describe_kernel(const char* label = running_kernel) {
  return label != nullptr && *label != '\0' ? describe_labelled("Kernel", label) : "A kernel without a label";
}

}  // namespace Kokkos::Impl
