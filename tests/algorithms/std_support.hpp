// Runs one call of an algorithm, at both levels, and compares its result and all memory with the standard library's.
// All calls share one type of View, whose stride is set at run time, so that each compiles only two kernels.
#pragma once

#include <Kokkos_StdAlgorithms.hpp>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/teams.hpp"

namespace std_test {

namespace KE = Kokkos::Experimental;
using Value = unsigned;  // so that overflow is defined
using Index = std::ptrdiff_t;

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(Value v) const { return v % 2 == 1; }
};
struct SameHalf {
  KOKKOS_FUNCTION bool operator()(Value a, Value b) const { return a / 2 == b / 2; }
};
struct HalfIsGreater {
  KOKKOS_FUNCTION bool operator()(Value a, Value b) const { return a / 2 > b / 2; }
};
struct Scramble {
  KOKKOS_FUNCTION Value operator()(Value v) const { return v * 0x9e3779b9U + 0x10001U; }
};
struct Lopsided {
  KOKKOS_FUNCTION Value operator()(Value a, Value b) const { return 3 * a + b; }
};

/// Where an input lies in one buffer: `a` and `b` of `size` elements, a short `pattern`, and two longer outputs.
struct Plan {
  Index size;
  Index pattern_size;
  Index k;  // in [0, size]
  Value x;  // like the elements

  KOKKOS_FUNCTION Index slot() const { return size + 4; }
  KOKKOS_FUNCTION Index total() const { return 5 * slot(); }
};

struct Input {
  Plan plan;
  std::vector<Value> buffer;
};

enum class Shape { few_values, many_values, sorted, partitioned, constant };

inline Input random_input(Index size, Shape shape, std::mt19937& random) {
  const auto below = [&](Index bound) { return static_cast<Index>(random() % static_cast<Value>(bound)); };
  const Index values = shape == Shape::constant ? 1 : shape == Shape::few_values ? 4 : 2 * size + 1;
  const Plan plan{size, below(5), below(size + 1), Value(below(values))};
  std::vector<Value> buffer(plan.total());
  for (Value& v : buffer) v = Value(below(values));
  Value* const a = buffer.data();
  Value* const b = a + plan.slot();
  if (shape == Shape::sorted) std::sort(a, a + size);
  if (shape == Shape::partitioned) std::partition(a, a + size, IsOdd());
  std::copy_n(a, below(2) == 0 ? size : below(size + 1), b);
  if (below(2) == 0) std::copy_n(a + below(size + 1), 4, b + plan.slot());
  return {plan, buffer};
}

inline const std::vector<Input>& inputs() {
  static const std::vector<Input> all = [] {
    std::mt19937 random(2024);
    std::vector<Input> made;
    for (const Index size : {0, 1, 2, 3, 33, 200}) {
      for (int shape = 0; shape < 5; ++shape) made.push_back(random_input(size, Shape(shape), random));
    }
    made.push_back(random_input(1500, Shape::few_values, random));
    made.push_back(random_input(4500, Shape::sorted, random));
    return made;
  }();
  return all;
}

/// Any result as two numbers. Iterators become positions in the buffer.
struct Answer {
  Index first = 0;
  Index second = 0;
};

/// `(call, NoResult())` is the result of the call, or NoResult if that is void.
struct NoResult {};
template <class T>
KOKKOS_FUNCTION T operator,(T result, NoResult) {
  return result;
}

struct Origin {
  const Value* start;
  Index stride;

  KOKKOS_FUNCTION Answer operator()(NoResult) const { return {}; }
  KOKKOS_FUNCTION Answer operator()(Value* it) const { return {(it - start) / stride}; }
  template <class T>
  KOKKOS_FUNCTION auto operator()(const T& both) const -> decltype(both.second, Answer()) {
    return {(*this)(both.first).first, (*this)(both.second).first};
  }
  template <class T>
  KOKKOS_FUNCTION auto operator()(const T& it) const -> decltype(it.operator->(), Answer()) {
    return (*this)(it.operator->());
  }
  KOKKOS_FUNCTION Answer operator()(Index number) const { return {number}; }
};

template <class Space>
using Strided = Kokkos::View<Value*, Kokkos::LayoutStride, Space, Kokkos::MemoryUnmanaged>;

/// The names that a call may use for the parts of the buffer, as Views or as pointers.
template <class Space>
struct Parts : Plan {
  Origin origin;
  Strided<Space> a, b, pattern, out, rest;

  Parts(const Plan& plan, Value* data, Index stride) : Plan(plan), origin{data, stride} {
    const auto part = [&](Index which, Index length) {
      return Strided<Space>(data + which * slot() * stride, Kokkos::LayoutStride(length, stride));
    };
    a = part(0, size);
    b = part(1, size);
    pattern = part(2, pattern_size);
    out = part(3, size + 2);
    rest = part(4, size + 2);
  }
};

struct Span {
  Value* first;
  Value* last;
};
inline Value* begin(Span span) { return span.first; }
inline Value* end(Span span) { return span.last; }
using KE::begin;
using KE::end;

struct HostParts : Plan {
  Origin origin;
  Span a, b, pattern, out, rest;

  HostParts(const Plan& plan, Value* data) : Plan(plan), origin{data, 1} {
    const auto part = [&](Index which, Index length) {
      return Span{data + which * slot(), data + which * slot() + length};
    };
    a = part(0, size);
    b = part(1, size);
    pattern = part(2, pattern_size);
    out = part(3, size + 2);
    rest = part(4, size + 2);
  }
};

/// Every lane notes the answer it got. The last thread at once sums the buffer, which shows a missing final barrier.
template <class Space, class Call>
struct TeamKernel {
  Call call;
  bool with_views;
  Index* notes;  // the least and the greatest of both numbers, then the sum

  KOKKOS_FUNCTION void operator()(const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    const Answer answer = call.on_team(team, with_views);
    if (team.team_rank() == team.team_size() - 1) {
      Value sum = 0;
      for (Index i = 0; i < call.total(); ++i) sum = 31 * sum + call.origin.start[i * call.origin.stride];
      Kokkos::atomic_max(&notes[4], Index(sum));
    }
    Kokkos::atomic_min(&notes[0], answer.first);
    Kokkos::atomic_max(&notes[1], answer.first);
    Kokkos::atomic_min(&notes[2], answer.second);
    Kokkos::atomic_max(&notes[3], answer.second);
  }
};

/// Shapes of team in turn: one thread, an odd number, and several waves of threads with lanes.
template <class Space>
Kokkos::TeamPolicy<Space> one_team(int turn) {
  const int threads[] = {1, 3, 18};
  const int most = test::team_size<Space>(18, Space().concurrency());
  return Kokkos::TeamPolicy<Space>(1, std::min(threads[turn % 3], most), turn % 3 == 2 ? 4 : 1);
}

/// The three ways to make one call. They are plain functions, so that the loop over the inputs is compiled once.
template <class Space>
struct Ways {
  Answer (*standard)(const HostParts&);
  Answer (*on_space)(const Parts<Space>&, bool with_views);
  void (*on_team)(const Parts<Space>&, bool with_views, const Kokkos::TeamPolicy<Space>&, Index* notes);
};

template <class Space>
void compare(const Ways<Space>& ways) {
  constexpr Value gap = 0xdeadbeef;
  constexpr Index huge = Index(1) << 60;
  int turn = 0;
  for (const Input& input : inputs()) {
    std::vector<Value> expected = input.buffer;
    const Answer answer = ways.standard(HostParts(input.plan, expected.data()));
    const Index sum =
        std::accumulate(expected.begin(), expected.end(), Value(0), [](Value s, Value v) { return 31 * s + v; });
    const Index stride = ++turn % 2 == 0 ? 1 : 3;
    const auto spread = [&](const std::vector<Value>& values) {
      std::vector<Value> wide(values.size() * stride, gap);
      for (std::size_t i = 0; i < values.size(); ++i) wide[i * stride] = values[i];
      return wide;
    };

    for (int way = 0; way < 4; ++way) {
      const bool with_views = way % 2 == 0;
      SCOPED_TRACE(testing::Message() << "input " << turn << " of size " << input.plan.size << ", "
                                      << (way < 2 ? "space, " : "team, ") << (with_views ? "Views" : "iterators"));
      const auto buffer = test::to_view<Space>(spread(input.buffer));
      const Parts<Space> parts(input.plan, buffer.data(), stride);
      if (way < 2) {
        const Answer got = ways.on_space(parts, with_views);
        ASSERT_EQ(got.first, answer.first);
        ASSERT_EQ(got.second, answer.second);
      } else {
        const auto notes = test::to_view<Space, Index>({huge, -huge, huge, -huge, 0});
        ways.on_team(parts, with_views, one_team<Space>(turn + way), notes.data());
        ASSERT_EQ(test::to_vector(notes),
                  (std::vector<Index>{answer.first, answer.first, answer.second, answer.second, sum}));
      }
      ASSERT_EQ(test::to_vector(buffer), spread(expected));
    }
  }
}

template <class Space, class Standard, class Call>
void compare() {
  compare<Space>(
      {[](const HostParts& parts) { return Standard{parts}.run(); },
       [](const Parts<Space>& parts, bool with_views) { return Call{parts}.on_space(with_views); },
       [](const Parts<Space>& parts, bool with_views, const Kokkos::TeamPolicy<Space>& policy, Index* notes) {
         Kokkos::parallel_for(policy, TeamKernel<Space, Call>{Call{parts}, with_views, notes});
       }});
}

}  // namespace std_test

#define STD_TEST_ARGUMENTS(...) __VA_ARGS__
#define ALL(part) begin(part), end(part)

/// Tests that KE::name, given the bracketed arguments `views` or `iterators`, does what the expression `standard` does.
#define AGREES_WITH(Name, name, views, iterators, standard)                                     \
  struct Name##Standard : HostParts {                                                           \
    Answer run() const { return origin((standard, NoResult())); }                               \
  };                                                                                            \
  template <class Space>                                                                        \
  struct Name##Call : Parts<Space> {                                                            \
    using P = Parts<Space>;                                                                     \
    using P::a, P::b, P::pattern, P::out, P::rest, P::size, P::k, P::x, P::origin;              \
    Answer on_space(bool with_views) const {                                                    \
      if (with_views) return origin((KE::name(Space(), STD_TEST_ARGUMENTS views), NoResult())); \
      return origin((KE::name("label", Space(), STD_TEST_ARGUMENTS iterators), NoResult()));    \
    }                                                                                           \
    template <class Team>                                                                       \
    KOKKOS_FUNCTION Answer on_team(const Team& team, bool with_views) const {                   \
      if (with_views) return origin((KE::name(team, STD_TEST_ARGUMENTS views), NoResult()));    \
      return origin((KE::name(team, STD_TEST_ARGUMENTS iterators), NoResult()));                \
    }                                                                                           \
  };                                                                                            \
  SPACE_TEST(StdAlgorithms, Name) { compare<Space, Name##Standard, Name##Call<Space>>(); }

/// The same, where std::name takes the same iterators.
#define AGREES(Name, name, views, iterators) AGREES_WITH(Name, name, views, iterators, std::name iterators)
