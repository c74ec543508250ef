// The readers without libarchive. In a build with it, this file shares a program with those of archives/, and each must
// keep its own definitions.
#undef SPOROS_ENABLE_ARCHIVES

#include <sporos/io/matrix_market.hpp>
#include <sporos/io/npz.hpp>

#include "files.hpp"

TEST(WithoutArchives, RefusalsNameTheOption) {
  using Vector = Kokkos::View<double*, Kokkos::HostSpace>;
  const std::string zip = "PK\3\4";
  std::string tar(257, 'x');
  tar.append("ustar", sizeof "ustar");
  for (const std::string& start : {std::string("\x1f\x8b\x08"), zip, tar}) {
    const test::File file(start);
    EXPECT_ERROR(sporos::io::read_matrix_market<Vector>(file.path), file.path, "SPOROS_ENABLE_ARCHIVES");
  }
  EXPECT_ERROR(sporos::io::NpzFile{test::File(zip).path}, "SPOROS_ENABLE_ARCHIVES");
}
