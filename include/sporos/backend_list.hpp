// The list of back ends: one line for each. The defaults, start-up and the tests' spaces all follow from it.
//
// A back end describes itself in its names.hpp, in parts. The core needs those parts at different layers, so it reads
// this list once for each, with one of these macros defined. That is why neither file has `#pragma once`.
//
//   SPOROS_READ_REQUESTS     Define SPOROS_BACKEND_REQUESTED if the program asked for this back end by its macro.
//   SPOROS_READ_MACROS       If none was asked for, follow the compiler. Give the annotations: see base/macros.hpp.
//   SPOROS_READ_PRIMITIVES   Give a device's atomics, abort and back-off: see base/primitives.hpp.
//   SPOROS_READ_NAMES        Declare the classes and take a rank, or say that they are off: see space/defaults.hpp.
//   SPOROS_READ_DEFINITIONS  Include the spaces and the patterns: see dispatch/backend.hpp.
//   SPOROS_READ_SORTS        Give the vendor's sorts: see backend_sorts.hpp.
//   SPOROS_READ_DLPACK       Give DLPack's codes for its memory: see io/dlpack_devices.hpp.
//
// A names.hpp tests them in this order, and leaves out the parts that it does not need.

#include "../../backends/cuda/names.hpp"
#include "../../backends/emulated/names.hpp"
#include "../../backends/hip/names.hpp"
#include "../../backends/hpx/names.hpp"
#include "../../backends/openacc/names.hpp"
#include "../../backends/openmp/names.hpp"
#include "../../backends/openmp_target/names.hpp"
#include "../../backends/serial/names.hpp"
#include "../../backends/sycl/names.hpp"
#include "../../backends/threads/names.hpp"

// A program adds a back end of its own by compiling every file with -DSPOROS_EXTRA_BACKEND='"mine/names.hpp"'.
#if defined(SPOROS_EXTRA_BACKEND)
#include SPOROS_EXTRA_BACKEND
#endif
