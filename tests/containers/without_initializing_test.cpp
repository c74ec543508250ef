// A container that is asked not to initialise shows tools no initialisation, not even of its own tables.
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_ScatterView.hpp>

#include "support/test.hpp"

namespace {

namespace KE = Kokkos::Experimental;

int initializations = 0;

SPACE_TEST(WithoutInitializing, ToolsSeeNoInitialization) {
  KE::ScatterView<int*, typename Space::array_layout, Space> scatter("scatter", 3);
  initializations = 0;
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback([](const char* name, std::uint32_t, std::uint64_t*) {
    initializations += std::string(name).find("initialization") != std::string::npos ? 1 : 0;
  });
  Kokkos::resize(Kokkos::WithoutInitializing, scatter, 5);
  KE::DynamicView<int*, Space>(Kokkos::view_alloc("dynamic", Kokkos::WithoutInitializing), 4, 16).resize_serial(9);
  const Kokkos::View<int*, Space> total("total", 5);
  Kokkos::Tools::Experimental::set_begin_parallel_for_callback(nullptr);
  EXPECT_EQ(initializations, 1);

  KE::contribute(total, scatter);
  EXPECT_EQ(test::to_vector(total), std::vector<int>(5));
}

}  // namespace
