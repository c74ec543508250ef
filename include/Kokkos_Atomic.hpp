// The atomic operations.
#pragma once

#include <sporos/compat/desul.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/numeric/atomic.hpp>
