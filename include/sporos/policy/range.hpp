// The policy for a loop over one index, which an execution space or a team runs.
#pragma once

#include <sporos/policy/nested.hpp>

namespace Kokkos {

template <class... Args>
class RangePolicy;

namespace Impl {

template <class Begin, class End>
using IfBounds = std::enable_if_t<is_index_like<Begin> && is_index_like<End>, int>;

/// The members of a RangePolicy that is launched on an execution space.
template <class... Args>
class RangeOfSpace : public PolicyBase<Args...> {
  using Base = PolicyBase<Args...>;

 public:
  using execution_policy = RangePolicy<Args...>;
  using typename Base::execution_space;
  using typename Base::index_type;
  using execution_type = execution_space;
  using member_type = index_type;

  RangeOfSpace() = default;
  RangeOfSpace(const execution_space& instance, const Box<1>& box, ChunkSize chunk)
      : Base(instance), m_box(box), m_chunk_size(chunk.value) {}

  KOKKOS_FUNCTION index_type begin() const { return static_cast<index_type>(m_box.lower[0]); }
  KOKKOS_FUNCTION index_type end() const { return static_cast<index_type>(m_box.upper[0]); }

  /// At least 1, unless the policy was default-constructed.
  index_type chunk_size() const { return m_chunk_size == unset ? 0 : static_cast<index_type>(max_of(m_chunk_size, 1)); }
  execution_policy& set_chunk_size(int size) {
    m_chunk_size = size;
    return static_cast<execution_policy&>(*this);
  }

  static constexpr int impl_rank = 1;
  static constexpr Iterate impl_order = Iterate::Left;
  const Box<1>& impl_box() const { return m_box; }
  /// 0 leaves the choice to the back end.
  int impl_chunk_size() const { return max_of(m_chunk_size, 0); }

 private:
  static constexpr int unset = -1;

  Box<1> m_box{};
  int m_chunk_size = unset;
};

/// The members of a RangePolicy that a team shares out, as it does a TeamVectorRange.
template <class... Args>
class RangeOfTeam : public NestedPolicy {
 public:
  using execution_type = FirstOr<is_team_handle, void, Args...>;
  using execution_space = typename execution_type::execution_space;
  using index_type = PolicyIndex<Args...>;
  using member_type = index_type;
  static constexpr Level level = Level::team_lanes;

  KOKKOS_FUNCTION RangeOfTeam(const execution_type& team, index_type first, index_type last)
      : m_range(team, first, last) {}

  KOKKOS_FUNCTION const execution_type& space() const { return m_range.member; }
  KOKKOS_FUNCTION index_type begin() const { return m_range.start; }
  KOKKOS_FUNCTION index_type end() const { return m_range.end; }

  /// A team has no chunks. These let one function serve a space and a team.
  KOKKOS_FUNCTION index_type chunk_size() const { return 1; }
  KOKKOS_FUNCTION RangePolicy<Args...>& set_chunk_size(int /*size*/) {
    return static_cast<RangePolicy<Args...>&>(*this);
  }

  KOKKOS_FUNCTION const auto& impl_range() const { return m_range; }

 private:
  NestedRange<level, execution_type, index_type> m_range;
};

template <class... Args>
using RangeBase = std::conditional_t<(is_team_handle_v<Args> || ...), RangeOfTeam<Args...>, RangeOfSpace<Args...>>;

}  // namespace Impl

/// The indices [begin, end). Its bounds are checked at launch, where the error can name the kernel. With a team member
/// in place of an execution space, it is a TeamVectorRange.
template <class... Args>
class RangePolicy : public Impl::RangeBase<Args...> {
  using Base = Impl::RangeBase<Args...>;

 public:
  using typename Base::execution_space;
  using typename Base::index_type;

  RangePolicy() = default;

  template <class Begin, class End, Impl::IfBounds<Begin, End> = 0>
  RangePolicy(const execution_space& instance, Begin first, End last, ChunkSize chunk = ChunkSize(0))
      : Base(instance, {{Impl::checked_bound<index_type>(first)}, {Impl::checked_bound<index_type>(last)}}, chunk) {}

  template <class Begin, class End, Impl::IfBounds<Begin, End> = 0>
  RangePolicy(Begin first, End last, ChunkSize chunk = ChunkSize(0))
      : RangePolicy(execution_space(), first, last, chunk) {}

  template <class... Other>
  RangePolicy(const RangePolicy<Other...>& other)
      : RangePolicy(other.space(), other.begin(), other.end(), ChunkSize(other.impl_chunk_size())) {}

  template <class Member, class Begin, class End, std::enable_if_t<is_team_handle_v<Member>, int> = 0>
  KOKKOS_FUNCTION RangePolicy(const Member& team, Begin first, End last)
      : Base(team, static_cast<index_type>(first), static_cast<index_type>(last)) {}
};

RangePolicy() -> RangePolicy<>;
RangePolicy(std::int64_t, std::int64_t) -> RangePolicy<>;
RangePolicy(std::int64_t, std::int64_t, ChunkSize) -> RangePolicy<>;
template <class Space, class... Rest, Impl::IfDefaultSpace<Space> = 0>
RangePolicy(const Space&, Rest...) -> RangePolicy<>;
template <class Space, class... Rest, class = Impl::IfOtherSpace<Space>>
RangePolicy(const Space&, Rest...) -> RangePolicy<Space>;
template <class Member, class Begin, class End, std::enable_if_t<is_team_handle_v<Member>, int> = 0>
KOKKOS_DEDUCTION_GUIDE RangePolicy(const Member&, Begin, End) -> RangePolicy<Member>;

}  // namespace Kokkos
