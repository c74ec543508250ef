// The atomic operations.
#pragma once

#include <sporos/numeric/atomic.hpp>
