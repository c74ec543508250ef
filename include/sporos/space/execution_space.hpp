// What all execution spaces share. An instance is an ordered queue of work, and its copies refer to the same queue.
#pragma once

#include <sporos/runtime/handle.hpp>
#include <sporos/runtime/tools.hpp>
#include <sporos/space/scratch.hpp>

#include <iosfwd>

namespace Kokkos::Impl {

/// The state behind an execution space instance.
struct Instance : Counted {
  /// Default instances are number 1.
  explicit Instance(bool is_default) : id(is_default ? 1 : 2 + state().instances_made++) {}
  std::uint32_t id;
};

/// `Self` gives `impl_wait()`, `impl_tool_id()` and `impl_describe()`. An empty handle stands for the default
/// instance, so a space may be constructed at any time, even before `initialize`.
template <class Self, class MemorySpace, class Layout, class SizeType, unsigned Capabilities>
class ExecutionSpaceBase {
 public:
  using execution_space = Self;
  using memory_space = MemorySpace;
  using device_type = Device<Self, MemorySpace>;
  using array_layout = Layout;
  using size_type = SizeType;
  using index_type = std::make_signed_t<SizeType>;
  using scratch_memory_space = ScratchMemorySpace<Self>;

  static constexpr unsigned impl_capabilities = Capabilities;

  /// Returns when the work that any thread has launched on this instance so far is done.
  SPOROS_NOINLINE void fence(Label label = "Kokkos::fence: Unnamed Instance Fence") const {
    if (state().phase != Phase::running) return;
    refuse_in_kernel("The fence", label);
    const ToolSpan span(Activity::fence, self(), label);
    self().impl_wait();
  }

  template <class Char>
  void print_configuration(std::basic_ostream<Char>& out, bool /*verbose*/ = false) const {
    out << Self::impl_describe().c_str();
  }

  std::uint32_t impl_instance_id() const { return m_instance.get() != nullptr ? m_instance.get<Instance>()->id : 1; }

  friend bool operator==(const Self& a, const Self& b) { return a.impl_instance_id() == b.impl_instance_id(); }
  friend bool operator!=(const Self& a, const Self& b) { return !(a == b); }

 protected:
  const Self& self() const { return static_cast<const Self&>(*this); }

  Handle m_instance;
};

}  // namespace Kokkos::Impl
