// The Python type sporos.View. It holds a View, and offers it to NumPy and to every library's from_dlpack.
#pragma once

#include <sporos/io/python/objects.hpp>

namespace Kokkos::Impl {

struct HeldView : UntypedView {
  std::string description;
  bool suits_numpy;
};

class ViewObject {
 public:
  static PythonObject make(HeldView view) {
    auto held = std::make_unique<HeldView>(std::move(view));
    PythonObject self = take_object(PyType_GenericAlloc(type(), 0));
    reinterpret_cast<Layout*>(self.get())->view = held.release();
    return self;
  }

 private:
  struct Layout {
    PyObject head;
    HeldView* view;
  };

  static const HeldView& view_in(PyObject* self) { return *reinterpret_cast<Layout*>(self)->view; }

  static PyTypeObject* type() {
    const auto takes_keywords = reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(dlpack));
    static PyMethodDef methods[] = {{"__dlpack__", takes_keywords, METH_VARARGS | METH_KEYWORDS, nullptr},
                                    {"__dlpack_device__", dlpack_device, METH_NOARGS, nullptr},
                                    {}};
    static PyGetSetDef properties[] = {{"__array_interface__", array_interface, nullptr, nullptr, nullptr}, {}};
    static PyType_Slot parts[] = {{Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
                                  {Py_tp_repr, reinterpret_cast<void*>(describe)},
                                  {Py_tp_methods, methods},
                                  {Py_tp_getset, properties},
                                  {}};
    static PyType_Spec spec = {"sporos.View", sizeof(Layout), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                               parts};
    static PyObject* made = nullptr;  // not in its initialiser, whose lock could deadlock with the GIL
    if (made == nullptr) made = take_object(PyType_FromSpec(&spec)).release();
    return reinterpret_cast<PyTypeObject*>(made);
  }

  static void destroy(PyObject* self) {
    auto* const own_type = reinterpret_cast<PyObject*>(Py_TYPE(self));
    delete &view_in(self);
    PyObject_Free(self);
    Py_DecRef(own_type);
  }

  static PyObject* describe(PyObject* self) {
    return PyUnicode_FromFormat("<sporos.View %s>", view_in(self).description.c_str());
  }

  static PythonObject tuple_of(Numbers numbers, Index factor) {
    PythonObject tuple = take_object(PyTuple_New(numbers.count));
    for (int r = 0; r < numbers.count; ++r) {
      PyTuple_SetItem(tuple.get(), r, take_object(PyLong_FromLongLong(numbers.values[r] * factor)).release());
    }
    return tuple;
  }

  /// NumPy 1 would make a DLPack tensor read-only, so arrays come from this. It raises no AttributeError, at which
  /// NumPy would wrap the View in an array of objects.
  static PyObject* array_interface(PyObject* self, void* /*closure*/) {
    return guarded([&] {
      const HeldView& view = view_in(self);
      if (!view.suits_numpy) {
        raise_in_python(PyExc_TypeError, {"NumPy cannot hold View ", view.description,
                                          ". Pass it to torch.from_dlpack or cupy.from_dlpack."});
      }
      void* const first = view.data != nullptr ? view.data : self;  // NumPy refuses null, even with no elements
      const PythonObject address = take_object(PyLong_FromVoidPtr(first));
      const PythonObject extents = tuple_of(view.shape.extents(), 1);
      const PythonObject strides = tuple_of(view.shape.strides(), view.type.bytes);
      return take_object(Py_BuildValue("{sisssOsOs(OO)}", "version", 3, "typestr", view.type.numpy_code().c_str(),
                                       "shape", extents.get(), "strides", strides.get(), "data", address.get(),
                                       view.is_const ? Py_True : Py_False));
    });
  }

  static PyObject* dlpack_device(PyObject* self, PyObject* /*none*/) {
    const DLDevice device = view_in(self).device;
    return Py_BuildValue("ii", int(device.device_type), device.device_id);
  }

  /// Waits for all work, so any stream will do.
  static PyObject* dlpack(PyObject* self, PyObject* arguments, PyObject* keywords) {
    const char* names[] = {"stream", "max_version", "dl_device", "copy", nullptr};
    PyObject *stream = Py_None, *max_version = Py_None, *device = Py_None, *copy = Py_None;
    if (PyArg_ParseTupleAndKeywords(arguments, keywords, "|$OOOO", const_cast<char**>(names), &stream, &max_version,
                                    &device, &copy) == 0) {
      return nullptr;
    }
    return guarded([&] {
      const HeldView& view = view_in(self);
      const PythonObject own_device = take_object(dlpack_device(self, nullptr));
      if (copy == Py_True || (device != Py_None && !compare(device, Py_EQ, own_device.get()))) {
        raise_in_python(PyExc_BufferError, {"View ", view.description, " is shared where it is, and never copied."});
      }
      fence("sporos::io::to_dlpack");
      const PythonObject first_versioned = take_object(Py_BuildValue("ii", 1, 0));
      if (max_version != Py_None && compare(max_version, Py_GE, first_versioned.get())) {
        return capsule_of<VersionedTensor>(view);
      }
      if (view.is_const) {
        raise_in_python(PyExc_BufferError, {"View ", view.description, " is read-only, which needs DLPack 1."});
      }
      return capsule_of<DLManagedTensor>(view);
    });
  }

  static bool compare(PyObject* left, int comparison, PyObject* right) {
    return take_object(PyObject_RichCompare(left, right, comparison)).get() == Py_True;
  }

  template <class Managed>
  static PythonObject capsule_of(const UntypedView& view) {
    const auto free_unless_taken = [](PyObject* capsule) {
      if (Managed* const unused = tensor_in<Managed>(capsule)) unused->deleter(unused);
    };
    Managed* const tensor = new_tensor<Managed>(view);
    PyObject* const capsule = PyCapsule_New(tensor, capsule_name<Managed>(), free_unless_taken);
    if (capsule == nullptr) tensor->deleter(tensor);
    return take_object(capsule);
  }
};

}  // namespace Kokkos::Impl
