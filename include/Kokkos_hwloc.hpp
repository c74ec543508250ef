// The machine's topology.
#pragma once

#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/runtime/topology.hpp>
