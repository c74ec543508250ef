// The little of Python's C API that the casters share: references, errors, and DLPack's capsules.
#pragma once

#include <sporos/io/dlpack.hpp>

#include <Python.h>

#include <memory>

namespace Kokkos::Impl {

/// A View's last copy may die on any thread, and after the interpreter. Then there is nobody to give the object to.
struct ReleaseObject {
  void operator()(PyObject* object) const noexcept {
    if (Py_IsInitialized() == 0) return;
    const PyGILState_STATE before = PyGILState_Ensure();
    Py_DecRef(object);
    PyGILState_Release(before);
  }
};

using PythonObject = std::unique_ptr<PyObject, ReleaseObject>;

/// Unwinds to `guarded`, with Python's exception already set.
struct PythonError {};

/// Takes the new reference that a call of Python has returned, or throws its exception.
inline PythonObject take_object(PyObject* result) {
  if (result == nullptr) throw PythonError();
  return PythonObject(result);
}

inline PythonObject share_object(PyObject* object) { return PythonObject(Py_XNewRef(object)); }

[[noreturn]] inline void raise_in_python(PyObject* type, std::initializer_list<MessagePart> parts) {
  PyErr_SetString(type, message(parts).c_str());
  throw PythonError();
}

/// The new reference that `action` returns. If it throws, the result is null and Python's exception is set.
template <class Action>
PyObject* guarded(const Action& action) noexcept {
  try {
    return action().release();
  } catch (const PythonError&) {
    return nullptr;
  } catch (const TensorError& error) {
    return PyErr_Format(PyExc_TypeError, "%s", error.what());
  } catch (const std::exception& error) {
    return PyErr_Format(PyExc_RuntimeError, "%s", error.what());
  }
}

/// DLManagedTensorVersioned, whose layout DLPack 1 fixes. With this, an older header still gives read-only arrays.
struct VersionedTensor {
  struct {
    std::uint32_t major, minor;
  } version;
  void* manager_ctx;
  void (*deleter)(VersionedTensor*);
  std::uint64_t flags;
  DLTensor dl_tensor;
};

template <class Managed>
constexpr const char* capsule_name() {
  return is_versioned<Managed> ? "dltensor_versioned" : "dltensor";
}

/// Null if the capsule holds another kind of tensor, or has been taken.
template <class Managed>
Managed* tensor_in(PyObject* capsule) {
  if (PyCapsule_IsValid(capsule, capsule_name<Managed>()) == 0) return nullptr;
  return static_cast<Managed*>(PyCapsule_GetPointer(capsule, capsule_name<Managed>()));
}

}  // namespace Kokkos::Impl
