// Lets a function that nanobind binds take and return Views, as arrays of NumPy, CuPy or PyTorch, with no copy.
#pragma once

#include <sporos/io/python/initialize.hpp>
#include <sporos/io/python/result.hpp>
#include <sporos/io/python/signature.hpp>

#include <nanobind/nanobind.h>

namespace nanobind::detail {

template <class Data, class... Rest>
struct type_caster<Kokkos::View<Data, Rest...>> {
  using Value = Kokkos::View<Data, Rest...>;

  static constexpr auto Name = const_name(Kokkos::Impl::python_signature<Value>().text);

  /// This may not throw, so an exception waits until the View is asked for.
  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    const bool may_convert = (flags & std::uint8_t(cast_flags::convert)) != 0;
    Kokkos::Impl::PythonObject note = m_argument.load(source.ptr(), may_convert);
    m_error = PyErr_Occurred() != nullptr ? std::make_exception_ptr(python_error()) : nullptr;
    if (note == nullptr) return m_error != nullptr;
    if (cleanup != nullptr) cleanup->append(note.release());
    return true;
  }

  static handle from_cpp(const Value& view, rv_policy policy, cleanup_list* cleanup) noexcept {
    PyObject* const lender = policy == rv_policy::reference_internal && cleanup != nullptr ? cleanup->self() : nullptr;
    return Kokkos::Impl::python_result(view, {policy == rv_policy::reference, lender});
  }

  template <class Wanted>
  using Cast = movable_cast_t<Wanted>;

  template <class Wanted>
  bool can_cast() const noexcept {
    return m_error == nullptr;
  }

  explicit operator Value*() { return &view(); }
  explicit operator Value&() { return view(); }
  explicit operator Value&&() { return std::move(view()); }

 private:
  Value& view() {
    if (m_error != nullptr) std::rethrow_exception(m_error);
    return m_argument.view;
  }

  Kokkos::Impl::PythonArgument<Value> m_argument;
  std::exception_ptr m_error;
};

}  // namespace nanobind::detail
