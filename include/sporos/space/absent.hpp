// Makes the name of a back end that is off say how to turn it on.
#pragma once

#include <sporos/base/macros.hpp>

// The names come in by a using-directive, so a program's own `class Cuda;` in namespace Kokkos hides them.
namespace sporos::impl_absent {}
namespace Kokkos {
using namespace sporos::impl_absent;
}

/// Makes any use of `Kokkos::Name` an error with this sentence, where the compiler can.
#if defined(SPOROS_UNAVAILABLE)
#define SPOROS_ABSENT(Name, sentence)      \
  namespace sporos::impl_absent {          \
  class SPOROS_UNAVAILABLE(sentence) Name; \
  }
#else
#define SPOROS_ABSENT(Name, sentence)
#endif
