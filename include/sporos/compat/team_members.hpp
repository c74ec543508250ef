// Kokkos's names for the team members of GPUs, on which EKAT overloads. Each is complete where its back end is on.
#pragma once

namespace Kokkos::Impl {

template <class Gpu>
class GpuTeamMember;
struct CudaVendor;
struct HipVendor;

using CudaTeamMember = GpuTeamMember<CudaVendor>;
using HIPTeamMember = GpuTeamMember<HipVendor>;

}  // namespace Kokkos::Impl
