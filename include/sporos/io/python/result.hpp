// The Python array that a bound function returns for a View.
#pragma once

#include <sporos/io/python/argument.hpp>
#include <sporos/io/python/view_object.hpp>

namespace Kokkos::Impl {

/// Stands in for the allocation of a View whose memory belongs to a Python object.
struct ParentObject : Counted {
  explicit ParentObject(PyObject* parent) : object(share_object(parent)) {}

  PythonObject object;
};

/// The `from_dlpack` of the package that defines `type`, or null. Base classes come first, as a program may derive its
/// own arrays from a library's.
inline PythonObject from_dlpack_for(PyObject* type) {
  const PythonObject classes = take_object(PyObject_GetAttrString(type, "__mro__"));
  for (Py_ssize_t k = PyTuple_Size(classes.get()); k-- > 0;) {
    const PythonObject module = take_object(PyObject_GetAttrString(PyTuple_GetItem(classes.get(), k), "__module__"));
    const PythonObject names = take_object(PyObject_CallMethod(module.get(), "split", "s", "."));
    PyObject* const package = PyDict_GetItem(PyImport_GetModuleDict(), PyList_GetItem(names.get(), 0));
    if (package == nullptr || PyObject_HasAttrString(package, "from_dlpack") == 0) continue;
    return take_object(PyObject_GetAttrString(package, "from_dlpack"));
  }
  return nullptr;
}

/// What turns a sporos.View into an array, or null if it stays as it is.
inline PythonObject array_maker_for(const HeldView& view) {
  if (view.suits_numpy) {
    return take_object(PyObject_GetAttrString(take_object(PyImport_ImportModule("numpy")).get(), "asarray"));
  }
  if (view.device.device_type == kDLCPU) return nullptr;
  const auto& notes = ArgumentNote::all();
  for (auto note = notes.rbegin(); note != notes.rend(); ++note) {
    if (!(*note)->is_on_cpu) return from_dlpack_for((*note)->type.get());
  }
  return nullptr;
}

/// Who keeps alive the memory of a View that owns none, by the function's return value policy.
struct Lender {
  bool is_program;   // the policy `reference`
  PyObject* parent;  // with `reference_internal`, or else null
};

inline PythonObject array_of(HeldView view, Lender lender) {
  if (!view.owner.owns() && size_of(view.shape) > 0 && !lender.is_program) {
    if (lender.parent == nullptr) {
      fail({"View ", view.description,
            " does not own its memory, which Python could outlive. Return a View that does, ",
            "or bind with the return value policy reference_internal (for a method) or reference."});
    }
    view.owner = make_handle<ParentObject>(lender.parent);
  }
  const PythonObject make_array = array_maker_for(view);
  PythonObject held = ViewObject::make(std::move(view));
  if (make_array == nullptr) return held;
  return take_object(PyObject_CallFunctionObjArgs(make_array.get(), held.get(), nullptr));
}

/// Waits for all work. The result is a new reference, or null with Python's exception set.
template <class ViewType>
PyObject* python_result(const ViewType& view, Lender lender) noexcept {
  using Memory = typename ViewType::memory_space;
  return guarded([&] {
    const UntypedView any = export_view(view);
    const std::string description =
        message({view.impl_label(), " of ", any.type.name(), " ", any.shape.extents(), " in ", Memory::name()});
    return array_of({any, description, host_can_reach<Memory> && any.type.kind != ElementType::bfloat}, lender);
  });
}

}  // namespace Kokkos::Impl
