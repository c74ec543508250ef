// A folder for each test of HDF5 files, and arrays whose elements tell where they belong.
#pragma once

#include <sporos/io/hdf5.hpp>

#include <sys/resource.h>

#include <csignal>

#include "../files.hpp"

namespace test {

using sporos::io::Hdf5Reader;
using sporos::io::Hdf5Writer;
using sporos::io::Slab;
using Indices = std::vector<std::int64_t>;

/// It lasts as long as this object.
struct Folder {
  Folder() { std::filesystem::create_directory(name); }
  ~Folder() { std::filesystem::remove_all(name); }

  std::ptrdiff_t entries() const { return std::distance(std::filesystem::directory_iterator(name), {}); }

  std::string name = testing::TempDir() + "sporos_hdf5_" + std::to_string(getpid());
  std::string path = name + "/run.h5";
};

/// Stands in for a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &m_before);
    const rlimit limit{bytes, m_before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &m_before);
    std::signal(SIGXFSZ, m_handler);
  }

 private:
  rlimit m_before{};
  void (*m_handler)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

using HostBlock = Kokkos::View<double***, Kokkos::LayoutRight, Kokkos::HostSpace>;

inline double code_of(std::int64_t i, std::int64_t j, std::int64_t k) { return 1e6 * i + 1e3 * j + k; }

/// Calls `visit(element, code)` for a View on the host that starts at `offsets` of a global array.
template <class ViewType, class Visit>
void for_each_element(const ViewType& view, const Indices& offsets, const Visit& visit) {
  for (int i = 0; i < view.extent_int(0); ++i) {
    for (int j = 0; j < view.extent_int(1); ++j) {
      for (int k = 0; k < view.extent_int(2); ++k) {
        visit(view(i, j, k), code_of(offsets[0] + i, offsets[1] + j, offsets[2] + k));
      }
    }
  }
}

template <class ViewType = HostBlock>
ViewType coded(const Indices& extents, const Indices& offsets = {0, 0, 0}) {
  ViewType view("block", extents[0], extents[1], extents[2]);
  const auto host = Kokkos::create_mirror_view(view);
  for_each_element(host, offsets, [](double& element, double code) { element = code; });
  Kokkos::deep_copy(view, host);
  return view;
}

template <class ViewType>
int wrong_elements(const ViewType& view, const Indices& offsets = {0, 0, 0}) {
  const HostBlock host("host", view.extent(0), view.extent(1), view.extent(2));
  Kokkos::deep_copy(host, view);
  int wrong = 0;
  for_each_element(host, offsets, [&](double element, double code) { wrong += element != code ? 1 : 0; });
  return wrong;
}

/// All but one layer of ghost cells.
template <class ViewType>
auto interior(const ViewType& view) {
  const auto inside = [&](int r) { return std::pair(1, view.extent_int(r) - 1); };
  return Kokkos::subview(view, inside(0), inside(1), inside(2));
}

/// A small file, with the array "u" of extents (2, 3, 4).
inline void save_checkpoint(const std::string& path, int step = 1) {
  Hdf5Writer file(path);
  file.save("u", coded({2, 3, 4}));
  file.save_attribute("step", step);
  file.commit();
}

}  // namespace test
