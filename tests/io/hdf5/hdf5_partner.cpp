// The C++ side of h5py_test.py and vtk_test.py. Its first argument names one of the functions below.
#include <Kokkos_Core.hpp>
#include <sporos/io/hdf5.hpp>

#include <csignal>
#include <iostream>

namespace {

using sporos::io::Hdf5Reader;
using sporos::io::Hdf5Writer;

/// Copies the arrays "TYPE/0", "TYPE/1" and so on, and the attributes "TYPE/one" and "TYPE/list".
template <class T>
void copy_group(const Hdf5Reader& from, Hdf5Writer& to) {
  using Array = Kokkos::View<T***, Kokkos::LayoutLeft>;
  const std::string group = Kokkos::Impl::element_type_of<Array>.name() + "/";
  if (!from.has(group)) return;
  for (int number = 0; from.has(group + std::to_string(number)); ++number) {
    to.save(group + std::to_string(number), from.load<Array>(group + std::to_string(number)));
  }
  to.save_attribute(group + "one", from.load_attribute<T>(group + "one"));
  to.save_attribute(group + "list", from.load_attribute<std::vector<T>>(group + "list"));
}

template <class... T>
void copy_groups(const Hdf5Reader& from, Hdf5Writer& to) {
  (copy_group<T>(from, to), ...);
}

/// Copies a group for each type of element, and the attributes "text/0", "text/1" and so on.
void copy(const std::string& source, const std::string& target) {
  using Kokkos::Experimental::bhalf_t;
  using Kokkos::Experimental::half_t;
  const Hdf5Reader from(source);
  Hdf5Writer to(target);
  copy_groups<bool, std::int8_t, std::uint16_t, std::int32_t, std::uint64_t, half_t, bhalf_t, float, double,
              Kokkos::complex<float>, Kokkos::complex<double>>(from, to);
  for (int number = 0; from.has_attribute("text/" + std::to_string(number)); ++number) {
    const std::string name = "text/" + std::to_string(number);
    to.save_attribute(name, from.load_attribute<std::string>(name));
  }
  to.commit();
}

void be_killed_while_saving(const std::string& path) {
  Hdf5Writer file(path);
  file.save("zeros", Kokkos::View<double***, Kokkos::LayoutLeft>("zeros", 100, 100, 100));
  std::raise(SIGKILL);
}

/// Saves grids of 1 to 3 axes. The fields "height" and "100%b" are x + 100 y + 10000 z, and "place" is (x, y, z).
void save_grids(const std::string& folder) {
  using Kokkos::ALL;
  const sporos::io::RegularGrid solid{{70, 60, 50}, {1, -2, 3}, {0.5, 0.25, 2}};
  const Kokkos::View<double***, Kokkos::HostSpace> height("height", 70, 60, 50);
  const Kokkos::View<float****, Kokkos::LayoutLeft, Kokkos::HostSpace> place("place", 70, 60, 50, 3);
  for (int number = 0; number < 70 * 60 * 50; ++number) {
    const int at[] = {number % 70, number / 70 % 60, number / (70 * 60)};
    const auto point = Kokkos::subview(place, at[0], at[1], at[2], ALL);
    for (int r = 0; r < 3; ++r) point(r) = static_cast<float>(solid.origin[r] + at[r] * solid.spacing[r]);
    height(at[0], at[1], at[2]) = point(0) + 100.0 * point(1) + 10000.0 * point(2);
  }

  const auto save = [&](std::size_t axes, const auto& heights, const auto& places) {
    sporos::io::RegularGrid grid = solid;
    grid.extents.resize(axes);
    grid.origin.resize(axes);
    grid.spacing.resize(axes);
    Hdf5Writer file(folder + "/" + std::to_string(axes) + ".hdf");
    file.save_grid(grid);
    file.save_field("height", heights);
    file.save_field("100%b", heights);
    file.save_field("place", places);
    file.save("not/shown", heights);
    file.save_attribute("time", 1.5);
    file.commit();
  };
  save(1, Kokkos::subview(height, ALL, 0, 0), Kokkos::subview(place, ALL, 0, 0, ALL));
  save(2, Kokkos::subview(height, ALL, ALL, 0), Kokkos::subview(place, ALL, ALL, 0, ALL));
  save(3, height, place);
}

}  // namespace

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard;
  const std::vector<std::string> words(argv + 1, argv + argc);
  try {
    if (words.at(0) == "copy") copy(words.at(1), words.at(2));
    if (words.at(0) == "be_killed_while_saving") be_killed_while_saving(words.at(1));
    if (words.at(0) == "save_grids") save_grids(words.at(1));
  } catch (const sporos::Error& error) {
    std::cout << error.what() << "\n";
    return 1;
  }
}
