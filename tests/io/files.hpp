// Files for the tests of readers and writers.
#pragma once

#include <unistd.h>

#include <fstream>
#include <sstream>

#include "support/test.hpp"

namespace test {

/// A file that lasts as long as this object.
struct File {
  explicit File(const std::string& bytes = "") {
    if (!(std::ofstream(path, std::ios::binary) << bytes)) throw std::runtime_error("Cannot write " + path);
  }
  ~File() { std::remove(path.c_str()); }

  static inline int count = 0;
  std::string path =
      testing::TempDir() + "sporos_" + std::to_string(getpid()) + "_" + std::to_string(++count) + ".data";
};

inline std::string contents(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// The elements of a rank-2 View in any space, row by row.
template <class View>
std::vector<typename View::non_const_value_type> rows_of(const View& view) {
  const auto host = on_host(view);
  std::vector<typename View::non_const_value_type> values(host.size());
  for (std::size_t i = 0; i < host.size(); ++i) values[i] = host(i / host.extent(1), i % host.extent(1));
  return values;
}

/// The bytes of a .npy file as NumPy 1.24 writes it, for a dictionary of up to 115 characters.
inline std::string npy_bytes(const std::string& dictionary, const std::string& data, char version = 1) {
  std::string start = "\x93NUMPY" + (version == 1 ? std::string{1, 0, 118, 0} : std::string{version, 0, 116, 0, 0, 0});
  start += dictionary;
  start.resize(127, ' ');
  return start + '\n' + data;
}

}  // namespace test
