// Fills a View with uniform random numbers.
#pragma once

#include <sporos/algorithms/random/pool.hpp>
#include <sporos/algorithms/random/rand.hpp>
#include <sporos/copy/deep_copy.hpp>

namespace Kokkos {

namespace Impl {

/// Stands in for a pool. Each element has a stream of its own, so its value does not depend on who computes it.
template <class DeviceType>
struct ElementStreams {
  StreamSeeds seeds;

  KOKKOS_FUNCTION Random_XorShift64<DeviceType> get(Index element) const { return {seeds[element]}; }
  KOKKOS_FUNCTION void free(const Random_XorShift64<DeviceType>& /*generator*/) const {}
};

/// The same for a pool that the program has written itself.
template <class Pool>
struct UserPoolStreams {
  Pool pool;

  KOKKOS_FUNCTION auto get(Index /*element*/) const { return pool.get_state(); }
  KOKKOS_FUNCTION void free(typename Pool::generator_type& generator) const { pool.free_state(generator); }
};

template <class Pool>
using FamilyOf = decltype(std::declval<const Pool&>().impl_new_family(Label()));

/// The elements of a View of any rank, counted in memory order.
template <class T>
struct InMemoryOrder {
  T* data;
  CopyPlan plan;

  KOKKOS_FUNCTION T& operator()(Index element) const { return data[plan.locate(element).to]; }
};

template <class ViewType>
using ChunksOf = typename ViewType::impl_storage_type;

/// Something whose `operator()(number)` reaches each element. A DynamicView has no `data()`, and serves as it is.
template <class ViewType>
auto numbered_elements(const ViewType& view) {
  static_assert(!has_custom_accessor<typename ViewType::traits>,
                "fill_random would bypass the View's accessor. deep_copy it to a View without one.");
  if constexpr (compiles<ChunksOf, ViewType>) {
    return view;
  } else {
    Shape shape{static_cast<int>(view.rank())};
    for (int r = 0; r < shape.rank; ++r) {
      shape.extent[r] = view.extent(r);
      shape.stride[r] = view.stride(r);
    }
    return InMemoryOrder<typename ViewType::value_type>{view.data(), CopyPlan(shape, shape)};
  }
}

template <class T, class Elements, class Streams>
struct FillRandom {
  Elements elements;
  Streams streams;
  T start;
  T end;

  KOKKOS_FUNCTION void operator()(Index element) const {
    auto generator = streams.get(element);
    elements(element) = Kokkos::rand<decltype(generator), T>::draw(generator, start, end);
    streams.free(generator);
  }
};

template <class ViewType>
using IfNotSpace = std::enable_if_t<!is_execution_space_v<ViewType>, int>;

}  // namespace Impl

/// Queues on `space` the filling of a View, or of a container like one, with numbers from `start` up to `end`.
template <class Space, class ViewType, class Pool, Impl::IfExecutionSpace<Space> = 0>
void fill_random(const Space& space, const ViewType& view, const Pool& pool, typename ViewType::const_value_type start,
                 typename ViewType::const_value_type end) {
  using T = typename ViewType::value_type;
  static_assert(!std::is_const_v<T>, "fill_random cannot write to a View of const elements.");
  static_assert(Impl::can_access<Space, typename ViewType::memory_space>,
                "fill_random needs an execution space that can reach the View's memory.");
  if constexpr (std::is_integral_v<T>) {
    if (end < start) {
      Impl::fail({"fill_random of ", Impl::Label(view.label()), " was given the range from ", start, " to ", end,
                  ", which ends before it starts. Swap the bounds."});
    }
  }
  if (!view.is_allocated()) return;

  auto elements = Impl::numbered_elements(view);
  const auto fill_from = [&](const auto& streams) {
    using Kernel = Impl::FillRandom<T, decltype(elements), Impl::Bare<decltype(streams)>>;
    parallel_for("Kokkos::fill_random", RangePolicy<Space>(space, 0, view.size()),
                 Kernel{elements, streams, start, end});
  };
  if constexpr (Impl::compiles<Impl::FamilyOf, Pool>) {
    fill_from(Impl::ElementStreams<typename Pool::generator_type::device_type>{pool.impl_new_family(view.label())});
  } else {
    fill_from(Impl::UserPoolStreams<Pool>{pool});
  }
}

/// The same, from 0 up to `range`.
template <class Space, class ViewType, class Pool, Impl::IfExecutionSpace<Space> = 0>
void fill_random(const Space& space, const ViewType& view, const Pool& pool,
                 typename ViewType::const_value_type range) {
  Kokkos::fill_random(space, view, pool, typename ViewType::non_const_value_type(0), range);
}

/// Waits for all work, fills on the View's own execution space, and waits for that.
template <class ViewType, class Pool, Impl::IfNotSpace<ViewType> = 0>
void fill_random(const ViewType& view, const Pool& pool, typename ViewType::const_value_type start,
                 typename ViewType::const_value_type end) {
  const typename ViewType::execution_space space{};
  fence("Kokkos::fill_random: before");
  Kokkos::fill_random(space, view, pool, start, end);
  space.fence("Kokkos::fill_random: after");
}

/// The same, from 0 up to `range`.
template <class ViewType, class Pool, Impl::IfNotSpace<ViewType> = 0>
void fill_random(const ViewType& view, const Pool& pool, typename ViewType::const_value_type range) {
  Kokkos::fill_random(view, pool, typename ViewType::non_const_value_type(0), range);
}

}  // namespace Kokkos
