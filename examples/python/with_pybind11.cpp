// The module `fields`, through pybind11.
#include <sporos/io/pybind11.hpp>

#include "fields.hpp"

PYBIND11_MODULE(fields, module) {
  sporos::io::initialize_for_python();
  define_functions(module);
}
