// initialize, finalize and their settings.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
