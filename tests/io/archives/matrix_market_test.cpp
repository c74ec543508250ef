// Matrix Market files that are compressed or in an archive.
#include <sporos/io/matrix_market.hpp>

#include <sys/stat.h>

#include <thread>

#include "../fuzz.hpp"
#include "packing.hpp"

namespace {

using sporos::io::MatrixMarketOptions;
using sporos::io::read_matrix_market;
using test::File;
using test::gzip;
using test::Members;
using test::tar;
using test::zip;
using Doubles = std::vector<double>;
using Vector = Kokkos::View<double*, Kokkos::HostSpace>;
using Table = Kokkos::View<double**, Kokkos::HostSpace>;

/// A matrix of one element.
std::string holding(int value) {
  return "%%MatrixMarket matrix array real general\n1 1\n" + std::to_string(value) + "\n";
}

/// The element of the member that is chosen.
template <class ViewType = Table>
double read(const std::string& bytes, const char* member = nullptr) {
  MatrixMarketOptions options;
  options.member = member;
  return *read_matrix_market<ViewType>(File(bytes).path, options).data();
}

double read_within(std::int64_t limit, const std::string& bytes) {
  MatrixMarketOptions options;
  options.max_unpacked_bytes = limit;
  return read_matrix_market<Table>(File(bytes).path, options)(0, 0);
}

/// A comment of about this length that does not compress well.
std::string noise(std::size_t bytes) {
  std::string text = "%";
  for (std::mt19937 random(1); text.size() < bytes;) text += std::to_string(random());
  return text + "\n";
}

const Members collection{{"m/", ""},
                         {"m/._m.mtx", "attributes"},
                         {"m/m_b.mtx", holding(2)},
                         {"m/m_coord.mtx", holding(3)},
                         {"m/m.mtx", holding(1)},
                         {"m/m_nodename.txt", "names"},
                         {"m/m_x.mtx", holding(4)},
                         {"m/._m_b.mtx", "attributes"}};

SPACE_TEST(PackedMatrixMarket, ReadsAMatrixAndItsRightHandSideFromOneDownload) {
  const File file(gzip(tar(collection)));
  const auto a = read_matrix_market<sporos::linalg::CsrMatrix<double, Space>>(file.path);
  const auto b = read_matrix_market<Kokkos::View<double*, Space>>(file.path);
  EXPECT_EQ(test::to_vector(a.values()), Doubles{1});
  EXPECT_EQ(test::to_vector(b), Doubles{2});
  EXPECT_EQ(b.label(), file.path + "/m/m_b.mtx");
}

TEST(PackedMatrixMarket, TakesEveryCompressionAndContainer) {
  const std::string text = noise(200000) + holding(7);
  for (const char* filter : {"gzip", "bzip2", "xz", "lzma", "lzip", "zstd", "lz4", "compress"}) {
    EXPECT_EQ(read(test::compress(text, filter)), 7) << filter;
    EXPECT_EQ(read(test::compress(tar(collection), filter)), 1) << filter;
  }
  for (const char* format : {"ustar", "gnutar", "pax", "zip"})
    EXPECT_EQ(read(test::pack(collection, format)), 1) << format;
  EXPECT_EQ(read(gzip(text) + std::string(1000, '\0')), 7);
  EXPECT_EQ(read(std::string(256, '%') + "mustard\n" + holding(7)), 7);
  EXPECT_ERROR(read(gzip(gzip(text))), "compressed twice");
  EXPECT_ERROR(read(gzip("")), "it gives no data");
}

TEST(PackedMatrixMarket, ChecksEachStreamOfAGzipFile) {
  const std::string text = noise(150000) + holding(7);
  // libarchive unpacks 65536 bytes at a time.
  for (const std::size_t cut : {1, 65535, 65536, 65537, 131072, 150000}) {
    std::string first = gzip(text.substr(0, cut));
    const std::string rest = gzip(text.substr(cut)) + gzip("");
    EXPECT_EQ(read(first + rest), 7) << cut;
    first[first.size() - 8] ^= 1;
    EXPECT_ERROR(read(first + rest), "checksum is wrong");
  }
  EXPECT_EQ(read(gzip("") + gzip(std::string(65536 - holding(7).size(), '\n') + holding(7)) + gzip("")), 7);
  // Without compression, the headers and trailers of an inner file show through.
  EXPECT_EQ(read(gzip(tar({{"notes.gz", gzip("a") + gzip("b")}, {"a.mtx", holding(7)}}), 0)), 7);
}

TEST(PackedMatrixMarket, PicksTheMatrixInAnyOrder) {
  Members members = collection;
  for (std::size_t turn = 0; turn < members.size(); ++turn) {
    std::rotate(members.begin(), members.begin() + 1, members.end());
    EXPECT_EQ(read(tar(members)), 1);
    EXPECT_EQ(read<Vector>(tar(members)), 2);
  }
  const Members others[] = {{{"./m_b.mtx", holding(2)}, {"./m.mtx", holding(1)}},
                            {{"m/a.mtx", holding(2)}, {"m/m.MTX", holding(1)}},
                            {{"README", "text"}, {"any/thing.mtx", holding(1)}},
                            {{"matrix.dat", holding(1)}},
                            {{"m.mtx", holding(2)}, {"m.mtx", holding(1)}}};
  for (const Members& other : others) EXPECT_EQ(read(tar(other)), 1) << other[0].first;
  EXPECT_EQ(read<Vector>(tar({{"m_b/m_b.mtx", holding(1)}, {"m_b/m_b_b.mtx", holding(2)}})), 2);
  EXPECT_EQ(read<Vector>(tar({{"rhs.mtx", holding(2)}})), 2);
}

TEST(PackedMatrixMarket, AnOptionNamesTheMember) {
  for (const char* name : {"m/m_x.mtx", "m_x.mtx", "_x.mtx"}) EXPECT_EQ(read(tar(collection), name), 4) << name;
  EXPECT_ERROR(read(tar(collection), "x.mtx"), "no member \"x.mtx\"", "holds \"m/m_b.mtx\", \"m/m_coord.mtx\"");
  EXPECT_ERROR(read(tar(collection), "m_nodename.txt"), ".data/m/m_nodename.txt:1: expected a banner");
  EXPECT_ERROR(read(holding(1), "_b.mtx"), "no archive");
  EXPECT_ERROR(read(gzip(holding(1)), "_b.mtx"), "no archive");
}

TEST(PackedMatrixMarket, SaysWhatIsThereAndDoesNotGuess) {
  const std::string two = tar({{"a/a.mtx", holding(1)}, {"b/b.mtx", holding(2)}, {"b/a.mtx", holding(3)}});
  EXPECT_ERROR(read(two), "which file is the matrix", "\"a/a.mtx\", \"b/b.mtx\"", "MatrixMarketOptions::member");
  EXPECT_ERROR(read<Vector>(two), "which file is the right-hand side");
  EXPECT_ERROR(read(two, "a.mtx"), "any of \"a/a.mtx\", \"b/a.mtx\"");
  EXPECT_ERROR(read(tar({{"m/m_b.mtx", holding(1)}, {"m/m_x.mtx", holding(2)}})), "which file is the matrix");
  EXPECT_ERROR(read(tar({{"m/m_b.mtx", holding(1)}})), "which file is the matrix");
  EXPECT_ERROR(read(tar({{"m/", ""}})), "no .mtx file", "holds nothing");
  Members many(25, {"\x1b[2J", ""});
  for (std::size_t i = 0; i < many.size(); ++i) many[i].first += std::to_string(i);
  EXPECT_ERROR(read(tar(many)), "\"\\x1b[2J19\" and 5 more");
}

TEST(PackedMatrixMarket, EveryTruncationIsAnError) {
  const std::string plain = tar({{"m/m_b.mtx", holding(2)}, {"m/m.mtx", holding(1)}});
  std::vector<std::string> files{zip(collection), gzip(plain), plain.substr(0, plain.size() - 512)};
  for (const char* filter : {"gzip", "bzip2", "xz", "lzma", "lzip", "zstd", "lz4"}) {
    files.push_back(test::compress(holding(1234567), filter));
  }
  for (const std::string& whole : files) {
    EXPECT_GT(read(whole), 0);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      ASSERT_THROW(read(whole.substr(0, size)), sporos::Error) << size << " of " << testing::PrintToString(whole);
    }
  }
  EXPECT_ERROR(read(files[1].substr(0, 60)), "cut short");
}

TEST(PackedMatrixMarket, ADamagedMemberIsAnErrorEvenIfItIsSkipped) {
  const Members members{{"m.mtx", holding(1234567)}, {"m_b.mtx", holding(7654321)}};
  for (const std::string& whole : {gzip(tar(members), 0), zip(members, "compression=store")}) {
    for (const char* digits : {"1234567", "7654321"}) {
      std::string damaged = whole;
      damaged.at(damaged.find(digits)) = '9';
      EXPECT_ERROR(read(damaged), "does not unpack");
    }
  }
  const std::string text = holding(1234567);
  const std::string lost_end = gzip(text.substr(0, text.size() - 3)) + "?" + gzip("67\n").substr(1);
  EXPECT_ERROR(read(lost_end), "is not compressed data");
}

TEST(PackedMatrixMarket, KeepsToItsLimit) {
  const std::string text = std::string(100000, '\n') + holding(7);
  const auto size = static_cast<std::int64_t>(text.size());
  for (const std::string& packed : {gzip(text), zip({{"m.mtx", text}})}) {
    EXPECT_EQ(read_within(size, packed), 7);
    EXPECT_ERROR(read_within(size - 1, packed), "more than " + std::to_string(size - 1), "max_unpacked_bytes");
  }
  EXPECT_EQ(read_within(1, text), 7);

  const Members skipped{{"m.mtx", holding(7)}, {"._a", std::string(60000, 'a')}, {"b.txt", std::string(60000, 'b')}};
  std::string understated = zip({{"m.mtx", holding(7)}, {"a.txt", std::string(0x130303, 'a')}});
  for (std::size_t at = 0; (at = understated.find("\3\3\x13", at)) != std::string::npos;) understated[at + 2] = 0;
  const std::string bombs[] = {gzip(tar(skipped)),
                               zip(skipped),
                               understated,
                               gzip(tar(Members(300, {"folder/", ""}))),
                               gzip(tar(collection) + std::string(100000, '\0')),
                               gzip(text, 0)};
  for (const std::string& bomb : bombs) EXPECT_ERROR(read_within(100000, bomb), "max_unpacked_bytes");
  // A size that is declared is refused before the member is read, which here would find it missing.
  EXPECT_ERROR(read_within(100000, tar({{"m.mtx", text}}).substr(0, 1024)), "max_unpacked_bytes");
}

#if !defined(_WIN32)
TEST(PackedMatrixMarket, ReadsFromAPipe) {
  const File pipe;
  std::remove(pipe.path.c_str());
  ASSERT_EQ(mkfifo(pipe.path.c_str(), 0600), 0);
  std::thread writer([&] { std::ofstream(pipe.path) << gzip(tar(collection)); });
  EXPECT_EQ(read_matrix_market<Table>(pipe.path)(0, 0), 1);
  writer.join();
}
#endif

// These formats have checksums, so whatever is accepted must be exactly right.
TEST(Fuzz, PackedMatrixMarket) {
  const std::string text = holding(1234567);
  const test::Texts samples{gzip(text),
                            gzip(text.substr(0, 30), 0) + gzip(text.substr(30), 0),
                            gzip(tar({{"m/m_b.mtx", holding(2)}, {"m/m.mtx", text}})),
                            test::compress(text, "bzip2"),
                            test::compress(text, "xz"),
                            zip({{"m.mtx", text}}),
                            zip({{"m.mtx", text}}, "zip64,compression=store")};
  const test::Texts words{"0", "\xff\xff\xff\xff", std::string(4, '\0'), "\x1f\x8b\x08", "PK\3\4", "\x1b"};
  test::fuzz(samples, words, [](const std::string& path, const std::string&) {
    EXPECT_EQ(test::rows_of(read_matrix_market<Table>(path)), Doubles{1234567});
  });
}

}  // namespace
