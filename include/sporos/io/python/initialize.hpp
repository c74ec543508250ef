// Starting Sporos from a Python module, which has no main.
#pragma once

#include <sporos/backends.hpp>

#include <Python.h>

namespace sporos::io {

/// Calls Kokkos::initialize unless that is in effect, and then also Kokkos::finalize once the interpreter has ended.
inline void initialize_for_python() {
  if (Kokkos::is_initialized()) return;
  Kokkos::initialize();
  Py_AtExit([] {
    try {
      if (Kokkos::is_initialized()) Kokkos::finalize();
    } catch (const sporos::Error& error) {
      Kokkos::abort(error.what());  // a kernel has faulted, and nobody is left to catch that
    }
  });
}

}  // namespace sporos::io
