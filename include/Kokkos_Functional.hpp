// Hashes and comparisons as function objects.
#pragma once

#include <sporos/containers/functional.hpp>
