// Kokkos::Experimental::UniqueToken and its guards.
#pragma once

#include <sporos/concurrent/unique_token.hpp>
