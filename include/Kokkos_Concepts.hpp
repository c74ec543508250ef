// is_execution_space and its kin.
#pragma once

#include <sporos/compat/macros.hpp>
#include <sporos/space/accessibility.hpp>
