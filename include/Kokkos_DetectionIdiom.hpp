// The detection idiom.
#pragma once

#include <sporos/base/detection.hpp>
