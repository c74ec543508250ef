// The detection idiom.
#pragma once

#include <sporos/base/detection.hpp>
#include <sporos/compat/macros.hpp>
