// The execution policies.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/dispatch/team_sizes.hpp>
