// The execution policies.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/dispatch/team_sizes.hpp>
#include <sporos/policy/single.hpp>
