// NpzFile and load_sparse_npz. scipy_test.py checks them on files that NumPy and SciPy write.
#include <sporos/io/npz.hpp>

#include <map>

#include "../fuzz.hpp"
#include "packing.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::View;
using sporos::io::load_sparse_npz;
using sporos::io::NpzFile;
using sporos::linalg::CsrMatrix;
using test::File;
using test::zip;
using Doubles = std::vector<double>;
using Vector = View<double*, HostSpace>;
using Matrix = CsrMatrix<float, Kokkos::Serial>;
using Arrays = std::map<std::string, std::string>;

template <class T>
std::string npy(const char* type, const std::vector<T>& elements, std::string shape = "") {
  if (shape.empty()) shape = std::to_string(elements.size()) + ",";
  std::string data(elements.size() * sizeof(T), '\0');
  std::copy_n(reinterpret_cast<const char*>(elements.data()), data.size(), data.begin());
  return test::npy_bytes(std::string("{'descr': '") + type + "', 'fortran_order': False, 'shape': (" + shape + "), }",
                         data);
}

std::string ints(const std::vector<std::int32_t>& elements) { return npy("=i4", elements); }
std::string longs(const std::vector<std::int64_t>& elements) { return npy("=i8", elements); }
std::string reals(const Doubles& elements, const char* shape = "") { return npy("=f8", elements, shape); }
std::string text(const char* three) {
  return test::npy_bytes("{'descr': '|S3', 'fortran_order': False, 'shape': (), }", three);
}

/// `changes` replace those of `arrays`.
std::string npz(const Arrays& arrays, Arrays changes = {}) {
  changes.insert(arrays.begin(), arrays.end());
  test::Members members;
  for (const auto& [name, bytes] : changes) members.emplace_back(name + ".npy", bytes);
  return zip(members, "compression=store");
}

// Each is [[0 1 0 2] [3 0 0 0]]. Some have their indices out of order, or repeated.
const std::string size = longs({2, 4});
const Arrays csr{{"format", text("csr")},
                 {"shape", size},
                 {"indptr", ints({0, 3, 4})},
                 {"indices", ints({3, 1, 3, 0})},
                 {"data", reals({1.5, 1, 0.5, 3})}};
const Arrays csc{{"format", text("csc")},
                 {"shape", size},
                 {"indptr", longs({0, 1, 2, 2, 3})},
                 {"indices", longs({1, 0, 0})},
                 {"data", ints({3, 1, 2})}};
const Arrays coo{{"format", text("coo")},
                 {"shape", size},
                 {"row", ints({0, 1, 0, 0})},
                 {"col", longs({3, 0, 1, 3})},
                 {"data", reals({4, 3, 1, -2})}};
const Arrays dia{{"format", text("dia")},
                 {"shape", size},
                 {"offsets", ints({3, -1, 1})},
                 {"data", reals({9, 9, 9, 2, 3, 9, 9, 9, 9, 1, 0, 9}, "3, 4")}};
const Arrays bsr{{"format", text("bsr")},
                 {"shape", size},
                 {"indptr", ints({0, 2})},
                 {"indices", ints({1, 0})},
                 {"data", reals({0, 2, 0, 0, 0, 1, 3, 0}, "2, 2, 2")}};

Matrix load(const Arrays& arrays, const Arrays& changes = {}, const sporos::io::NpzOptions& options = {}) {
  return load_sparse_npz<Matrix>(File(npz(arrays, changes)).path, options);
}

SPACE_TEST(Npz, LoadsArraysByNameInAnyOrder) {
  for (const char* options : {"compression=store", "compression=deflate", "zip64"}) {
    const File file(zip({{"x.npy", reals({1, 2})}, {"notes.txt", ""}, {"a/b.npy", reals({3, 4})}}, options));
    NpzFile arrays(file.path);
    EXPECT_EQ(arrays.names(), (std::vector<std::string>{"x", "a/b"}));
    const auto view = arrays.load<View<double*, Space>>("a/b");
    EXPECT_EQ(test::to_vector(view), (Doubles{3, 4}));
    arrays.load("x", view);
    EXPECT_EQ(test::to_vector(view), (Doubles{1, 2}));
    arrays.load("a/b", Kokkos::Experimental::OffsetView<double*, Space>(view, {-1}));
    EXPECT_EQ(test::to_vector(view), (Doubles{3, 4}));
  }
}

TEST(Npz, NamesWhatIsWrongAndStaysUsable) {
  const File file(npz({{"x", reals({1, 2})}, {"n", ints({1})}, {"huge", reals({1}, "1000000000000,")}}));
  NpzFile arrays(file.path);
  EXPECT_ERROR(arrays.load<Vector>("y"), "no array \"y\"", "holds \"huge\", \"n\", \"x\"");
  EXPECT_ERROR(arrays.load<Vector>("n"), file.path + "/n.npy", "holds int32");
  EXPECT_ERROR(arrays.load<Vector>("huge"), "but 8 follow");
  EXPECT_ERROR(arrays.load("x", Vector("three", 3)), "\"three\"");
  EXPECT_EQ(arrays.load<Vector>("x")(1), 2);
  EXPECT_ERROR(NpzFile(file.path, {100}), "max_unpacked_bytes");
  EXPECT_ERROR(NpzFile{File(reals({1})).path}, "Use load_npy");
  EXPECT_ERROR(NpzFile{File("").path}, "empty");
  EXPECT_ERROR(NpzFile{File("1,2,3").path}, "not a .npz");
  EXPECT_ERROR(load_sparse_npz<Matrix>(file.path), "lacks \"format.npy\"", "\"huge.npy\"");
  EXPECT_ERROR(NpzFile{File(zip({})).path}, "empty");
}

SPACE_TEST(SparseNpz, LoadsEveryFormat) {
  for (const Arrays& arrays : {csr, csc, coo, dia}) {
    const auto a = load_sparse_npz<CsrMatrix<double, Space>>(File(npz(arrays)).path);
    EXPECT_EQ(a.num_columns(), 4);
    EXPECT_EQ(test::to_vector(a.row_offsets()), (std::vector<int>{0, 2, 3}));
    EXPECT_EQ(test::to_vector(a.column_indices()), (std::vector<int>{1, 3, 0}));
    EXPECT_EQ(test::to_vector(a.values()), (Doubles{1, 2, 3}));
  }
  const auto blocks = load_sparse_npz<CsrMatrix<double, Space>>(File(npz(bsr)).path);
  EXPECT_EQ(test::to_vector(blocks.values()), (Doubles{0, 1, 0, 2, 3, 0, 0, 0}));
}

TEST(SparseNpz, RefusesDamagedArrays) {
  const struct {
    const Arrays& arrays;
    const char* name;
    std::string bytes;
    const char* cause;
  } cases[] = {{csr, "format", text("lil"), "its format is \"lil\""},
               {csr, "shape", longs({2}), "shape.npy\": it has 1 element(s), but the matrix needs 2"},
               {csr, "shape", longs({2, -4}), "element 1 is -4"},
               {csr, "shape", longs({2, 1LL << 31}), "too large for 32-bit indices"},
               {csr, "indptr", ints({0, 4}), "indptr.npy\": it has 2 element(s), but the matrix needs 3"},
               {csr, "indptr", ints({1, 3, 4}), "element 0 is 1"},
               {csr, "indptr", ints({0, 3, 3}), "element 2 is 3"},
               {csr, "indptr", ints({0, 5, 4}), "element 1 is 5"},
               {csc, "indptr", ints({0, 2, 1, 2, 3}), "element 2 is 1, but must be from 2 to 3"},
               {csr, "indices", ints({3, 1, 4, 0}), "indices.npy\": element 2 is 4, but must be from 0 to 3"},
               {csr, "indices", longs({3, 1, 1LL << 32, 0}), "element 2 is 4294967296"},
               {csr, "indices", ints({3, 1, 3}), "needs 4"},
               {csr, "indices", reals({3, 1, 3, 0}), "must be int32 or int64"},
               {csc, "indices", ints({2, 0, 0}), "element 0 is 2"},
               {csr, "data", reals({1, 2, 3, 4}, "2, 2"), "must have rank 1"},
               {csr, "data", reals({1e39, 2, 3, 4}), "(0, 3) is too large for a float"},
               {csr, "data", npy("=c8", Doubles(4)), "the matrix is complex"},
               {csr, "data", npy("=f2", std::vector<std::int16_t>(4)), "holds float16"},
               {coo, "row", ints({0, -1, 0, 0}), "row.npy\": element 1 is -1"},
               {coo, "col", ints({0, 0, 0, 4}), "col.npy\": element 3 is 4"},
               {coo, "col", ints({0}), "needs 4"},
               {coo, "shape", longs({2000000000, 4}), "NpzOptions::max_empty_rows"},
               {dia, "offsets", ints({0}), "needs 3"},
               {bsr, "shape", longs({3, 4}), "blocks of 2 x 2 do not tile"},
               {bsr, "data", reals({}, "2, 0, 2"), "blocks of 0 x 2"},
               {bsr, "indices", ints({2, 0}), "element 0 is 2"}};
  for (const auto& one : cases) EXPECT_ERROR(load(one.arrays, {{one.name, one.bytes}}), one.cause);
  EXPECT_EQ(load(coo, {{"shape", longs({10, 4})}}, {10000, 6}).num_rows(), 10);
  EXPECT_ERROR(load(coo, {{"shape", longs({10, 4})}}, {10000, 5}), "10 rows for only 4 entries");
}

// Damage to the archive itself meets a checksum. So this damages the arrays, and packs them afterwards.
TEST(Fuzz, SparseNpz) {
  const test::Texts words{"0", "1", "\1", "\2", std::string(1, '\0'), "\xff\xff\xff\x7f", "\xff", "i8", "b1", ","};
  test::Texts samples;
  for (const Arrays& arrays : {csr, csc, coo, dia, bsr}) {
    std::string& sample = samples.emplace_back();
    for (const auto& [name, bytes] : arrays) sample.append(name).append("=").append(bytes).append(";");
  }
  test::fuzz(samples, words, [](const std::string& path, const std::string& sample) {
    Arrays damaged;
    std::istringstream parts(sample);
    for (std::string name; std::getline(parts, name, '=');) {
      std::getline(parts, damaged[name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz"))], ';');
    }
    std::remove(path.c_str());  // some file systems wait for the disk when a file is overwritten
    std::ofstream(path, std::ios::binary) << npz(damaged);
    test::expect_sound(load_sparse_npz<Matrix>(path));
  });
}

TEST(Fuzz, Npz) {
  const test::Members members{{"x.npy", reals({1, 2})}, {"y.npy", reals({3})}};
  const test::Texts samples{zip(members), zip(members, "zip64"), zip(members, "compression=store")};
  const test::Texts words{"0", "\xff\xff\xff\xff", std::string(4, '\0'), "PK\1\2", "PK\3\4", "\x1b"};
  test::fuzz(samples, words, [](const std::string& path, const std::string&) {
    EXPECT_EQ(test::to_vector(NpzFile(path).load<Vector>("x")), (Doubles{1, 2}));
  });
}

}  // namespace
