// Kokkos::Experimental::UniqueToken and its guards.
#pragma once

#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/concurrent/unique_token.hpp>
