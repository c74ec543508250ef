// Three ranks save one HDF5 file, and fail together.
#include <sporos/io/hdf5_mpi.hpp>

#include "support.hpp"

namespace {

using namespace test;
using sporos::io::MpiHdf5Writer;
using Block = Kokkos::View<double***>;

int rank = 0;

struct Mpi : testing::Environment {
  void SetUp() override {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  }
  void TearDown() override { MPI_Finalize(); }
};
[[maybe_unused]] const testing::Environment* const mpi = testing::AddGlobalTestEnvironment(new Mpi);

std::string on_first_rank(std::string text) {
  text.resize(4096);
  MPI_Bcast(text.data(), 4096, MPI_CHAR, 0, MPI_COMM_WORLD);
  return text.substr(0, text.find('\0'));
}

/// All ranks use rank 0's folder, which starts with a checkpoint.
class Hdf5Mpi : public testing::Test {
 protected:
  Hdf5Mpi() {
    save_checkpoint(folder.path);
    old_bytes = contents(folder.path);
    path = on_first_rank(folder.path);
  }
  ~Hdf5Mpi() override { MPI_Barrier(MPI_COMM_WORLD); }

  void expect_old_checkpoint() const {
    EXPECT_TRUE(contents(folder.path) == old_bytes);
    EXPECT_EQ(folder.entries(), 1);
  }

  /// The error of a writer that is given to `fill` and then committed. All ranks must get the same.
  std::string save_error(const std::function<void(Hdf5Writer&)>& fill) const {
    std::string error = error_from([&] {
      MpiHdf5Writer file(path, MPI_COMM_WORLD);
      fill(file);
      file.commit();
    });
    EXPECT_EQ(error, on_first_rank(error));
    expect_old_checkpoint();
    return error;
  }

  /// Saves the part from `begin` to `end` along the first dimension of an array of several chunks.
  void save_part(Hdf5Writer& file, int begin, int end) const {
    file.save("u", coded<Block>({end - begin, 60, 50}, {begin, 0, 0}), {all, {begin, 0, 0}});
  }

  const Indices all{90, 60, 50};
  Folder folder;
  std::string old_bytes;
  std::string path;
};

TEST_F(Hdf5Mpi, TwoRanksSaveAndThreeLoad) {
  MPI_Comm pair;
  MPI_Comm_split(MPI_COMM_WORLD, rank > 0 ? 0 : MPI_UNDEFINED, -rank, &pair);
  if (pair != MPI_COMM_NULL) {
    const Indices offsets{0, 0, rank == 1 ? 0 : 20};
    const auto with_ghosts = coded<Block>({92, 62, rank == 1 ? 22 : 32}, {-1, -1, offsets[2] - 1});
    MpiHdf5Writer file(path, pair);
    file.save_grid({all, {0, 0, 0}, {1, 1, 1}});
    file.save_field("u", interior(with_ghosts), {all, offsets});
    file.save("u", interior(with_ghosts), {all, offsets});
    file.save_attribute("writer", rank);
    file.commit();
    MPI_Comm_free(&pair);
  }
  MPI_Barrier(MPI_COMM_WORLD);

  const Hdf5Reader file(path);
  const Slab mine{all, {30 * rank, 0, 0}};
  const Block field("field", 30, 60, 50);
  const Block array("array", 30, 60, 50);
  file.load_field("u", field, mine);
  file.load("u", array, mine);
  EXPECT_EQ(wrong_elements(field, mine.offsets), 0);
  EXPECT_EQ(wrong_elements(array, mine.offsets), 0);
  EXPECT_EQ(file.load_attribute<int>("writer"), 2);
}

TEST_F(Hdf5Mpi, AnyRankMayHaveNothing) {
  for (int owner = 0; owner < 3; ++owner) {
    MpiHdf5Writer file(path, MPI_COMM_WORLD);
    save_part(file, 0, rank == owner ? 50 : 0);
    save_part(file, rank == (owner + 1) % 3 ? 50 : 90, 90);
    file.save_attribute("owner", owner);
    file.commit();
    const Hdf5Reader saved(path);
    EXPECT_EQ(saved.load_attribute<int>("owner"), owner);
    EXPECT_EQ(wrong_elements(saved.load<HostBlock>("u")), 0);
    MPI_Barrier(MPI_COMM_WORLD);
  }
}

TEST_F(Hdf5Mpi, SlabsThatDoNotMakeAnArray) {
  const int begin = 30 * rank;
  const int shift = rank == 1 ? 1 : 0;
  EXPECT_TRUE(mentions(save_error([&](Hdf5Writer& file) { save_part(file, begin + shift, begin + 30); }),
                       {path, "\"u\" leave out 3000 of the 270000"}));
  EXPECT_TRUE(mentions(save_error([&](Hdf5Writer& file) { save_part(file, begin - shift, begin + 30 - shift); }),
                       {path, "(29, 0, 0) is saved twice"}));
  EXPECT_TRUE(mentions(save_error([&](Hdf5Writer& file) { save_part(file, begin, begin + 30 + rank / 2); }),
                       {path, "lies outside", "On rank 2"}));
  EXPECT_TRUE(mentions(save_error([&](Hdf5Writer& file) { file.save("u", coded({2, 2, 2})); }), {"its own Slab"}));
}

TEST_F(Hdf5Mpi, RanksThatDisagree) {
  EXPECT_TRUE(mentions(save_error([&](Hdf5Writer& file) { file.save("u", coded({2, 2, 2 + rank / 2})); }),
                       {path, "rank 0 is about to save \"u\"", "(2, 2, 2), but rank 2", "(2, 2, 3)"}));
  const auto only_one_saves = [&](Hdf5Writer& file) {
    if (rank == 1) file.save_attribute("time", 1.0);
  };
  EXPECT_TRUE(mentions(save_error(only_one_saves), {"about to commit, but rank 1 to save attribute \"time\""}));
}

TEST_F(Hdf5Mpi, AnExceptionOnOneRankReachesTheOthers) {
  for (int thrower = 0; thrower < 3; ++thrower) {
    const std::string error = error_from([&] {
      MpiHdf5Writer file(path, MPI_COMM_WORLD);
      save_part(file, 30 * rank, 30 * rank + 30);
      if (rank == thrower) throw sporos::Error("the program's own");
      file.commit();
    });
    EXPECT_TRUE(mentions(error, {rank == thrower ? "the program's own" : "to discard"}));
    expect_old_checkpoint();
  }
}

/// Each piece of a slab is copied between two fences, so this tool stands in for a GPU that fails after the first.
TEST_F(Hdf5Mpi, ARankFailsWhileItsSlabIsOnTheWay) {
  static int fences = 0;
  for (int failing = 0; failing < 3; ++failing) {
    const Block mine = coded<Block>({90, 20, 50});
    const auto fail_midway = [&](Hdf5Writer& file) {
      fences = 0;
      if (rank == failing) {
        Kokkos::Tools::Experimental::set_begin_fence_callback([](const char* name, std::uint32_t, std::uint64_t*) {
          if (std::string(name) == "sporos::io: before a copy" && ++fences == 2) throw std::domain_error("No GPU.");
        });
      }
      file.save("u", mine, {all, {0, 20 * rank, 0}});
    };
    EXPECT_TRUE(mentions(save_error(fail_midway), {path, "No GPU."}));
    Kokkos::Tools::Experimental::set_begin_fence_callback(nullptr);
  }
}

TEST_F(Hdf5Mpi, AllMayDiscard) {
  {
    MpiHdf5Writer file(path, MPI_COMM_WORLD);
    save_part(file, 30 * rank, 30 * rank + 30);
  }
  expect_old_checkpoint();
}

TEST_F(Hdf5Mpi, RankZeroCannotWrite) {
  const auto fill_the_disk = [&](Hdf5Writer& file) {
    const Block mine = coded<Block>({30, 60, 50});
    const FileSizeLimit limit(100'000);
    file.save("u", mine, {all, {30 * rank, 0, 0}});
  };
  EXPECT_TRUE(mentions(save_error(fill_the_disk), {path, "too large"}));
  EXPECT_ERROR(MpiHdf5Writer(path + "/below", MPI_COMM_WORLD), "Not a directory");
}

}  // namespace
