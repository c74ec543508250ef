// Kokkos::abort.
#pragma once

#include <sporos/base/abort.hpp>
