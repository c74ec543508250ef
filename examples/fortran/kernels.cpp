// A kernel that Fortran calls. An assumed-shape argument arrives as a descriptor, with the extents and the strides.
#include <Kokkos_Core.hpp>

#include <ISO_Fortran_binding.h>

#include <algorithm>
#include <cstdio>

namespace {

using Section = Kokkos::View<double**, Kokkos::LayoutStride, Kokkos::HostSpace>;

/// A View of the Fortran array's own memory. Its indices start at 0.
Section view_of(const CFI_cdesc_t& array) {
  constexpr CFI_index_t bytes = sizeof(double);
  Kokkos::LayoutStride layout;
  for (int r = 0; r < 2; ++r) {
    const CFI_dim_t& dimension = array.dim[r];
    if (dimension.sm < 0 || dimension.sm % bytes != 0) {
      throw std::invalid_argument("A View's strides go forwards by whole elements. Pass a copy of the section.");
    }
    layout.dimension[r] = std::max<CFI_index_t>(dimension.extent, 0);  // gfortran gives x(k:1) an extent of 2 - k
    layout.stride[r] = dimension.sm / bytes;
  }
  return Section(static_cast<double*>(array.base_addr), layout);
}

void add_squares(const Section& x_on_host, const Section& y_on_host) {
  if (x_on_host.extents() != y_on_host.extents()) throw std::invalid_argument("x and y differ in shape.");

  // Where kernels run on the host, these are the sections themselves, and nothing is copied.
  const auto x = Kokkos::create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace(), x_on_host);
  const auto y = Kokkos::create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace(), y_on_host);

  // In Fortran the first index is the fastest.
  using Cells = Kokkos::MDRangePolicy<Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>>;
  Kokkos::parallel_for(
      "add_squares", Cells({0, 0}, {y.extent(0), y.extent(1)}),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t j) { y(i, j) += x(i, j) * x(i, j); });
  Kokkos::deep_copy(y_on_host, y);
}

/// No exception may unwind through Fortran. The result is 0 if all went well.
template <class Action>
int status_of(const Action& action) {
  try {
    action();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

}  // namespace

extern "C" int kernels_initialize() {
  return status_of([] { Kokkos::initialize(); });
}

extern "C" int kernels_finalize() { return status_of(Kokkos::finalize); }

extern "C" int kernels_add_squares(const CFI_cdesc_t* x, const CFI_cdesc_t* y) {
  return status_of([&] { add_squares(view_of(*x), view_of(*y)); });
}
