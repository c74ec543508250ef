// Kokkos::Experimental::ErrorReporter.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/containers/error_reporter.hpp>
