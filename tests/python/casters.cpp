// The module that casters_test.py tries, through either binding library.
#include <Kokkos_Core.hpp>

#if defined(WITH_NANOBIND)
#include <sporos/io/nanobind.hpp>

#include <nanobind/stl/vector.h>
namespace py = nanobind;
using Policy = py::rv_policy;
#define DEFINE_MODULE NB_MODULE
#else
#include <sporos/io/pybind11.hpp>

#include <pybind11/stl.h>
namespace py = pybind11;
using Policy = py::return_value_policy;
#define DEFINE_MODULE PYBIND11_MODULE
#endif

#include <thread>

namespace {

using Kokkos::HostSpace;
using Kokkos::LayoutStride;
using Kokkos::View;
using DeviceSpace = Kokkos::DefaultExecutionSpace::memory_space;

template <class Data, class Memory = HostSpace>
using Strided = View<Data, LayoutStride, Memory>;
using Unmanaged = View<double*, HostSpace, Kokkos::MemoryUnmanaged>;

template <class... Views>
void define_same(py::module_& module) {
  (module.def("same", [](Views view) { return view; }), ...);
}

/// These are destroyed after the interpreter has ended, and after Kokkos::finalize.
template <class Memory>
Strided<double*, Memory> kept;

/// Sets every element to 2, slowly. The View is kept, so that no destructor waits for the kernel.
template <class Space, class Memory>
void fill_slowly(const Strided<double*, Memory>& view, int steps) {
  kept<Memory> = view;
  Kokkos::parallel_for(
      "fill_slowly", Kokkos::RangePolicy<Space>(0, view.size()), KOKKOS_LAMBDA(int i) {
        double root = i;
        for (int step = 0; step < steps; ++step) root = Kokkos::sqrt(root + 2);
        view(i) = Kokkos::round(root);
      });
}

template <class Memory, class Space = Kokkos::DefaultExecutionSpace>
void define_space(py::module_& parent, const char* name) {
  using Line = Strided<double*, Memory>;
  py::module_ module = parent.def_submodule(name);
  module.def("zeros", [](int count) { return View<double*, Memory>("zeros", count); });
  module.def("zeros_of",
             [](const py::object& library) { return library.attr("from_dlpack")(View<double*, Memory>("zeros", 3)); });
  module.def("fill_slowly", &fill_slowly<Space, Memory>);
  module.def("keep", [](const Line& view) { kept<Memory> = view; });
  module.def("kept", [] { return kept<Memory>; });
  module.def("owners", [] { return kept<Memory>.use_count(); });
  module.def("drop", [] { kept<Memory> = {}; });
  module.def("drop_on_another_thread", [] {
    const py::gil_scoped_release released;
    std::thread([] { kept<Memory> = {}; }).join();
  });
  module.def("to_host", [](const Strided<const double*, Memory>& view) {
    View<double*, HostSpace> copy("copy", view.size());
    Kokkos::deep_copy(copy, view);
    return copy;
  });
  module.def("as_const", [](const Line& view) { return Strided<const double*, Memory>(view); });
  module.def("first_of", [](const std::vector<Line>& views) { return views.at(0); });
}

struct Grid {
  Grid() { ++alive; }
  ~Grid() { --alive; }

  Unmanaged cells() { return Unmanaged(values, 3); }

  double values[3] = {1, 2, 3};
  static inline int alive = 0;
};

}  // namespace

DEFINE_MODULE(casters, module) {
  sporos::io::initialize_for_python();
  module.def("finalize", &Kokkos::finalize);
  module.attr("has_device") = !Kokkos::SpaceAccessibility<HostSpace, DeviceSpace>::accessible;

  define_same<Strided<bool*>, Strided<std::int8_t*>, Strided<std::int64_t*>, Strided<std::uint16_t*>,
              Strided<Kokkos::Experimental::half_t*>, Strided<Kokkos::Experimental::bhalf_t*>, Strided<float*>,
              Strided<Kokkos::complex<double>*>, View<double, HostSpace>, Strided<double*>, Strided<double***>,
              Strided<const double*>>(module);
  if constexpr (!std::is_same_v<DeviceSpace, HostSpace>) {
    define_same<Strided<bool*, DeviceSpace>, Strided<float*, DeviceSpace>, View<double, DeviceSpace>,
                Strided<double*, DeviceSpace>, Strided<double***, DeviceSpace>>(module);
  }

  module.def("order", [](const View<double**, Kokkos::LayoutRight, HostSpace>&, double) { return "C"; });
  module.def("order", [](const View<double**, Kokkos::LayoutLeft, HostSpace>&, double) { return "F"; });
  module.def("order", [](const Strided<double**>&, double) { return "neither"; });
  module.def("last_of_points", [](const View<const float* [3], HostSpace>& p) { return p(p.extent(0) - 1, 2); });
  module.def("without_memory", [] { return View<double, HostSpace>(); });

  define_space<HostSpace, Kokkos::DefaultHostExecutionSpace>(module, "host");
  define_space<DeviceSpace>(module, "device");
#if defined(KOKKOS_HAS_SHARED_HOST_PINNED_SPACE)
  define_space<Kokkos::SharedHostPinnedSpace>(module, "pinned");
#endif
#if defined(KOKKOS_HAS_SHARED_SPACE)
  define_space<Kokkos::SharedSpace>(module, "shared");
#endif

  module.def("set_first", [](const Unmanaged& view, double value) { view(0) = value; });
  module.def("grids_alive", [] { return Grid::alive; });
  py::class_<Grid>(module, "Grid")
      .def(py::init<>())
      .def("cells", &Grid::cells, Policy::reference_internal)
      .def("cells_on_trust", &Grid::cells, Policy::reference)
      .def("cells_by_default", &Grid::cells);
}
