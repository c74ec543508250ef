// Kokkos's internal extension points for Views and memory spaces, as adapters over those of Sporos.
#pragma once
