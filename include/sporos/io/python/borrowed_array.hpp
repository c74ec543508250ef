// Describes a Python array as a tensor, through the buffer protocol or DLPack.
#pragma once

#include <sporos/io/python/objects.hpp>

#include <optional>

namespace Kokkos::Impl {

struct BorrowedArray : VersionedTensor {
  explicit BorrowedArray(PythonObject lender) : VersionedTensor{}, keeper(std::move(lender)) {
    version = {1, 0};
    deleter = [](VersionedTensor* self) { delete static_cast<BorrowedArray*>(self); };
  }

  PythonObject keeper;  // a memoryview, or a capsule that is never marked as taken and so calls the owner's deleter
  Shape shape;          // of a buffer
};

/// The element that a format of Python's module `struct` names, if a View can hold it.
inline std::optional<ElementType> buffer_element(std::string_view format, int bytes) {
  const char foreign_order = native_byte_order == '<' ? '>' : '<';
  if (format.front() == foreign_order && bytes > 1) fail_tensor({"has another byte order than this machine. Copy it."});
  if (format.find_first_of("@=<>") == 0) format.remove_prefix(1);
  if (format == "Zf" || format == "Zd") return ElementType{ElementType::complex, bytes};

  constexpr std::pair<std::string_view, ElementType::Kind> letters[] = {{"bhilqn", ElementType::integer},
                                                                        {"BHILQN", ElementType::natural},
                                                                        {"efd", ElementType::real},
                                                                        {"?", ElementType::boolean}};
  for (const auto& [known, kind] : letters) {
    if (format.size() == 1 && known.find(format) != std::string_view::npos) return ElementType{kind, bytes};
  }
  return std::nullopt;
}

/// NumPy 1 gives no DLPack tensor of a read-only array or of bool, but every NumPy gives a buffer.
inline std::unique_ptr<BorrowedArray> borrow_buffer(PythonObject memory_view) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(memory_view.get(), &buffer, PyBUF_RECORDS_RO) != 0) throw PythonError();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> release(&buffer, PyBuffer_Release);
  const std::optional<ElementType> type = buffer_element(buffer.format, static_cast<int>(buffer.itemsize));
  if (!type || buffer.ndim > int(max_rank)) return nullptr;

  auto array = std::make_unique<BorrowedArray>(share_object(memory_view.get()));
  Shape& shape = array->shape;
  for (int r = 0; r < buffer.ndim; ++r) {
    shape.extent[r] = buffer.shape[r];
    shape.stride[r] = buffer.strides[r] / type->bytes;
    if (buffer.strides[r] % type->bytes == 0 || buffer.shape[r] <= 1) continue;
    fail_tensor({"has a stride of ", buffer.strides[r], " bytes between elements of ", type->bytes, ". Copy it."});
  }
  array->dl_tensor = {buffer.buf, {kDLCPU, 0}, buffer.ndim, dlpack_type(*type), shape.extent, shape.stride, 0};
  array->flags = buffer.readonly != 0 ? dlpack_read_only : 0;
  return array;
}

/// Asks for DLPack 1 and no copy. A library from before that takes no such keywords, and never copies.
inline PythonObject request_capsule(PyObject* array) {
  const PythonObject method = take_object(PyObject_GetAttrString(array, "__dlpack__"));
  const PythonObject no_arguments = take_object(PyTuple_New(0));
  const PythonObject keywords = take_object(Py_BuildValue("{s(ii)sO}", "max_version", 1, 0, "copy", Py_False));
  PyObject* const capsule = PyObject_Call(method.get(), no_arguments.get(), keywords.get());
  if (capsule != nullptr || PyErr_ExceptionMatches(PyExc_TypeError) == 0) return take_object(capsule);
  PyErr_Clear();
  return take_object(PyObject_CallNoArgs(method.get()));
}

/// PyTorch may negate a tensor by setting a flag, and exports such a one with the wrong sign.
inline bool is_lazily_negated(PyObject* array) {
  if (PyObject_HasAttrString(array, "is_neg") == 0) return false;
  return take_object(PyObject_CallMethod(array, "is_neg", nullptr)).get() == Py_True;
}

inline std::unique_ptr<BorrowedArray> borrow_tensor(PyObject* source) {
  if (is_lazily_negated(source)) fail_tensor({"is negated only by a flag. Call its resolve_neg()."});
  auto array = std::make_unique<BorrowedArray>(request_capsule(source));
  if (const auto* const versioned = tensor_in<VersionedTensor>(array->keeper.get())) {
    array->version = versioned->version;
    if (versioned->version.major != 1) return array;  // whose other fields may have moved: import_tensor refuses it
    array->flags = versioned->flags;
    array->dl_tensor = versioned->dl_tensor;
  } else if (const auto* const plain = tensor_in<DLManagedTensor>(array->keeper.get())) {
    array->dl_tensor = plain->dl_tensor;
  } else {
    fail_tensor({"is missing: __dlpack__ has not returned a capsule of one."});
  }
  return array;
}

/// Null if `source` is no array, or if no View has its element type or rank.
inline std::unique_ptr<BorrowedArray> borrow_array(PyObject* source, bool wants_host_memory) {
  if (wants_host_memory && PyObject_CheckBuffer(source) != 0) {
    if (PyObject* const memory_view = PyMemoryView_FromObject(source)) return borrow_buffer(PythonObject(memory_view));
    PyErr_Clear();  // an array on a GPU has the method too
  }
  return PyObject_HasAttrString(source, "__dlpack__") != 0 ? borrow_tensor(source) : nullptr;
}

}  // namespace Kokkos::Impl
