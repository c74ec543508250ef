// A load that fails says why and changes nothing. A save that fails leaves the old file whole.
#include <sys/stat.h>

#include "support.hpp"

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/lsan_interface.h>
#endif

namespace {

using namespace test;
namespace fs = std::filesystem;

/// Starts with a checkpoint, which must be whole and alone at the end. HDF5 must have printed and kept open nothing.
class Hdf5Failure : public testing::Test, public Folder {
 protected:
  Hdf5Failure() {
    save_checkpoint(path);
    old_bytes = contents(path);
    testing::internal::CaptureStderr();
  }
  void TearDown() override {
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_TRUE(contents(path) == old_bytes);
    EXPECT_EQ(entries(), 1);
    EXPECT_EQ(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL & ~H5F_OBJ_DATATYPE), 0);
  }

  /// The error of a writer that is given to `fill`, and then committed.
  std::string save_error(const std::function<void(Hdf5Writer&)>& fill) const {
    return error_from([&] {
      Hdf5Writer file(path);
      fill(file);
      file.commit();
    });
  }

  std::string old_bytes;
};

#define EXPECT_SAVE_ERROR(statements, ...) \
  EXPECT_TRUE(mentions(save_error([&](Hdf5Writer& file) { statements; }), {path, __VA_ARGS__}))

TEST_F(Hdf5Failure, TheViewDoesNotFit) {
  using Host = Kokkos::HostSpace;
  const Hdf5Reader file(path);
  const HostBlock block = coded({2, 3, 3}, {7, 7, 7});
  EXPECT_ERROR(file.load("u", block), path, "\"u\"", "extents (2, 3, 4)", "\"block\" has rank 3 and extents (2, 3, 3)");
  EXPECT_ERROR(file.load("u", block, {{2, 3, 5}, {0, 0, 0}}), path, "(2, 3, 4)", "global array", "(2, 3, 5)");
  EXPECT_ERROR(file.load("u", block, {{2, 3, 4}, {0, 0, 2}}), path, "(2, 3, 3) at offsets (0, 0, 2)", "(2, 3, 4)");
  EXPECT_ERROR(file.load("u", block, {{2, 3, 4}, {0, 0, -1}}), "(0, 0, -1) lies outside");
  EXPECT_ERROR(file.load("u", block, {{2, 3, 4}, {0, 0, INT64_MAX}}), "lies outside");
  EXPECT_ERROR(file.load("u", block, {{2, 3, 4}, {0}}), "has rank 3", "offsets (0)");
  EXPECT_EQ(wrong_elements(block, {7, 7, 7}), 0);

  EXPECT_ERROR((file.load<Kokkos::View<float***, Host>>("u")), path, "\"u\"", "float64", "View holds float32");
  EXPECT_ERROR(file.load("u", Kokkos::View<float***, Host>("f", 2, 3, 4)), "float64", "View holds float32");
  EXPECT_ERROR((file.load<Kokkos::View<double*, Host>>("u")), path, "has rank 3", "View has rank 1");
  EXPECT_ERROR((file.load<Kokkos::View<double** [5], Host>>("u")), "(2, 3, 4)", "fixes extent 2 at 5");
  EXPECT_ERROR(file.load("u", Kokkos::View<double[2][3][4], Host>()), "no memory");
}

TEST_F(Hdf5Failure, AMissingNameListsThoseThatAreThere) {
  const File other;
  Hdf5Writer writer(other.path);
  writer.save("mesh/x", coded({1, 1, 1}));
  writer.save("mesh/y\n", coded({1, 1, 1}));
  for (int k = 10; k < 40; ++k) writer.save_attribute("mesh/a" + std::to_string(k), k);
  writer.commit();

  const Hdf5Reader file(other.path);
  EXPECT_ERROR(file.extents("u"), other.path, "the file has no \"u\". Its members are \"mesh\".");
  EXPECT_ERROR(file.load<HostBlock>("mesh/z/w"), "\"mesh\" has no \"z\". Its members are \"x\", \"y\\x0a\".");
  EXPECT_ERROR(file.load<HostBlock>("mesh"), "not an array", "\"x\"");
  EXPECT_ERROR(file.load_attribute<int>("step"), other.path, "no \"step\". The attributes there are none.");
  EXPECT_ERROR(file.load_attribute<int>("mesh/b"), "are \"a10\", \"a11\"", "\"a29\" and 10 more.");
  EXPECT_ERROR(file.load_grid(), "the file has no \"VTKHDF\"");
}

TEST_F(Hdf5Failure, WhatIsNotAWholeHdf5File) {
  EXPECT_ERROR(Hdf5Reader{name + "/none"}, name + "/none", "No such file");
  EXPECT_ERROR(Hdf5Reader{name}, name, "not a regular file");
  for (const std::string& bytes : {std::string(), std::string("u = 1\n"), old_bytes.substr(0, old_bytes.size() - 1)}) {
    const File other(bytes);
    EXPECT_ERROR(Hdf5Reader{other.path}, other.path, "undamaged HDF5 file?");
  }
}

/// HDF5 1.10 loses memory over a damaged header, and says "infinite loop closing library" when this program exits.
TEST_F(Hdf5Failure, NoDamagedByteGivesAWrongValue) {
#if defined(__SANITIZE_ADDRESS__)
  H5garbage_collect();  // or it would lose blocks that were allocated before
  const __lsan::ScopedDisabler leaks_are_expected;
#endif
  std::size_t refused = 0;
  for (std::size_t position = 0; position < old_bytes.size(); ++position) {
    std::string bytes = old_bytes;
    bytes[position] ^= 1 << (position % 8);
    const File damaged(bytes);
    const HostBlock block = coded({2, 3, 4}, {7, 7, 7});
    try {
      const Hdf5Reader file(damaged.path);
      EXPECT_EQ(file.load_attribute<int>("step"), 1) << position;
      file.load("u", block);
      EXPECT_EQ(wrong_elements(block), 0) << position;
    } catch (const sporos::Error& error) {
      EXPECT_TRUE(mentions(error.what(), {damaged.path}));
      EXPECT_EQ(wrong_elements(block, {7, 7, 7}), 0) << position;
      ++refused;
    }
  }
  EXPECT_GT(refused, 24 * sizeof(double));
}

TEST_F(Hdf5Failure, TheProgramsErrorHandlerStays) {
  H5E_auto2_t before = nullptr;
  void* data_before = nullptr;
  H5Eget_auto2(H5E_DEFAULT, &before, &data_before);
  int calls = 0;
  const auto fail_in_both = [&] {
    const File text("text");
    EXPECT_ERROR(Hdf5Reader{text.path}, "HDF5 reports");
    EXPECT_SAVE_ERROR(file.save("", coded({1, 1, 1})), "HDF5 reports");
    EXPECT_EQ(calls, 0);
    H5Fclose(H5I_INVALID_HID);
    EXPECT_EQ(std::exchange(calls, 0), 1);
  };
  H5Eset_auto2(H5E_DEFAULT, [](hid_t, void* count) { return ++*static_cast<int*>(count); }, &calls);
  fail_in_both();
#if !defined(H5_NO_DEPRECATED_SYMBOLS)
  H5Eset_auto1([](void* count) { return ++*static_cast<int*>(count); }, &calls);
  fail_in_both();
#endif
  H5Eset_auto2(H5E_DEFAULT, before, data_before);
}

TEST_F(Hdf5Failure, SlabsThatDoNotMakeAnArray) {
  const HostBlock half = coded({2, 3, 2});
  const Indices all{2, 3, 4};
  const auto first_half = [&](Hdf5Writer& file) -> Hdf5Writer& {
    file.save("u", half, {all, {0, 0, 0}});
    return file;
  };
  EXPECT_SAVE_ERROR(first_half(file), "\"u\" leave out 12 of the 24");
  // The overlap is as large as the gap.
  EXPECT_SAVE_ERROR(first_half(file).save("u", half, {all, {0, 0, 1}}), "\"u\"", "(0, 0, 1) is saved twice");
  EXPECT_SAVE_ERROR(file.save("u", half, {all, {0, 0, 2}}); file.save("u", coded(all)), "(0, 0, 2) is saved twice");
  EXPECT_SAVE_ERROR(first_half(file).save("u", half, {all, {0, 0, 3}}), "(0, 0, 3) lies outside", "(2, 3, 4)");
  EXPECT_SAVE_ERROR(first_half(file).save("u", half, {{2, 3, 5}, {0, 0, 2}}), "(2, 3, 5)", "saved as", "(2, 3, 4)");
  EXPECT_SAVE_ERROR(first_half(file).save("u", Kokkos::View<float***, Kokkos::HostSpace>(), {all, {0, 0, 2}}),
                    "is float32", "saved as float64");
  EXPECT_SAVE_ERROR(first_half(file).save("/u", half, {all, {0, 0, 2}}), "already exists");
  EXPECT_SAVE_ERROR(file.save("u", half); file.save("u", half), "saved twice");
  EXPECT_SAVE_ERROR(file.save("u", half, {{2, 3}, {0, 0}}), "has rank 3", "global extents (2, 3)");
  EXPECT_SAVE_ERROR(file.save("u", HostBlock(), {{2, -3, 4}, {0, 0, 0}}), "negative");
  EXPECT_SAVE_ERROR(file.save("u", half, {{1LL << 31, 1LL << 31, 2}, {0, 0, 0}}), "overflow");
}

TEST_F(Hdf5Failure, AttributesAndGridsThatCannotBe) {
  const HostBlock block = coded({2, 3, 4});
  const auto with_grid = [](Hdf5Writer& file) -> Hdf5Writer& {
    file.save_grid({{4, 3, 2}, {0, 0, 0}, {1, 1, 1}});
    return file;
  };
  EXPECT_SAVE_ERROR(file.save_attribute("a", 1); file.save_attribute("a", 2), "\"a\"", "saved already");
  EXPECT_SAVE_ERROR(file.save_attribute("a", std::string("x\0y", 3)), "null character");
  EXPECT_SAVE_ERROR(file.save_field("u", block), "save_grid first");
  EXPECT_SAVE_ERROR(with_grid(file).save_field("u", block), "\"u\"", "(2, 3, 4), but the grid has (4, 3, 2)");
  EXPECT_SAVE_ERROR(with_grid(file).save_field("u", Kokkos::subview(block, 0, 0, Kokkos::ALL)), "extents (4), but");
  EXPECT_SAVE_ERROR(with_grid(file).save_field("m/s", coded({4, 3, 2})), "without a slash");
  EXPECT_SAVE_ERROR(with_grid(with_grid(file)), "saved already");
  EXPECT_SAVE_ERROR(file.save_grid({{4, 3}, {0}, {1, 1}}), "have 2, 1 and 2 numbers");
  EXPECT_SAVE_ERROR(file.save_grid({{4, 1}, {0, 0}, {1, 1}}), "(4, 1)", "fewer axes");
  EXPECT_SAVE_ERROR(file.save_grid({{4, 3}, {0, 0}, {1, 0}}), "axis 1", "above 0");
}

TEST_F(Hdf5Failure, AWriterThatIsNotCommittedDiscards) {
  EXPECT_THROW(save_error([&](Hdf5Writer& file) {
                 file.save("u", coded({5, 5, 5}));
                 EXPECT_EQ(entries(), 2);
                 throw std::domain_error("the program's own");
               }),
               std::domain_error);
}

TEST_F(Hdf5Failure, AnIgnoredErrorPreventsTheCommit) {
  Hdf5Writer file(path);
  EXPECT_ERROR(file.save("u", coded({1, 1, 1}), {{1, 1, 1}, {1, 0, 0}}), "lies outside");
  EXPECT_EQ(entries(), 1);
  EXPECT_ERROR(file.commit(), "Cannot commit", "discarded after this error", "lies outside");
}

/// HDF5's own driver would crash when this program exits.
TEST_F(Hdf5Failure, TheDiskFillsAtAnyPoint) {
  const HostBlock large = coded({70, 60, 50});
  const auto fill = [&](Hdf5Writer& file) {
    file.save_grid({{70, 60}, {0, 0}, {1, 1}});
    file.save_field("u", large);
    file.save_attribute("history", std::vector<double>(1000));
  };
  const File whole;
  Hdf5Writer unlimited(whole.path);
  fill(unlimited);
  unlimited.commit();

  const rlim_t size = fs::file_size(whole.path);
  for (const rlim_t bytes : {rlim_t(0), rlim_t(100), rlim_t(3000), size / 3, size - 9000, size - 1}) {
    std::string error;
    {
      const FileSizeLimit limit(bytes);
      error = save_error(fill);
    }
    EXPECT_TRUE(mentions(error, {path, "too large"})) << bytes;
  }
}

TEST_F(Hdf5Failure, PlacesThatCannotBeWritten) {
  EXPECT_ERROR(Hdf5Writer{name + "/none/run.h5"}, name + "/none/run.h5", "No such file");
  EXPECT_ERROR(Hdf5Writer{name}, name, "not a regular file");
  const std::string pipe = name + "/pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_ERROR(Hdf5Writer{pipe}, "not a regular file");
  EXPECT_ERROR(Hdf5Reader{pipe}, "not a regular file");
  fs::remove(pipe);
}

TEST(Hdf5Commit, ReplacesTheFileWhileItIsBeingRead) {
  const Folder folder;
  save_checkpoint(folder.path, 1);
  const Hdf5Reader old_file(folder.path);
  Hdf5Writer slower(folder.path);
  slower.save_attribute("step", 3);
  save_checkpoint(folder.path, 2);
  EXPECT_EQ(Hdf5Reader(folder.path).load_attribute<int>("step"), 2);
  slower.commit();
  EXPECT_EQ(Hdf5Reader(folder.path).load_attribute<int>("step"), 3);
  EXPECT_EQ(old_file.load_attribute<int>("step"), 1);
  EXPECT_ERROR(slower.save_attribute("late", 1), "\"late\"", "has been committed");
  EXPECT_EQ(folder.entries(), 1);
}

}  // namespace
