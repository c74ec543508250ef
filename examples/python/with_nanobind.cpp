// The module `fields`, through nanobind.
#include <sporos/io/nanobind.hpp>

#include "fields.hpp"

NB_MODULE(fields, module) {
  sporos::io::initialize_for_python();
  define_functions(module);
}
