// What YAKL includes in the one file that instantiates the allocation records of its memory space.
#pragma once

#include <impl/Kokkos_SharedAlloc.hpp>
