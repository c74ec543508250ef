// Kokkos's internal extension points for Views and memory spaces, as adapters over those of Sporos.
#pragma once

#include <sporos/compat/deep_copy.hpp>
#include <sporos/compat/layout_order.hpp>
#include <sporos/compat/memory_space_access.hpp>
#include <sporos/compat/team_members.hpp>
#include <sporos/compat/view_mapping.hpp>
#include <sporos/compat/view_offset.hpp>
