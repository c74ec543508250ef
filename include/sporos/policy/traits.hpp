// The template arguments that all policies take, in any order, and what all policies hold.
#pragma once

#include <sporos/policy/hints.hpp>
#include <sporos/space/accessibility.hpp>

namespace Kokkos {

/// The arguments of Schedule.
struct Static {};
struct Dynamic {};

/// `Schedule<Dynamic>` lets host threads take work as they become free. GPUs always do.
template <class Kind>
struct Schedule {
  static_assert(std::is_same_v<Kind, Static> || std::is_same_v<Kind, Dynamic>, "Schedule takes Static or Dynamic.");
  using schedule_type = Schedule;
  using type = Kind;
};

/// The type of the indices that a body is given.
template <class Integer>
struct IndexType {
  static_assert(std::is_integral_v<Integer>, "IndexType takes an integer type.");
  using index_type = IndexType;
  using type = Integer;
};

/// Tells the GPU compiler the most threads in a block, and the fewest blocks to fit on a multiprocessor. 0 is unknown.
template <unsigned MaxThreads = 0, unsigned MinBlocks = 0>
struct LaunchBounds {
  using launch_bounds = LaunchBounds;
  using type = LaunchBounds;
  static constexpr unsigned maxTperB = MaxThreads;
  static constexpr unsigned minBperSM = MinBlocks;
};

/// Which index varies fastest: the first (Left) or the last (Right). The default follows the space's layout.
enum class Iterate { Default, Left, Right };

/// The dimensions of an MDRangePolicy, with the order of its tiles and the order within each.
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank {
  using iteration_pattern = Rank;
  static constexpr int rank = N;
  static constexpr Iterate outer_direction = Outer;
  static constexpr Iterate inner_direction = Inner;
};

/// The number of indices that a host thread takes at a time.
struct ChunkSize {
  explicit constexpr ChunkSize(int size) : value(size) {}
  int value;
};

namespace Impl {

template <class T>
using IsHint = std::is_base_of<PolicyHint, T>;
template <class T>
using IsWorkItemProperty = std::is_base_of<WorkItemHint, T>;
template <class T>
struct IsSchedule : std::false_type {};
template <class Kind>
struct IsSchedule<Schedule<Kind>> : std::true_type {};
template <class T>
struct IsIndexType : std::false_type {};
template <class Integer>
struct IsIndexType<IndexType<Integer>> : std::true_type {};
template <class T>
struct IsLaunchBounds : std::false_type {};
template <unsigned MaxThreads, unsigned MinBlocks>
struct IsLaunchBounds<LaunchBounds<MaxThreads, MinBlocks>> : std::true_type {};
template <class T>
struct IsRank : std::false_type {};
template <unsigned N, Iterate Outer, Iterate Inner>
struct IsRank<Rank<N, Outer, Inner>> : std::true_type {};

template <class T>
struct IsWorkTag : std::bool_constant<!(std::is_void_v<T> || std::is_integral_v<T> || is_execution_space_v<T> ||
                                        IsSchedule<T>::value || IsIndexType<T>::value || IsLaunchBounds<T>::value ||
                                        IsRank<T>::value || IsHint<T>::value)> {};

/// `Direction`, or for Default the order of the space's default layout.
template <class ExecutionSpace, Iterate Direction>
inline constexpr Iterate resolved_direction =
    Direction != Iterate::Default ? Direction : (has_lanes<ExecutionSpace> ? Iterate::Left : Iterate::Right);

/// An integer type by itself stands for IndexType of that.
template <class... Args>
using PolicyIndex = typename FirstOr<IsIndexType, TypeIs<FirstOr<std::is_integral, Index, Args...>>, Args...>::type;

template <class... Args>
struct PolicyTraits {
  static_assert((0 + ... + int(IsWorkTag<Args>::value)) <= 1, "A policy takes at most one work tag.");
  static_assert(!((is_memory_space_v<Args> || is_device_v<Args>) || ...),
                "A policy takes an execution space, not a memory space or a Device. Use its ::execution_space.");

  using execution_space = FirstOr<is_execution_space, DefaultExecutionSpace, Args...>;
  using schedule_type = FirstOr<IsSchedule, Schedule<Static>, Args...>;
  using index_type = PolicyIndex<Args...>;
  using launch_bounds = FirstOr<IsLaunchBounds, LaunchBounds<>, Args...>;
  using iteration_pattern = FirstOr<IsRank, Rank<0>, Args...>;
  using work_item_property = FirstOr<IsWorkItemProperty, Experimental::WorkItemProperty::None_t, Args...>;
  using work_tag = FirstOr<IsWorkTag, void, Args...>;
};

/// The traits and the instance of a policy.
template <class... Args>
class PolicyBase : public PolicyTraits<Args...> {
 public:
  using traits = PolicyTraits<Args...>;
  using typename traits::execution_space;

  PolicyBase() = default;
  explicit PolicyBase(const execution_space& instance) : m_space(instance) {}

  KOKKOS_FUNCTION const execution_space& space() const { return m_space; }
  void impl_set_space(const execution_space& instance) { m_space = instance; }

 private:
  execution_space m_space;
};

/// A bound as an Index, having checked that the policy's index type can hold it.
template <class Loop, class Bound>
Index checked_bound(const Bound& bound) {
  if constexpr (std::is_integral_v<Bound>) {
    if (!fits_in<Loop>(bound) || !fits_in<Index>(bound)) {
      fail({"The bound ", bound, " does not fit the policy's ", std::is_signed_v<Loop> ? "signed " : "unsigned ",
            8 * sizeof(Loop), "-bit index type. Check the bound, or use a wider IndexType."});
    }
    return static_cast<Index>(bound);
  } else {
    return checked_bound<Loop>(static_cast<Index>(bound));
  }
}

/// For deduction guides, which name the space in the deduced type unless it is the default one.
template <class Space>
using IfOtherSpace = std::enable_if_t<is_execution_space_v<Space> && !std::is_same_v<Space, DefaultExecutionSpace>>;

/// The default space, or what converts to it and is no space itself.
template <class Space>
using IfDefaultSpace =
    std::enable_if_t<is_execution_space_v<Space> ? std::is_same_v<Space, DefaultExecutionSpace>
                                                 : std::is_convertible_v<const Space&, DefaultExecutionSpace>,
                     int>;

}  // namespace Impl
}  // namespace Kokkos
