// The policy for a loop over one index.
#pragma once

#include <sporos/policy/box.hpp>

namespace Kokkos {

/// The indices [begin, end). Its bounds are checked at launch, where the error can name the kernel.
template <class... Args>
class RangePolicy : public Impl::PolicyBase<Args...> {
  using Base = Impl::PolicyBase<Args...>;

  template <class Begin, class End>
  using IfBounds = std::enable_if_t<Impl::is_index_like<Begin> && Impl::is_index_like<End>, int>;

 public:
  using execution_policy = RangePolicy;
  using typename Base::execution_space;
  using typename Base::index_type;
  using member_type = index_type;

  RangePolicy() = default;

  template <class Begin, class End, IfBounds<Begin, End> = 0>
  RangePolicy(const execution_space& instance, Begin first, End last, ChunkSize chunk = ChunkSize(0))
      : Base(instance),
        m_box{{Impl::checked_bound<index_type>(first)}, {Impl::checked_bound<index_type>(last)}},
        m_chunk_size(chunk.value) {}

  template <class Begin, class End, IfBounds<Begin, End> = 0>
  RangePolicy(Begin first, End last, ChunkSize chunk = ChunkSize(0))
      : RangePolicy(execution_space(), first, last, chunk) {}

  template <class... Other>
  RangePolicy(const RangePolicy<Other...>& other)
      : RangePolicy(other.space(), other.begin(), other.end(), ChunkSize(other.impl_chunk_size())) {}

  KOKKOS_FUNCTION index_type begin() const { return static_cast<index_type>(m_box.lower[0]); }
  KOKKOS_FUNCTION index_type end() const { return static_cast<index_type>(m_box.upper[0]); }

  /// At least 1, unless the policy was default-constructed.
  index_type chunk_size() const {
    return m_chunk_size == unset ? 0 : static_cast<index_type>(Impl::max_of(m_chunk_size, 1));
  }
  RangePolicy& set_chunk_size(int size) {
    m_chunk_size = size;
    return *this;
  }

  static constexpr int impl_rank = 1;
  static constexpr Iterate impl_order = Iterate::Left;
  const Impl::Box<1>& impl_box() const { return m_box; }
  /// 0 leaves the choice to the back end.
  int impl_chunk_size() const { return Impl::max_of(m_chunk_size, 0); }

 private:
  static constexpr int unset = -1;

  Impl::Box<1> m_box{};
  int m_chunk_size = unset;
};

RangePolicy() -> RangePolicy<>;
RangePolicy(std::int64_t, std::int64_t) -> RangePolicy<>;
RangePolicy(std::int64_t, std::int64_t, ChunkSize) -> RangePolicy<>;
template <class Space, class... Rest, class = Impl::IfOtherSpace<Space>>
RangePolicy(const Space&, Rest...) -> RangePolicy<Space>;

}  // namespace Kokkos
