// begin, end, cbegin and cend for Views.
#pragma once

#include <Kokkos_Core.hpp>
#include <sporos/view/iterator.hpp>
