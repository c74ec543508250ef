// The View types that language bindings use.
#pragma once

#include <Kokkos_DynRankView.hpp>
#include <sporos/containers/interop.hpp>
