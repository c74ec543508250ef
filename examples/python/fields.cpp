// A Python extension whose kernels work in place on the arrays of NumPy, PyTorch or CuPy, on the CPU or the GPU.
//
//   import fields, torch
//   u = torch.rand(100, 100, dtype=torch.float64, device="cuda")
//   fields.scale(u, 2.0)                          # a View of torch's memory
//   bend = torch.from_dlpack(fields.laplacian(u))  # a tensor of a View's memory
#define Py_LIMITED_API 0x03080000
#include <Kokkos_Core.hpp>
#include <sporos/io/dlpack.hpp>
#include <sporos/io/print.hpp>

#include <Python.h>

#include <memory>
#include <variant>

namespace {

// The kernels know nothing of Python. LayoutStride takes an array in any order, and any slice of one.

template <class Space>
using Field = Kokkos::View<double**, Kokkos::LayoutStride, Space>;

template <class Space>
using Cells = Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>;

template <class Space>
void scale(const Field<Space>& u, double factor) {
  Kokkos::parallel_for(
      "scale", Cells<Space>({0, 0}, {u.extent(0), u.extent(1)}),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t j) { u(i, j) *= factor; });
  Kokkos::fence();  // Python's next step may run on another stream
}

template <class Space>
Field<Space> laplacian(const Field<Space>& u) {
  const auto inner = [&](int r) { return u.extent(r) > 2 ? u.extent(r) - 2 : 0; };
  const Kokkos::View<double**, Space> result("laplacian", inner(0), inner(1));
  Kokkos::parallel_for(
      "laplacian", Cells<Space>({0, 0}, {inner(0), inner(1)}), KOKKOS_LAMBDA(std::int64_t i, std::int64_t j) {
        result(i, j) = u(i, j + 1) + u(i + 2, j + 1) + u(i + 1, j) + u(i + 1, j + 2) - 4 * u(i + 1, j + 1);
      });
  return result;
}

// From Python. An array's __dlpack__ gives a capsule, which its taker renames so that the capsule frees nothing.

using Cpu = Kokkos::DefaultHostExecutionSpace;
using Gpu = Kokkos::DefaultExecutionSpace;
using AnyField = std::variant<Field<Cpu>, Field<Gpu>>;

/// Unwinds to Python, where an exception is already set.
struct PythonError {};

AnyField field_of(PyObject* array) {
  const std::unique_ptr<PyObject, void (*)(PyObject*)> capsule(PyObject_CallMethod(array, "__dlpack__", nullptr),
                                                               Py_DecRef);
  auto* const tensor =
      static_cast<DLManagedTensor*>(capsule ? PyCapsule_GetPointer(capsule.get(), "dltensor") : nullptr);
  if (tensor == nullptr) throw PythonError();
  AnyField field;
  if (const DLDeviceType place = tensor->dl_tensor.device.device_type; place == kDLCPU || place == kDLCUDAHost) {
    field.emplace<0>(sporos::io::from_dlpack<Field<Cpu>>(tensor));
  } else {
    field.emplace<1>(sporos::io::from_dlpack<Field<Gpu>>(tensor));
  }
  PyCapsule_SetName(capsule.get(), "used_dltensor");
  return field;
}

/// No C++ exception may reach Python, so this turns one into Python's.
template <class Action>
PyObject* guarded(const Action& action) {
  try {
    return action();
  } catch (const PythonError&) {
    return nullptr;
  } catch (const std::exception& error) {
    return PyErr_Format(PyExc_ValueError, "%s", error.what());
  }
}

// To Python. A fields.View holds a View, and has the two methods that every library's from_dlpack calls.

struct ViewObject {
  PyObject base;
  AnyField* field;
};

PyTypeObject* view_type = nullptr;

const AnyField& held_by(PyObject* self) { return *reinterpret_cast<ViewObject*>(self)->field; }

template <class Space>
PyObject* wrap(const Field<Space>& view) {
  constexpr std::size_t alternative = std::is_same_v<Space, Cpu> ? 0 : 1;
  auto field = std::make_unique<AnyField>(std::in_place_index<alternative>, view);
  PyObject* const self = PyType_GenericAlloc(view_type, 0);
  if (self != nullptr) reinterpret_cast<ViewObject*>(self)->field = field.release();
  return self;
}

void view_dealloc(PyObject* self) {
  delete &held_by(self);
  PyObject_Free(self);
  Py_DecRef(reinterpret_cast<PyObject*>(view_type));
}

PyObject* view_repr(PyObject* self) {
  return guarded([&] {
    std::ostringstream text;
    std::visit([&](const auto& view) { sporos::io::print(view, text); }, held_by(self));
    return PyUnicode_FromString(text.str().c_str());
  });
}

PyObject* view_dlpack_device(PyObject* self, PyObject* /*none*/) {
  return guarded([&] {
    const DLDevice device = std::visit([](const auto& view) { return sporos::io::dlpack_device(view); }, held_by(self));
    return Py_BuildValue("ii", device.device_type, device.device_id);
  });
}

void free_unless_taken(PyObject* capsule) {
  if (PyCapsule_IsValid(capsule, "dltensor") == 0) return;
  auto* const tensor = static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule, "dltensor"));
  tensor->deleter(tensor);
}

/// to_dlpack waits for all work, so any `stream` will do. A taker that offers newer keywords tries again without them.
PyObject* view_dlpack(PyObject* self, PyObject* arguments, PyObject* keywords) {
  const char* names[] = {"stream", nullptr};
  PyObject* stream = nullptr;
  if (PyArg_ParseTupleAndKeywords(arguments, keywords, "|$O", const_cast<char**>(names), &stream) == 0) return nullptr;
  return guarded([&] {
    auto* const tensor = std::visit([](const auto& view) { return sporos::io::to_dlpack(view); }, held_by(self));
    PyObject* const capsule = PyCapsule_New(tensor, "dltensor", free_unless_taken);
    if (capsule == nullptr) tensor->deleter(tensor);
    return capsule;
  });
}

PyObject* view_new(PyTypeObject* /*type*/, PyObject* /*arguments*/, PyObject* /*keywords*/) {
  return PyErr_Format(PyExc_TypeError, "Only the functions of fields make a fields.View.");
}

PyMethodDef view_methods[] = {{"__dlpack__", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(view_dlpack)),
                               METH_VARARGS | METH_KEYWORDS, nullptr},
                              {"__dlpack_device__", view_dlpack_device, METH_NOARGS, nullptr},
                              {}};
PyType_Slot view_slots[] = {{Py_tp_new, reinterpret_cast<void*>(view_new)},
                            {Py_tp_dealloc, reinterpret_cast<void*>(view_dealloc)},
                            {Py_tp_repr, reinterpret_cast<void*>(view_repr)},
                            {Py_tp_methods, view_methods},
                            {}};
PyType_Spec view_spec = {"fields.View", sizeof(ViewObject), 0, Py_TPFLAGS_DEFAULT, view_slots};

// The module.

PyObject* call_scale(PyObject* /*module*/, PyObject* arguments) {
  PyObject* array = nullptr;
  double factor = 0;
  if (PyArg_ParseTuple(arguments, "Od", &array, &factor) == 0) return nullptr;
  return guarded([&] {
    std::visit([&](const auto& view) { scale(view, factor); }, field_of(array));
    return Py_BuildValue("");
  });
}

PyObject* call_laplacian(PyObject* /*module*/, PyObject* array) {
  return guarded([&] { return std::visit([](const auto& view) { return wrap(laplacian(view)); }, field_of(array)); });
}

PyMethodDef functions[] = {
    {"scale", call_scale, METH_VARARGS, "scale(u, factor): multiplies a 2D array of float64 in place."},
    {"laplacian", call_laplacian, METH_O, "laplacian(u): the five-point Laplacian inside u, as a View on u's device."},
    {}};
PyModuleDef definition = {PyModuleDef_HEAD_INIT,
                          "fields",
                          "Kernels on the arrays of any library.",
                          -1,
                          functions,
                          nullptr,
                          nullptr,
                          nullptr,
                          nullptr};

}  // namespace

PyMODINIT_FUNC PyInit_fields() {
  return guarded([] {
    if (!Kokkos::is_initialized()) {
      Kokkos::initialize();
      Py_AtExit([] { Kokkos::finalize(); });
    }
    view_type = reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&view_spec));
    PyObject* const fields = view_type != nullptr ? PyModule_Create(&definition) : nullptr;
    if (fields != nullptr) PyModule_AddStringConstant(fields, "default_space", Gpu::name());
    return fields;
  });
}
