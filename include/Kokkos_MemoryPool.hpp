// Kokkos::MemoryPool.
#pragma once

#include <sporos/concurrent/memory_pool.hpp>
