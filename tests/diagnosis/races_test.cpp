// Races that SPOROS_DIAGNOSE stops at, and correct kernels that index the same elements.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_ScatterView.hpp>

#include "diagnosed.hpp"

namespace test {
namespace {

struct Particle {
  double position;
  double force;
  short kind;
  short visits;
};

TEST(RaceDeathTest, TwoIndicesWriteOneElement) {
  const Reals bins("bins", 4);
  const Kokkos::View<char*> letters("letters", 4);
  const Kokkos::View<Particle*> particles("particles", 4);
  const Kokkos::View<int*, Kokkos::SharedSpace> shared("shared", 4);
  const Kokkos::DynRankView<int> any_rank("any rank", 2, 3);
  EXPECT_STOP(run(2, [=](int) { bins(3) += 1; }),
              "\"sweep\" has a race on View \"bins\" at \\(3\\): index [01] and index [01] both write it.*atomic_add");
  EXPECT_STOP(run(n, [=](int i) { letters(i % 4) += 1; }), "race on View \"letters\"");
  EXPECT_STOP(run(n, [=](int i) { particles(i % 4).force += 1; }), "race on View \"particles\"");
  EXPECT_STOP(run(n, [=](int i) { shared(0) = i; }), "race on View \"shared\"");
  EXPECT_STOP(run(n, [=](int) { ++any_rank(1, 2); }), "race on View \"any rank\" at \\(1, 2\\)");
}

TEST(RaceDeathTest, EveryPolicyCounts) {
  const Reals rows("rows", 8);
  const auto add_up = [=](int i, int j) { rows(i) += j == 6 ? 0 : 1; };
  EXPECT_STOP(run(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({5, 3}, {6, 5}), add_up),
              "at \\(5\\): point \\(5, [34]\\) and point \\(5, [34]\\) both write");
  EXPECT_STOP(run(Teams(2, 1), [=](const GpuTeam&) { rows(0) += 1; }), "thread 0 of team [01] and thread 0 of team");
  EXPECT_STOP(run(Teams(1, 1, 2), [=](const GpuTeam&) { rows(0) += 1; }), "lane [01] of thread 0 of team 0.*single");
  int sum = 0;
  EXPECT_STOP(Kokkos::parallel_reduce(n, [=](int, int& partial) { partial += int(++rows(1)); }, sum), "race.*rows");
  EXPECT_STOP(Kokkos::parallel_scan(n, [=](int, int&, bool is_final) { rows(1) += is_final; }), "race.*rows");
}

TEST(RaceDeathTest, AliasesAndSubviewsCount) {
  const Reals u = counting("field");
  const auto shifted = Kokkos::subview(u, std::pair(1, n));
  const Kokkos::View<const double*, Kokkos::MemoryUnmanaged> alias(u.data(), n);
  EXPECT_STOP(run(n - 1, [=](int i) { u(i) = shifted(i); }), "race on View \"field\".*reads it, and index .* writes");
  EXPECT_STOP(run(n, [=](int i) { u(i) = alias(n - 1 - i); }), "race on View \"field\"");
}

TEST(RaceDeathTest, OneReadIsFoundInEitherOrder) {
  for (int writer = 0; writer < 2; ++writer) {
    const Reals x("x", 1), y("y", 1);
    EXPECT_STOP(run(2, [=](int i) { i == writer ? x(0) = 1 : y(0) = x(0); }),
                "index " + std::to_string(1 - writer) + " reads it, and index " + std::to_string(writer) + " writes");
  }
}

TEST(RaceDeathTest, APlainUpdateBesideAtomicOnes) {
  const Reals forces("forces", n);
  const auto half_list = [=](int i) {
    forces(i) += 1;
    Kokkos::atomic_sub(&forces((i + 1) % n), 2.0);
  };
  EXPECT_STOP(run(n, half_list), "writes it, and index .* updates it atomically. Make both");
}

TEST(RaceDeathTest, AMemberThatAnotherIndexWrites) {
  const Kokkos::View<Particle*> particles("particles", n);
  const auto drift = [=](int i) { particles(i).position = particles((i + 1) % n).position + 0.1 * i; };
  EXPECT_STOP(run(n, drift), "race on View \"particles\"");
}

/// Each thread passes its value to the next, `rounds` times.
double rotate_in_scratch(int level, int rounds, bool waits_to_read, bool waits_to_write) {
  const Reals out("out", 3 * 64);
  run(Teams(3, 64).set_scratch_size(level, Kokkos::PerTeam(Tile<int>::shmem_size(64))), [=](const GpuTeam& team) {
    const Tile<int> tile(team.team_scratch(level), 64);
    int value = team.team_rank();
    for (int round = 0; round < rounds; ++round) {
      tile(team.team_rank()) = value;
      if (waits_to_read) team.team_barrier();
      value = tile((team.team_rank() + 1) % 64);
      if (waits_to_write) team.team_barrier();
    }
    out(team.league_rank() * 64 + team.team_rank()) = value;
  });
  return total(out);
}

TEST(RaceDeathTest, EitherBarrierOfAnExchangeInScratch) {
  for (const int level : {0, 1}) {
    EXPECT_EQ(rotate_in_scratch(level, 3, true, true), 3 * 2016);
    EXPECT_STOP(rotate_in_scratch(level, 1, false, true), "race on a scratch View.*team_barrier");
    EXPECT_STOP(rotate_in_scratch(level, 3, true, false), "race on a scratch View.*team_barrier");
  }
}

TEST(RaceDeathTest, ASingleNeedsABarrierAndABarrierOrdersOnlyItsTeam) {
  const Reals shared("shared", 2), out("out", 64);
  const auto body = [=](bool waits) {
    return [=](const GpuTeam& team) {
      Kokkos::single(Kokkos::PerTeam(team), [&] { shared(team.league_rank()) += 1; });
      if (waits) team.team_barrier();
      out(team.league_rank() * 32 + team.team_rank()) = shared(0);
    };
  };
  run(Teams(1, 32), body(true));
  EXPECT_EQ(total(out), 32);
  EXPECT_STOP(run(Teams(1, 32), body(false)), "of team 0 reads it, and thread 0 of team 0 writes");
  EXPECT_STOP(run(Teams(2, 32), body(true)), "of team 1 reads it, and thread 0 of team 0 writes");
}

TEST(RaceDeathTest, AMemberThatBecomesARoundNumberOrThatALongLoopUpdates) {
  const Kokkos::View<Kokkos::complex<double>*> wave("wave", n);
  const Reals x = counting("x"), sum("sum", 1);
  const auto through_a_reference = [=](int) {
    double& total = sum(0);
    for (int j = 0; j < n; ++j) total += j + 1 < n ? 0 * x(j) : 1;
  };
  EXPECT_STOP(run(n - 1, [=](int i) { wave(i).real() = wave(i + 1).real() + 1; }), "race on View \"wave\"");
  EXPECT_STOP(run(2, through_a_reference), "race on View \"sum\"");
}

TEST(RaceDeathTest, AtomicsNeedABarrierAfterTheZeroing) {
  const auto histogram = [](const GpuTeam& team) {
    const Tile<int> bins(team.team_scratch(0), 1);
    Kokkos::single(Kokkos::PerTeam(team), [&] { bins(0) = 0; });
    Kokkos::atomic_inc(&bins(0));
  };
  EXPECT_STOP(run(Teams(1, 2).set_scratch_size(0, Kokkos::PerTeam(64)), histogram), "a scratch View at \\(0\\)");
}

TEST(RaceDeathTest, AnIndexMayTestAFlagButNotANumberThatOthersSet) {
  const Integers flags("flags", 7), numbers = counting<Integers>("numbers");
  run(n, [=](int i) {
    if (flags(i % 7) == 0) flags(i % 7) = 3;
  });
  EXPECT_EQ(total(flags), 21);
  EXPECT_STOP(run(n - 1, [=](int i) { numbers(i) = numbers(i + 1); }), "race on View \"numbers\"");
}

TEST(NoRace, AtomicsOfEveryForm) {
  const Reals bins("bins", 4), most("most", 1);
  const Kokkos::View<double*, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic_bins = bins;
  const Kokkos::View<Particle*> particles("particles", n);
  const auto scatter = Kokkos::Experimental::create_scatter_view(bins);
  run(n, [=](int i) {
    Kokkos::atomic_add(&bins(i % 4), 1.0);
    if (i > most(0)) Kokkos::atomic_max(&most(0), i);
    Particle& next = particles((i + 1) % n);
    Kokkos::atomic_add(&next.force, 1.0);
    particles(i).position = i;
  });
  run(n, [=](int i) { atomic_bins(i % 4) += 1; });
  run(n, [=](int i) { scatter.access()(i % 4) += 1; });
  Kokkos::Experimental::contribute(bins, scatter);
  EXPECT_EQ(total(bins), 3 * n);
  EXPECT_EQ(total(most), n - 1);
}

TEST(NoRace, UnderALockOrAfterAFence) {
  const Integers lock("lock", 1), arrived("arrived", 1), count("count", 1), parts("parts", n), sum("sum", 1);
  run(n, [=](int) {
    while (Kokkos::atomic_compare_exchange(&lock(0), 0, 1) != 0) {
    }
    count(0) += 1;
    Kokkos::memory_fence();
    lock(0) = 0;
  });
  run(n, [=](int i) {
    parts(i) = 1;
    Kokkos::memory_fence();
    if (Kokkos::atomic_fetch_inc(&arrived(0)) != n - 1) return;
    for (int k = 0; k < n; ++k) sum(0) += parts(k);
  });
  EXPECT_EQ(total(count) + total(sum), 2 * n);
}

TEST(NoRace, AnAddressThatIsOnlyTaken) {
  const Reals x("x", n), y("y", n);
  run(n, [=](int i) {
    y(i) = (&x(0))[i] + 1;
    x(i) = 2;
  });
  EXPECT_EQ(total(x) + total(y), 3 * n);
}

TEST(NoRace, DifferentMembersOrBytes) {
  const Kokkos::View<Particle*> particles("particles", n);
  const Kokkos::View<char*> letters("letters", n);
  const Reals out("out", n);
  run(n, [=](int i) { particles(i) = {0.1 * i, 0, 1, 0}; });
  run(n, [=](int i) {
    const Particle& next = particles((i + 1) % n);
    particles(i).force += next.position - particles(i).position;
    particles(i).visits = next.kind;
    letters(i) = 1;
  });
  run(n, [=](int i) { out(i) = particles(i).visits + letters(i); });
  EXPECT_EQ(total(out), 2 * n);
}

TEST(NoRace, EveryThreadStoresOneValueAndReadsIt) {
  const Reals out("out", 2), flag("flag", 1);
  run(Teams(2, 8, 4), [=](const GpuTeam& team) {
    flag(0) = 7;
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, 10), [&](int, double& part) { part += flag(0); }, sum);
    out(team.league_rank()) = sum;
  });
  EXPECT_EQ(total(out), 140);
}

TEST(NoRace, LanesAreInOrderAfterTheirLoopAndAViewMayWrapALocalArray) {
  const Kokkos::View<double**> rows("rows", 8, 10);
  const Reals out("out", 8);
  run(Teams(1, 8, 4), [=](const GpuTeam& team) {
    const int i = team.team_rank();
    double own[1];
    const Kokkos::View<double*, Kokkos::MemoryUnmanaged> local(own, 1);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 10), [&](int j) { rows(i, j) = local(0) = j; });
    Kokkos::single(Kokkos::PerThread(team), [&] { out(i) = rows(i, 9) + rows(i, 6); });
  });
  EXPECT_EQ(total(out), 8 * 15);
}

TEST(RaceDeathTest, OnlyTheLabelsThatAreListedAreExempt) {
  const Reals exempt("benign counts", 1), other("counts", 1);
  run(n, [=](int) { exempt(0) += 1; });
  Kokkos::parallel_for("chaotic relaxation", n, [=](int) { other(0) += 1; });
  EXPECT_EQ(total(exempt) + total(other), 2 * n);
  EXPECT_STOP(Kokkos::parallel_for("chaotic", n, [=](int) { other(0) += 1; }), "race");
  EXPECT_STOP(Kokkos::parallel_for(n, [=](int) { other(0) += 1; }), "A kernel without a label has a race");
}

}  // namespace
}  // namespace test
