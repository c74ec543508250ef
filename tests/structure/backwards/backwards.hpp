// A back end from outside the library, written against sporos/dispatch/backend.hpp alone. One thread runs each loop
// from its end to its start. It has no patterns for MDRangePolicy, and no reduction over teams.
#pragma once

#include <sporos/dispatch/backend.hpp>
#include <sporos/dispatch/team_member.hpp>
#include <sporos/space/execution_space.hpp>
#include <sporos/space/host_space.hpp>
#include <sporos/view/layout.hpp>

#include <cstring>
#include <vector>

namespace outside {

namespace Impl = Kokkos::Impl;
using Impl::Index;

/// How often the library has called the back end.
struct Calls {
  int starts, stops, global_fences, instance_fences, copies, fills;
};
inline Calls calls;

struct Backend;

class Backwards : public Impl::ExecutionSpaceBase<Backwards, Kokkos::HostSpace, Kokkos::LayoutLeft, std::size_t, 0> {
 public:
  using impl_backend = Backend;
  static constexpr std::uint32_t impl_tool_type = 9;  // DeviceType::Unknown

  static constexpr const char* name() { return "Backwards"; }
  static int concurrency() { return 1; }

  template <class Settings>
  static constexpr Impl::BackendHooks impl_hooks() {
    const auto start = [](const Settings&) { ++calls.starts; };
    const auto stop = [] { ++calls.stops; };
    const auto fence_all = [] { ++calls.global_fences; };
    return {start, stop, fence_all, impl_describe};
  }

  static void impl_wait() { ++calls.instance_fences; }
  static int impl_concurrency() { return 1; }
  static int impl_hardware_thread_id() { return 0; }
  static std::string impl_describe() { return "Backwards: 1 thread\n"; }
  std::uint32_t impl_tool_id() const { return Impl::tool_device_id(impl_tool_type, 0, impl_instance_id()); }

  static Backwards impl_new_instance(int /*threads*/) {
    Backwards space;
    space.m_instance = Impl::make_handle<Impl::Instance>(false);
    return space;
  }
};

/// Every team has one thread with one lane.
struct Member : Impl::TeamMemberBase<Member, Backwards> {
  using TeamMemberBase::TeamMemberBase;

  template <Impl::Level>
  static Impl::Alone impl_group() {
    return {};
  }
};

struct Backend {
  using TeamMember = Member;

  static int vector_length_max() { return 1; }
  static int scratch_size_max(int /*level*/) { return 0; }

  static constexpr int max_tile_size = 1;
  template <Kokkos::Iterate, int N>
  static void recommend_tile(const Impl::Box<N>& /*box*/, Index* tile) {
    for (int r = 0; r < N; ++r) tile[r] = 1;
  }

  static void copy_bytes(const Backwards& /*space*/, void* to, const void* from, std::size_t bytes) {
    ++calls.copies;
    std::memcpy(to, from, bytes);
  }

  static void zero_bytes(const Backwards& /*space*/, void* to, std::size_t bytes) {
    ++calls.fills;
    std::memset(to, 0, bytes);
  }

#if !defined(WITHOUT_FILL_RUN)
  template <class T>
  static void fill_run(const Backwards& /*space*/, T* to, Index count, const T& value) {
    ++calls.fills;
    for (Index i = count - 1; i >= 0; --i) to[i] = value;
  }
#endif

  template <class To, class Source>
  static void copy_elements(const Backwards& /*space*/, const Impl::CopyPlan& plan, To* to, const Source& from) {
    ++calls.copies;
    for (Index i = plan.size - 1; i >= 0; --i) {
      const Impl::CopyPlan::Offsets offsets = plan.locate(i);
      Impl::assign(to[offsets.to], from[offsets.from]);
    }
  }
};

template <class Loop, class Policy, class Action>
void run_backwards(const Policy& policy, const Action& action) {
  for (auto i = policy.end(); i > policy.begin(); --i) action(static_cast<Loop>(i - 1));
}

}  // namespace outside

namespace Kokkos::Impl {

template <class... Args>
struct ParallelFor<RangePolicy<Args...>, outside::Backend> {
  template <class Loop, class Body>
  static void run(Label /*label*/, const RangePolicy<Args...>& policy, const Body& body) {
    outside::run_backwards<Loop>(policy, body);
  }
};

template <class... Args>
struct ParallelFor<TeamPolicy<Args...>, outside::Backend> {
  template <class Body>
  static TeamSizes sizes(const TeamPolicy<Args...>& /*policy*/, const Body& /*body*/) {
    return {1, 1};
  }

  template <class Loop, class Body>
  static void run(Label label, const TeamPolicy<Args...>& policy, const Body& body) {
    choose_team_size(label, outside::Backwards::name(), policy.impl_request(), sizes(policy, body));
    const int teams = policy.league_size();
    for (int team = teams - 1; team >= 0; --team) body(outside::Member(team, teams, {}, {}));
  }
};

template <class... Args>
struct ParallelReduce<RangePolicy<Args...>, outside::Backend> {
  template <class Loop, class Body, class R>
  static void run(Label /*label*/, const RangePolicy<Args...>& policy, const Body& body, const R& reduction,
                  const Destination<typename R::value_type>& result) {
    std::vector<typename R::value_type> elements(reduction.length());
    auto&& value = value_at<R>(elements.data());
    reduction.init(value);
    outside::run_backwards<Loop>(policy, [&](Loop i) { body(i, value); });
    reduction.final(value);
    for (int k = 0; result.place != nullptr && k < reduction.length(); ++k) result.place[k] = elements[k];
  }
};

/// A forward pass finds what comes before each index. The final pass then runs backwards.
template <class... Args>
struct ParallelScan<RangePolicy<Args...>, outside::Backend> {
  template <class Loop, class Body, class R>
  static void run(Label /*label*/, const RangePolicy<Args...>& policy, const Body& body, const R& reduction,
                  const Destination<typename R::value_type>& total) {
    std::vector<typename R::value_type> before;
    auto running = Impl::identity(reduction);
    for (auto i = policy.begin(); i < policy.end(); ++i) {
      before.push_back(running);
      body(static_cast<Loop>(i), running, false);
    }
    outside::run_backwards<Loop>(policy, [&](Loop i) { body(i, before[i - policy.begin()], true); });
    if (total.place != nullptr) *total.place = running;
  }
};

}  // namespace Kokkos::Impl
