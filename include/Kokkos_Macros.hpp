// The annotation, version and back end macros.
#pragma once

#include <sporos/base/macros.hpp>
#include <sporos/compat/macros.hpp>
