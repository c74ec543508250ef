// The functions of the Python module `fields`. They work on the arrays of NumPy, PyTorch or CuPy, with no copy:
//
//   import fields, torch
//   u = torch.rand(100, 100, dtype=torch.float64, device="cuda")
//   fields.scale(u, 2.0)        # a kernel on torch's memory
//   bend = fields.laplacian(u)  # a tensor on a View's memory
#pragma once

#include <Kokkos_Core.hpp>

// LayoutStride takes an array in any order, and any slice of one. With const elements, a View takes read-only ones too.
template <class Element, class Space>
using Field = Kokkos::View<Element**, Kokkos::LayoutStride, Space>;

template <class Space>
using Cells = Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>;

// No fence is needed: a call that takes or returns a View ends when its kernels have.
template <class Space>
void scale(const Field<double, Space>& u, double factor) {
  Kokkos::parallel_for(
      "scale", Cells<Space>({0, 0}, {u.extent(0), u.extent(1)}),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t j) { u(i, j) *= factor; });
}

template <class Space>
Kokkos::View<double**, Space> laplacian(const Field<const double, Space>& u) {
  const auto inner = [&](int r) { return u.extent(r) > 2 ? u.extent(r) - 2 : 0; };
  const Kokkos::View<double**, Space> result("laplacian", inner(0), inner(1));
  Kokkos::parallel_for(
      "laplacian", Cells<Space>({0, 0}, {inner(0), inner(1)}), KOKKOS_LAMBDA(std::int64_t i, std::int64_t j) {
        result(i, j) = u(i, j + 1) + u(i + 2, j + 1) + u(i + 1, j) + u(i + 1, j + 2) - 4 * u(i + 1, j + 1);
      });
  return result;
}

// pybind11 and nanobind spell this alike. Each function gets an overload for each space, and an array picks its own.
template <class Module, class Space = Kokkos::DefaultExecutionSpace>
void define_functions(Module& module) {
  module.def("scale", &scale<Space>, "Multiplies a field by a factor, in place.");
  module.def("laplacian", &laplacian<Space>, "The five-point Laplacian at the inner points of a field.");
  using Host = Kokkos::DefaultHostExecutionSpace;
  if constexpr (!std::is_same_v<Space, Host>) define_functions<Module, Host>(module);
}
