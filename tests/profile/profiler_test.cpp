// The built-in profiler: its tables, its trace and its NVTX ranges.
#include <map>
#include <thread>

#include "profiled.hpp"

namespace {

namespace profiling = Kokkos::Profiling;
using Default = Kokkos::DefaultExecutionSpace;
using Bytes = Kokkos::View<char*>;
using test::cell, test::field, test::Lines, test::lines_with;
using Profiler = test::Profiled;

std::string ranges;  // that NVTX has heard of

void launch(const char* label, const Default& space = {}) {
  Kokkos::parallel_for(label, Kokkos::RangePolicy<>(space, 0, 1000), KOKKOS_LAMBDA(int){});
}

void step() {
  const profiling::ScopedRegion region("step");
  launch("move");
  launch("move");
  long sum = 0;
  Kokkos::parallel_reduce("weigh", 100000, KOKKOS_LAMBDA(int i, long& part) { part += i % 7; }, sum);
}

TEST_F(Profiler, IsSwitchedByTheEnvironmentOrByAFlag) {
  EXPECT_EQ(run({}, step), "");
  EXPECT_TRUE(test::mentions(run({"--sporos-profile"}, step), {"Sporos profile: ", "\"move\""}));
  set_variable("SPOROS_PROFILE", "1");
  EXPECT_EQ(cell(run({}, step), "move", 0), 2);
  EXPECT_EQ(run({"--sporos-profile=0"}, step), "");
  set_variable("SPOROS_PROFILE", "perhaps");
  EXPECT_ERROR(Kokkos::initialize(), "SPOROS_PROFILE", "\"perhaps\"");
}

TEST_F(Profiler, CountsCallsAndAddsUpTimes) {
  const std::string tables = run({"--sporos-profile"}, [] {
    profiling::popRegion();
    profiling::pushRegion("left open");
    for (int round = 0; round < 5; ++round) step();
  });
  EXPECT_EQ(cell(tables, "move", 0), 10);
  EXPECT_EQ(cell(tables, "step", 0), 5);
  EXPECT_GT(cell(tables, "weigh", 2), 0);
  EXPECT_NEAR(cell(tables, "weigh", 2) * 5 / 1000, cell(tables, "weigh", 1), 0.001);
  EXPECT_LE(cell(tables, "step", 1), cell(tables, "left open", 1));
  EXPECT_LE(cell(tables, "left open", 3), 100);
  EXPECT_TRUE(test::mentions(lines_with(tables, "\"weigh\"").back(), {Default::name()}));
  if (Kokkos::Impl::is_asynchronous<Default>) {
    EXPECT_NEAR(cell(tables, "step", 4), cell(tables, "move", 1) + cell(tables, "weigh", 1), 0.002);
  }
}

TEST_F(Profiler, ShowsRegionsAsATree) {
  const std::string tables = run({"--sporos-profile"}, [] {
    for (const char* const outer : {"set up", "solve", "solve"}) {
      const profiling::ScopedRegion region(outer);
      step();
    }
  });
  const Lines lines = lines_with(tables, "");
  std::map<std::string, int> steps_in;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::size_t column = lines[i].find("\"step\"");
    if (column != std::string::npos) steps_in[lines[i - 1].substr(column - 2)] = std::stoi(lines[i]);
  }
  EXPECT_EQ(steps_in, (std::map<std::string, int>{{"\"set up\"", 1}, {"\"solve\"", 2}})) << tables;
}

TEST_F(Profiler, FoldsTheInitialisationOfViewsInTheTablesAlone) {
  const auto program = [] { const Bytes first("first", 10), second("second", 10); };
  EXPECT_EQ(cell(run({"--sporos-profile"}, program), "Kokkos::View::initialization [*]", 0), 2);
  EXPECT_TRUE(test::mentions(trace_of(program), {"initialization [first]", "initialization [second]"}));
}

TEST_F(Profiler, CountsBytesByTheirSpacesAndFillsApart) {
  const std::string tables = run({"--sporos-profile"}, [] {
    const Bytes device("Scalar", 5000);  // which is also what tools call a fill's value
    const auto host = Kokkos::create_mirror(device);
    Kokkos::deep_copy(device, 1);
    for (int round = 0; round < 3; ++round) Kokkos::deep_copy(host, device);
  });
  const std::string memory = Default::memory_space::name();
  EXPECT_EQ(cell(tables, memory + " to Host", 4), 15000);
  EXPECT_GT(cell(tables, memory + " to Host", 2), 0);
  EXPECT_EQ(cell(tables, "one value to " + memory, 4), 5000);
}

Bytes survivors[2];

TEST_F(Profiler, NamesTheViewsOfThePeakAndThoseStillAlive) {
  const std::string tables = run({"--sporos-profile"}, [] {
    {
      const Bytes early("early", 9000);
    }
    for (Bytes& survivor : survivors) survivor = Bytes("survivor", 500);
    {
      const Bytes large("large", 6000), middle("middle", 4000);
    }
    const Bytes late("late", 9500);
  });
  const std::string memory = Default::memory_space::name();
  EXPECT_TRUE(
      test::mentions(tables, {"Peak memory in " + memory + ": 11000 bytes\n           6000  \"large\"\n" +
                              "           4000  \"middle\"\n           1000  \"survivor\"\n\n" + "Still alive in " +
                              memory + ": 1000 bytes\n" + "           1000  \"survivor\" (2 Views)\n"}));
  const std::string next = run({"--sporos-profile"}, [] { survivors[0] = survivors[1] = {}; });
  EXPECT_EQ(lines_with(next, "bytes"), Lines());
}

#if defined(__linux__) && (defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_THREADS))
TEST_F(Profiler, WarnsOfThreadsThatShareACore) {
  const std::string alone = run({"--sporos-profile", "--kokkos-num-threads=1"}, [] {});
  const std::string host = Kokkos::DefaultHostExecutionSpace::name();
  EXPECT_TRUE(test::mentions(alone, {"Threads of " + host + "\n  0 on CPU "}));
  EXPECT_EQ(lines_with(alone, "Warning"), Lines());
  const std::string too_many = "--kokkos-num-threads=" + std::to_string(std::thread::hardware_concurrency() + 1);
  EXPECT_TRUE(test::mentions(run({"--sporos-profile", too_many}, [] {}), {"threads share a core"}));
}
#endif

#if defined(SPOROS_ENABLE_EMULATED_GPU)
TEST_F(Profiler, WaitsForNothing) {
  run({"--sporos-profile"}, [] {
    const Kokkos::View<int, Kokkos::SharedSpace> has_run("has run");
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { has_run() = 1; });
    profiling::pushRegion("later");
    launch("later");
    profiling::popRegion();
    EXPECT_EQ(*has_run.data(), 0);  // a checked build would stop at has_run()
  });
}
#endif

TEST_F(Profiler, WorksBesideATool) {
  static int heard = 0;
  const std::string tables = run({"--sporos-profile"}, [] {
    namespace tools = Kokkos::Tools::Experimental;
    tools::set_begin_parallel_for_callback([](const char*, std::uint32_t, std::uint64_t*) { ++heard; });
    step();
    tools::set_callbacks({});
    step();
  });
  EXPECT_EQ(heard, 2);
  EXPECT_EQ(cell(tables, "move", 0), 4);
}

TEST_F(Profiler, GivesEachInstanceATrackAndEachSpaceACounter) {
  const std::string trace = trace_of([] {
    const Bytes first("first", 300), second("second", 400);
    const auto instances = Kokkos::Experimental::partition_space(Default(), 1, 1);
    for (int round = 0; round < 6; ++round) launch("part", instances[round % 2]);
  });
  EXPECT_TRUE(trace.front() == '[' && trace.substr(trace.size() - 3) == "}]\n");

  std::map<double, double> busy_until;
  int slices = 0;
  for (const std::string& track : lines_with(trace, std::string(Default::name()) + " instance")) {
    for (const std::string& slice : lines_with(trace, "\"part\"")) {
      if (field(slice, "tid") != field(track, "tid")) continue;
      double& end = busy_until[field(slice, "tid")];
      EXPECT_GT(field(slice, "ts"), end - 0.0005);
      end = field(slice, "ts") + field(slice, "dur");
      ++slices;
    }
  }
  EXPECT_TRUE(busy_until.size() == 2 && slices == 6) << trace;

  std::vector<double> counter;
  for (const std::string& event : lines_with(trace, "\"Memory in ")) counter.push_back(field(event, "bytes"));
  EXPECT_EQ(counter, (std::vector<double>{300, 700, 300, 0}));
}

TEST_F(Profiler, KeepsAnyLabelValidJson) {
  const std::string trace = trace_of([] {
    launch("a\"b\\c\n\x1b\x7f %s");
    launch("\xc3\xa9 \xe2\x82\xac \xf0\x9f\x8c\xb1 \xc2\x9b");
    launch("\x80 \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xff \xe2\x82");
  });
  EXPECT_TRUE(
      test::mentions(trace, {R"("a\"b\\c\u000a\u001b\u007f %s")", "\"\xc3\xa9 \xe2\x82\xac \xf0\x9f\x8c\xb1 \\u009b\"",
                             R"("\ufffd \ufffd \ufffd \ufffd \ufffd \ufffd")"}));
}

TEST_F(Profiler, KeepsItsTablesSafeOnATerminal) {
  const std::string tables = run({"--sporos-profile"}, [] {
    Kokkos::Tools::allocateData(Kokkos::Tools::make_space_handle("pool\x1b"), "block\x1b", &ranges, 4);
  });
  EXPECT_TRUE(test::mentions(tables, {R"(in pool\x1b: 4 bytes)", R"("block\u001b")"}));
}

TEST_F(Profiler, GivesEachMpiRankItsOwnFile) {
  set_variable("OMPI_COMM_WORLD_RANK", "12");
  set_variable("SPOROS_TRACE", m_trace);
  EXPECT_TRUE(test::mentions(run({"--sporos-profile"}, step), {"profile of rank 12:"}));
  EXPECT_FALSE(std::ifstream(m_trace).good());
  m_trace = m_stem + ".12.json";
  EXPECT_TRUE(test::mentions(test::text_of(m_trace), {R"("name":"Rank 12")"}));
}

TEST_F(Profiler, TakesTheRankFromFluxAndMvapichBeforeSlurm) {
  set_variable("SLURM_PROCID", "1");
  set_variable("FLUX_TASK_RANK", "5");
  EXPECT_TRUE(test::mentions(run({"--sporos-profile"}, step), {"profile of rank 5:"}));
  set_variable("MVP_COMM_WORLD_RANK", "7");
  EXPECT_TRUE(test::mentions(run({"--sporos-profile"}, step), {"profile of rank 7:"}));
}

#if !SPOROS_DEVICE_PASS  // which has no profiler
/// Counting the entries of the fullest bucket shows the cost of a search without a clock.
TEST_F(Profiler, FindsEachOfManyLabelsAndViewsInAFewSteps) {
  const std::string tables = run({"--sporos-profile"}, [] {
    std::vector<Kokkos::View<char*, Kokkos::HostSpace>> views;
    views.reserve(50000);
    for (int i = 0; i < 50000; ++i) {
      views.emplace_back(Kokkos::view_alloc(Kokkos::WithoutInitializing, "v" + std::to_string(i)), i == 777 ? 99 : 1);
    }
    const auto& profile = Kokkos::Impl::Profiler::profile;
    for (const auto* table : {&profile.rows_by_name, &profile.blocks}) {
      int fullest = 0;
      for (int bucket = 0; bucket < 1 << table->bucket_bits; ++bucket) {
        int length = 0;
        for (const auto* entry = table->buckets[bucket]; entry != nullptr; entry = entry->next_in_bucket) ++length;
        fullest = std::max(fullest, length);
      }
      EXPECT_GE(table->entries, views.size());
      EXPECT_LE(fullest, 16);
      EXPECT_GE(std::size_t(1) << table->bucket_bits, table->entries);
    }
  });
  EXPECT_EQ(cell(tables, "v777", 0), 99);
  EXPECT_EQ(lines_with(tables, "Still alive"), Lines());
}
#endif

TEST_F(Profiler, ReportsAPathThatCannotBeWrittenAtStartUp) {
  for (const std::string& path : {m_stem + "/none/trace.json", testing::TempDir(), std::string("/dev/full")}) {
    set_variable("SPOROS_TRACE", path);
    EXPECT_ERROR(Kokkos::initialize(), path, "cannot be written", "SPOROS_TRACE");
    EXPECT_FALSE(Kokkos::is_initialized());
  }
}

TEST_F(Profiler, ShowsLabelsToNsight) {
  run({"--sporos-profile"}, step);
  EXPECT_EQ(ranges, "");
  set_variable("NVTX_INJECTION64_PATH", "no library");
  EXPECT_EQ(run({}, step), "");
  EXPECT_EQ(ranges, "<step<move><move><weigh>><Kokkos::finalize>");
}

}  // namespace

#if defined(_WIN32)
#define EXPORTED extern "C" __declspec(dllexport)
#else
#define EXPORTED extern "C"
#endif

// The program exports these, so the profiler finds them before the toolkit's.
EXPORTED int nvtxRangePushA(const char* label) {
  (ranges += '<') += label;
  return 0;
}
EXPORTED int nvtxRangePop() {
  ranges += '>';
  return 0;
}
