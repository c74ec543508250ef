// The functions of <bit>, for kernels.
#pragma once

#include <sporos/numeric/bits.hpp>
