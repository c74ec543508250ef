// The numeric traits.
#pragma once

#include <sporos/numeric/limits.hpp>
