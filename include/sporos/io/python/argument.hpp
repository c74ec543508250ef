// A Python array as the argument of a bound function that takes a View.
#pragma once

#include <sporos/io/python/borrowed_array.hpp>

#include <list>

namespace Kokkos::Impl {

/// An array that a running function has taken. The note lasts to the end of the call, even if the View does not.
class ArgumentNote {
 public:
  /// The notes of this thread, oldest first.
  static std::list<const ArgumentNote*>& all() {
    static thread_local std::list<const ArgumentNote*> notes;
    return notes;
  }

  /// A note in a capsule, for the binding library to drop when the function has returned.
  static PythonObject make(PyObject* array, DLDevice device) {
    auto note = std::make_unique<ArgumentNote>(array, device);
    const auto drop = [](PyObject* self) { delete static_cast<ArgumentNote*>(PyCapsule_GetPointer(self, nullptr)); };
    PythonObject capsule = take_object(PyCapsule_New(note.get(), nullptr, drop));
    note.release();  // NOLINT(bugprone-unused-return-value): the capsule has it
    return capsule;
  }

  ArgumentNote(PyObject* array, DLDevice device)
      : type(take_object(PyObject_Type(array))),
        is_on_cpu(device.device_type == kDLCPU),
        m_place(all().insert(all().end(), this)) {}

  /// Python's next step may read the array on any stream.
  ~ArgumentNote() {
    wait_for_device_work();
    all().erase(m_place);
  }
  ArgumentNote(const ArgumentNote&) = delete;
  ArgumentNote& operator=(const ArgumentNote&) = delete;

  const PythonObject type;
  const bool is_on_cpu;

 private:
  std::list<const ArgumentNote*>::iterator m_place;
};

/// Refuses what would lose a kernel's writes.
inline void check_writes_arrive(const BorrowedArray& array, const Shape& shape) {
  constexpr std::uint64_t dlpack_is_copied = 2;
  if ((array.flags & dlpack_is_copied) != 0) fail_tensor({"is a copy of the array. Ask for a View of const elements."});
  for (int r = 0; r < shape.rank; ++r) {
    if (shape.stride[r] != 0 || shape.extent[r] == 1 || size_of(shape) == 0) continue;
    fail_tensor(
        {"has strides ", shape.strides(), ", so it repeats elements. Copy it, or ask for a View of const ones."});
  }
}

template <class ViewType>
class PythonArgument {
 public:
  ViewType view;

  /// Sets `view`, and returns an ArgumentNote. If the result is null and no exception is set, another overload may fit.
  ///
  /// The binding libraries list the signatures when none fits. A cause that no signature shows, such as a negative
  /// stride, gets an exception of its own, but only in their last pass over the overloads.
  PythonObject load(PyObject* source, bool is_last_pass) noexcept {
    PythonObject note(guarded([&] { return try_to_load(source); }));
    if (!is_last_pass && PyErr_Occurred() != nullptr && PyErr_ExceptionMatches(PyExc_Exception) != 0) PyErr_Clear();
    return note;
  }

 private:
  using Memory = typename ViewType::memory_space;

  PythonObject try_to_load(PyObject* source) {
    std::unique_ptr<BorrowedArray> array = borrow_array(source, host_can_reach<Memory>);
    if (array == nullptr) return nullptr;
    try {
      view = import_tensor<ViewType, VersionedTensor>(array.get(), Memory(), m_owner);
    } catch (const TensorMismatch&) {
      return nullptr;
    }
    const BorrowedArray& owned = *array.release();
    if (!std::is_const_v<typename ViewType::value_type>) check_writes_arrive(owned, view.impl_mapping().shape());
    return ArgumentNote::make(source, owned.dl_tensor.device);
  }

  Handle m_owner;
};

}  // namespace Kokkos::Impl
