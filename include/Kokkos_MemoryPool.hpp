// Kokkos::MemoryPool.
#pragma once

#include <sporos/compat/errors.hpp>
#include <sporos/compat/macros.hpp>
#include <sporos/concurrent/memory_pool.hpp>
