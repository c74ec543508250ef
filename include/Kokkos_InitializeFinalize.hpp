// initialize, finalize and their settings.
#pragma once

#include <sporos/backends.hpp>
