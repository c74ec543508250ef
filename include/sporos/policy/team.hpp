// The policy for a league of teams, whose threads share scratch memory and can wait for one another.
#pragma once

#include <sporos/policy/traits.hpp>
#include <sporos/space/scratch.hpp>

namespace Kokkos {

struct AUTO_t {
  KOKKOS_FUNCTION constexpr AUTO_t operator()() const { return {}; }
};

/// As a team size or a vector length, leaves the choice to the back end. `AUTO()` works too.
inline constexpr AUTO_t AUTO;

/// Tell team_size_max and team_size_recommended which pattern is meant.
struct ParallelForTag {};
struct ParallelReduceTag {};
struct ParallelScanTag {};

namespace Impl {

struct PerTeamValue {
  Index value;
};
struct PerThreadValue {
  Index value;
};

/// A number, or AUTO. `team_size()` gives -1 for AUTO, so -1 means that too: pykokkos passes it.
struct SizeOrAuto {
  SizeOrAuto(AUTO_t) : value(-1) {}
  template <class T, std::enable_if_t<is_index_like<T>, int> = 0>
  SizeOrAuto(T size) : value(checked_bound<int>(size)) {}

  Index value;
  bool is_auto = value == -1;
};

/// What a TeamPolicy asks for, whatever its template arguments.
struct TeamRequest {
  Index league_size = 0;
  SizeOrAuto team_size = AUTO;
  SizeOrAuto vector_length = 1;
  Index team_scratch[2] = {};
  Index thread_scratch[2] = {};
  int chunk_size = 0;

  /// The bytes of one team's pool at `level`. Each thread's piece is padded, so that the next one starts aligned.
  Index pool_size(int level, Index threads) const {
    const Index for_team = round_up(team_scratch[level], 8);
    const Index for_threads = threads * round_up(thread_scratch[level], 8);
    return round_up(for_team + for_threads, scratch_alignment);
  }
};

/// The team sizes that a kernel can run with. Both are 0 if its scratch cannot be had.
struct TeamSizes {
  int most;
  int recommended;
};

/// Finds the TeamSizes of a functor. It builds kernels, so it is defined in dispatch/team_sizes.hpp.
template <class Policy>
struct TeamSizeQuery;

template <class ExecutionSpace>
using TeamMemberOf = typename ExecutionSpace::impl_backend::TeamMember;

inline int checked_level(int level) {
  if (level != 0 && level != 1) fail({"Scratch level ", level, " does not exist. The levels are 0 and 1."});
  return level;
}

}  // namespace Impl

/// Bytes of scratch for each team.
template <class Bytes, std::enable_if_t<Impl::is_index_like<Bytes>, int> = 0>
Impl::PerTeamValue PerTeam(Bytes bytes) {
  return {static_cast<Impl::Index>(bytes)};
}

/// Bytes of scratch for each thread of each team.
template <class Bytes, std::enable_if_t<Impl::is_index_like<Bytes>, int> = 0>
Impl::PerThreadValue PerThread(Bytes bytes) {
  return {static_cast<Impl::Index>(bytes)};
}

/// `league` teams of `team` threads with `lanes` vector lanes each. The sizes are checked at launch.
template <class... Args>
class TeamPolicy : public Impl::PolicyBase<Args...> {
  using Base = Impl::PolicyBase<Args...>;

 public:
  using execution_policy = TeamPolicy;
  using typename Base::execution_space;
  using member_type = Impl::DetectedOr<void, Impl::TeamMemberOf, execution_space>;

  TeamPolicy() = default;

  template <class League, std::enable_if_t<Impl::is_index_like<League>, int> = 0>
  TeamPolicy(const execution_space& instance, League league, Impl::SizeOrAuto team, Impl::SizeOrAuto lanes = 1)
      : Base(instance), m_request{Impl::checked_bound<int>(league), team, lanes} {}

  template <class League, std::enable_if_t<Impl::is_index_like<League>, int> = 0>
  TeamPolicy(League league, Impl::SizeOrAuto team, Impl::SizeOrAuto lanes = 1)
      : TeamPolicy(execution_space(), league, team, lanes) {}

  template <class... Other>
  TeamPolicy(const TeamPolicy<Other...>& other) : Base(other.space()), m_request(other.impl_request()) {}

  /// Asks for scratch at level 0 (small and fast) or 1 (large), by PerTeam(bytes), PerThread(bytes) or both.
  template <class... Amounts>
  TeamPolicy& set_scratch_size(int level, const Amounts&... amounts) {
    (set_scratch(Impl::checked_level(level), amounts), ...);
    return *this;
  }

  TeamPolicy& set_chunk_size(int size) {
    m_request.chunk_size = size;
    return *this;
  }

  int league_size() const { return static_cast<int>(m_request.league_size); }
  /// -1 for AUTO.
  int team_size() const { return static_cast<int>(m_request.team_size.value); }
  int chunk_size() const { return Impl::max_of(m_request.chunk_size, 1); }

  std::size_t team_scratch_size(int level) const { return m_request.team_scratch[Impl::checked_level(level)]; }
  std::size_t thread_scratch_size(int level) const { return m_request.thread_scratch[Impl::checked_level(level)]; }
  std::size_t scratch_size(int level, int threads = -1) const {
    const int given = threads < 0 ? team_size() : threads;
    const int counted = Impl::max_of(given, 1);  // AUTO counts as one thread
    return team_scratch_size(level) + counted * thread_scratch_size(level);
  }

  /// The largest team that can run `functor`. `pattern` is an optional reducer, and then the pattern's tag.
  template <class Functor, class... Pattern>
  int team_size_max(const Functor& functor, const Pattern&... pattern) const {
    return Impl::TeamSizeQuery<TeamPolicy>::of(*this, functor, pattern...).most;
  }
  /// The size that AUTO stands for.
  template <class Functor, class... Pattern>
  int team_size_recommended(const Functor& functor, const Pattern&... pattern) const {
    return Impl::TeamSizeQuery<TeamPolicy>::of(*this, functor, pattern...).recommended;
  }

  static int vector_length_max() { return execution_space::impl_backend::vector_length_max(); }
  static int scratch_size_max(int level) {
    return execution_space::impl_backend::scratch_size_max(Impl::checked_level(level));
  }

  int impl_chunk_size() const { return m_request.chunk_size; }
  // These three have Kokkos's names, since a library has no other way to read them back.
  int impl_vector_length() const { return static_cast<int>(m_request.vector_length.value); }
  bool impl_auto_team_size() const { return m_request.team_size.is_auto; }
  bool impl_auto_vector_length() const { return m_request.vector_length.is_auto; }

  const Impl::TeamRequest& impl_request() const { return m_request; }
  Impl::TeamRequest& impl_request() { return m_request; }

 private:
  void set_scratch(int level, Impl::PerTeamValue bytes) { m_request.team_scratch[level] = bytes.value; }
  void set_scratch(int level, Impl::PerThreadValue bytes) { m_request.thread_scratch[level] = bytes.value; }

  Impl::TeamRequest m_request;
};

TeamPolicy() -> TeamPolicy<>;
template <class Space, class... Rest, class = Impl::IfOtherSpace<Space>>
TeamPolicy(const Space&, Rest...) -> TeamPolicy<Space>;

}  // namespace Kokkos
