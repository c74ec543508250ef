// Lets a function that pybind11 binds take and return Views, as arrays of NumPy, CuPy or PyTorch, with no copy.
#pragma once

#include <sporos/io/python/initialize.hpp>
#include <sporos/io/python/result.hpp>
#include <sporos/io/python/signature.hpp>

#include <pybind11/pybind11.h>

namespace pybind11::detail {

template <class Data, class... Rest>
class type_caster<Kokkos::View<Data, Rest...>> {
  using ViewType = Kokkos::View<Data, Rest...>;

 public:
  static constexpr auto name = const_name(Kokkos::Impl::python_signature<ViewType>().text);

  bool load(handle source, bool may_convert) {
    const Kokkos::Impl::PythonObject note = m_argument.load(source.ptr(), may_convert);
    if (PyErr_Occurred() != nullptr) throw error_already_set();
    if (note == nullptr) return false;
    try {
      loader_life_support::add_patient(note.get());
    } catch (const cast_error&) {  // NOLINT(bugprone-empty-catch): outside a bound function, no call will end
    }
    return true;
  }

  static handle cast(const ViewType& view, return_value_policy policy, handle parent) {
    PyObject* const lender = policy == return_value_policy::reference_internal ? parent.ptr() : nullptr;
    PyObject* const array = Kokkos::Impl::python_result(view, {policy == return_value_policy::reference, lender});
    if (array == nullptr) throw error_already_set();
    return array;
  }

  template <class Wanted>
  using cast_op_type = movable_cast_op_type<Wanted>;

  operator ViewType*() { return &m_argument.view; }
  operator ViewType&() { return m_argument.view; }
  operator ViewType&&() && { return std::move(m_argument.view); }

 private:
  Kokkos::Impl::PythonArgument<ViewType> m_argument;
};

}  // namespace pybind11::detail
