// is_execution_space and its kin.
#pragma once

#include <sporos/space/accessibility.hpp>
