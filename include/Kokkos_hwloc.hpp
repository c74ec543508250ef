// The machine's topology.
#pragma once

#include <sporos/runtime/topology.hpp>
