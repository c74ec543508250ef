// save_npy and load_npy. numpy_test.py checks every element type against NumPy itself.
#include <sporos/io/npy.hpp>

#if !defined(_WIN32)
#include <sys/resource.h>
#include <sys/stat.h>
#endif

#include <csignal>
#include <numeric>
#include <thread>

#include "files.hpp"

namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Kokkos::HostSpace;
using Kokkos::View;
using sporos::io::load_npy;
using sporos::io::save_npy;
using test::File;
using test::npy_bytes;
using test::rows_of;

using Table = View<std::int16_t**, HostSpace>;
using Row = View<std::int16_t*, HostSpace>;

// Files that exist must stay readable, so these bytes, which NumPy wrote, never change. Both are [[1 2 3] [4 5 6]].
const std::string by_rows = "\1\0\2\0\3\0\4\0\5\0\6\0"s;
const std::string c_little = npy_bytes("{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }", by_rows);
const std::string fortran_big =
    npy_bytes("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", "\0\1\0\4\0\2\0\5\0\3\0\6"s, 2);
const std::vector<std::int16_t> one_to_six{1, 2, 3, 4, 5, 6};

Table load(const std::string& bytes) { return load_npy<Table>(File(bytes).path); }
std::string described(const std::string& type, const std::string& shape, const std::string& data = by_rows) {
  return npy_bytes("{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + ", }", data);
}

SPACE_TEST(Npy, LoadsEitherOrderIntoAnyLayout) {
  for (const std::string& bytes : {c_little, fortran_big}) {
    const File file(bytes);
    EXPECT_EQ(rows_of(load_npy<View<std::int16_t**, Kokkos::LayoutLeft, Space>>(file.path)), one_to_six);
    EXPECT_EQ(rows_of(load_npy<View<const std::int16_t* [3], Kokkos::LayoutRight, Space>>(file.path)), one_to_six);
    const auto strided = load_npy<View<std::int16_t**, Kokkos::LayoutStride, Space>>(file.path);
    EXPECT_EQ(rows_of(strided), one_to_six);
    EXPECT_EQ(strided.label(), file.path);
  }
}

SPACE_TEST(Npy, SavesTheBytesThatNumPyWould) {
  const File file(c_little);
  const View<std::int16_t**, Kokkos::LayoutLeft, Space> around("around", 4, 3);
  const auto slice = Kokkos::subview(around, std::pair(1, 3), Kokkos::ALL);
  load_npy(file.path, slice);
  EXPECT_EQ(rows_of(around), (std::vector<std::int16_t>{0, 0, 0, 1, 2, 3, 4, 5, 6, 0, 0, 0}));

  save_npy(file.path, slice);
  EXPECT_EQ(test::contents(file.path),
            npy_bytes("{'descr': '<i2', 'fortran_order': True, 'shape': (2, 3), }", "\1\0\4\0\2\0\5\0\3\0\6\0"s));
  save_npy(file.path, View<const std::int16_t**, Kokkos::LayoutStride, Space>(slice));
  EXPECT_EQ(test::contents(file.path), c_little);
  save_npy(file.path, Kokkos::subview(around, 2, 1));
  EXPECT_EQ(test::contents(file.path), described("'<i2'", "()", "\5\0"s));
  save_npy(file.path, View<std::int16_t*, Space>());
  EXPECT_EQ(test::contents(file.path), described("'<i2'", "(0,)", ""));
  EXPECT_EQ((load_npy<View<std::int16_t*, Space>>(file.path).size()), 0u);
}

SPACE_TEST(Npy, AnOffsetViewKeepsItsFirstIndicesAndTheFileHasNone) {
  using Grid = Kokkos::Experimental::OffsetView<std::int16_t**, Kokkos::LayoutRight, Space>;
  const File file(fortran_big);
  const Grid grid("grid", {-1, 0}, {5, 7});
  load_npy(file.path, grid);
  EXPECT_EQ(rows_of(grid.view()), one_to_six);
  save_npy(file.path, grid);
  EXPECT_EQ(test::contents(file.path), c_little);
  const Grid anew = load_npy<Grid>(file.path);
  EXPECT_EQ(std::pair(anew.begin(0), anew.end(1)), (std::pair<std::int64_t, std::int64_t>(0, 3)));
  EXPECT_EQ(rows_of(anew.view()), one_to_six);
}

TEST(Npy, RankEightSurvivesAChangeOfOrder) {
  const View<std::int16_t******* [2], Kokkos::LayoutLeft, HostSpace> saved("saved", 2, 3, 1, 2, 5, 1, 3);
  std::iota(saved.data(), saved.data() + saved.size(), 0);
  const File file;
  save_npy(file.path, saved);
  const auto loaded = load_npy<View<std::int16_t********, Kokkos::LayoutRight, HostSpace>>(file.path);
  EXPECT_EQ(loaded.size(), saved.size());
  EXPECT_EQ(loaded(1, 1, 0, 0, 3, 0, 2, 1), saved(1, 1, 0, 0, 3, 0, 2, 1));
}

TEST(Npy, ReadsWhatOtherWritersWrite) {
  for (const char* dictionary : {"{'descr':'<i2','fortran_order':False,'shape':(2,3)}",
                                 "{\"shape\": ( 2 , 3 , ),\n\t\"fortran_order\": False, \"descr\": \"=i2\"}",
                                 "{u'descr': u'i2', u'fortran_order': False, u'shape': (2L, 3L), }"}) {
    EXPECT_EQ(rows_of(load(npy_bytes(dictionary, by_rows, 3))), one_to_six) << dictionary;
  }
  const auto flags = load_npy<View<bool*, HostSpace>>(File(described("'|b1'", "(3,)", "\0\1\xfe"s)).path);
  EXPECT_EQ(std::memcmp(flags.data(), "\0\1\1", 3), 0);
  using Complex = Kokkos::complex<float>;
  const auto z = load_npy<View<Complex, HostSpace>>(File(described("'>c8'", "()", "?\x80\0\0\xc0\0\0\0"s)).path);
  EXPECT_EQ(z(), Complex(1, -2));
}

TEST(Npy, NamesAWrongTypeRankOrLength) {
  const File file(c_little);
  EXPECT_ERROR(load_npy<Row>(file.path), file.path, "rank 2 and extents (2, 3)", "View has rank 1");
  EXPECT_ERROR((load_npy<View<const std::int16_t* [4], HostSpace>>(file.path)), "(2, 3)", "fixes extent 1 at 4");
  EXPECT_ERROR(load_npy(file.path, Table("grid", 3, 2)), "(2, 3)", "\"grid\"", "(3, 2)");
  EXPECT_ERROR(load_npy(file.path, Row("line", 2)), "rank 2", "\"line\" has rank 1");
  EXPECT_ERROR(load_npy(file.path, View<std::int16_t, HostSpace>()), "no memory");
  EXPECT_ERROR(save_npy(file.path, View<std::int16_t, HostSpace>()), "no memory");
  EXPECT_ERROR(load(described("'<u2'", "(2, 3)")), "holds uint16, but the View holds int16");
  EXPECT_ERROR(load(described("'<f8'", "(2, 3)")), "holds float64");
  EXPECT_ERROR(load(described("'|O'", "(2, 3)")), "\"|O\"", "only numbers");
  EXPECT_ERROR(load(described("[('x', '<i2')]", "(2, 3)")), "records");
  EXPECT_ERROR(load(described("'<i2'", "(2, 4)")), "(2, 4) of int16 take 16 bytes, but 12 follow", "cut short");
  EXPECT_ERROR(load(c_little + c_little), "take 12 bytes, but 152 follow", "more than one array");
  EXPECT_ERROR(load(described("'<i2'", "(1000000000, 1000000000)")), "but 12 follow");
  EXPECT_ERROR(load(described("'<i2'", "(4294967296, 4294967296)")), "overflow");
  EXPECT_ERROR(load(described("'<i2'", "(2, 99999999999999999999)")), "too large");
  EXPECT_ERROR(load(described("'<i2'", "(1,1,1,1,1,1,1,2,3)")), "more than the 8 dimensions");
}

TEST(Npy, NamesDamage) {
  EXPECT_ERROR(load_npy<Table>("absent.npy"), "Cannot open \"absent.npy\"", "No such file");
  EXPECT_ERROR(load_npy<Table>(testing::TempDir()), test::folder_is_no_file);
  EXPECT_ERROR(load(""), "it is empty");
  EXPECT_ERROR(load("1,2,3\n4,5,6\n"), "starts with \"1,2,3\\x0a\"", "not a .npy file");
  EXPECT_ERROR(load("PK\3\4 and so on"), "NpzFile", "SPOROS_ENABLE_ARCHIVES");
  EXPECT_ERROR(load(c_little.substr(0, 50)), "within its header, after 50 bytes");
  EXPECT_ERROR(load(npy_bytes("{}", "", 4)), "version 4.0");
  EXPECT_ERROR(load("\x93NUMPY\2\0\xff\xff\xff\xff"s), "4294967295 bytes long");
  EXPECT_ERROR(load(npy_bytes("{'descr': '<i2', 'shape': (2, 3)}", by_rows)), "lacks \"fortran_order\"");
  EXPECT_ERROR(load(described("'<i2', 'shape': (6,)", "(2, 3)")), "a second \"shape\"");
  EXPECT_ERROR(load(described("'<i2', 'units': 'm'", "(2, 3)")), "unknown key \"units\"");
  EXPECT_ERROR(load(described("'<i2'", "(2, -3)")), "expected an extent at \"-3)");
}

TEST(Npy, AFailedLoadLeavesTheViewAsItWas) {
  const Table table = load(c_little);
  EXPECT_ERROR(load_npy(File(described("'<i2'", "(2, 3)", "0123456789")).path, table), "cut short");
  EXPECT_EQ(rows_of(table), one_to_six);
}

class NpyFolder : public testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder); }
  void TearDown() override { fs::remove_all(folder); }
  long entries() const { return std::distance(fs::directory_iterator(folder), {}); }

  std::string folder = testing::TempDir() + "sporos_" + std::to_string(getpid());
  std::string path = folder + "/a.npy";
  Table table = load(c_little);
};

TEST_F(NpyFolder, SavingReplacesAFileButNoFolder) {
  save_npy(path, Table());
  save_npy(path, table);
  EXPECT_ERROR(save_npy(folder + "/absent/a.npy", table), "absent/a.npy", "No such file");
  EXPECT_ERROR(save_npy(folder, table), test::folder_is_no_file);
  EXPECT_EQ(test::contents(path), c_little);
  EXPECT_EQ(entries(), 1);
}

// Windows has no limit on the size of a process's files, no modes, and no pipes among its files.
#if !defined(_WIN32)
TEST_F(NpyFolder, AFailedSaveLeavesTheOldFileWhole) {
  save_npy(path, table);
  // A limit on the size of files stands in for a full disk. A small file meets it only when it is flushed.
  for (const int rows : {100, 100'000}) {
    const Table large("large", rows, 3);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{200, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string error = test::error_from([&] { save_npy(path, large); });
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_TRUE(test::mentions(error, {"Cannot write", path, "too large"}));
  }
  EXPECT_EQ(test::contents(path), c_little);
  EXPECT_EQ(entries(), 1);
}

TEST_F(NpyFolder, SavingKeepsLinksAndPermissions) {
  const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::create_symlink("a.npy", folder + "/link");
  save_npy(folder + "/link", Table());
  fs::permissions(path, mode);
  save_npy(folder + "/link", table);
  EXPECT_TRUE(fs::is_symlink(folder + "/link"));
  EXPECT_EQ(test::contents(path), c_little);
  EXPECT_EQ(fs::status(path).permissions(), mode);
  EXPECT_EQ(entries(), 2);
}

TEST_F(NpyFolder, PipesWorkBothWays) {
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  std::thread writer([&] { save_npy(path, table); });
  EXPECT_EQ(rows_of(load_npy<Table>(path)), one_to_six);
  writer.join();
  writer = std::thread([&] { std::ofstream(path) << c_little << "more"; });
  EXPECT_ERROR(load_npy<Table>(path), "take 12 bytes, but 16 follow");
  writer.join();
}
#endif

}  // namespace
