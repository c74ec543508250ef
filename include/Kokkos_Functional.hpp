// Hashes and comparisons as function objects.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/containers/functional.hpp>
