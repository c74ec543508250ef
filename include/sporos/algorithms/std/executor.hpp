// An executor runs an algorithm: it is an execution space or a team. Each algorithm is written once, over this
// interface:
//
//   for_each(count, kernel)       kernel(i), exactly once for each i
//   reduce(begin, end, kernel)    kernel(i, value), joined in any order; everyone gets the result
//   scan(count, kernel)           kernel(i, running, is_final), joined in order; everyone gets the total
//   barrier()                     between two steps, of which the second touches what the first did
//   start(), finish()             around an algorithm
//   refuse(problem, details...)   reports bad input
//   first_window                  how far a search looks before it first asks whether it can stop
//
// A kernel that reduces or scans has a value_type, and init and join unless it is a sum.
#pragma once

#include <sporos/backends.hpp>
#include <sporos/dispatch/nested.hpp>
#include <sporos/dispatch/parallel_for.hpp>
#include <sporos/dispatch/parallel_reduce.hpp>
#include <sporos/dispatch/parallel_scan.hpp>
#include <sporos/view/iterator.hpp>

namespace Kokkos::Impl::Std {

/// An execution space instance, on the host. Its members are marked KOKKOS_FUNCTION only so that the algorithms, which
/// teams run too, may call them. Their bodies must stay visible to the device pass, or it would not compile the
/// kernels.
template <class Space>
struct OnSpace {
  using execution_space = Space;

  /// About as many elements as can be read in the time that a launch takes.
  static constexpr Index first_window = has_lanes<Space> ? Index(1) << 23 : Index(1) << 15;

  const char* algorithm;
  const char* label;
  const Space& space;

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Kernel>
  KOKKOS_FUNCTION void for_each(Index count, const Kernel& kernel) const {
    Kokkos::parallel_for(label, RangePolicy<Space>(space, 0, count), kernel);
  }

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type reduce(Index begin, Index end, const Kernel& kernel) const {
    typename Kernel::value_type result{};
    Kokkos::parallel_reduce(label, RangePolicy<Space>(space, begin, end), kernel, result);
    return result;
  }

  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type scan(Index count, const Kernel& kernel) const {
    typename Kernel::value_type total{};
    Kokkos::parallel_scan(label, RangePolicy<Space>(space, 0, count), kernel, total);
    return total;
  }

  // An instance runs its kernels in order.
  KOKKOS_FUNCTION void barrier() const {}
  KOKKOS_FUNCTION void start() const {}

  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION void finish() const { space.fence(label); }

  /// Uninitialised memory, which is not reused before the kernels that were given it are done.
  SPOROS_HOST_OR_DEVICE_CALLEE
  KOKKOS_FUNCTION View<unsigned char*, Space> temporary(std::size_t bytes) const { return allocate_on_host(bytes); }

  /// The details are text, numbers, and Views or iterators to be named.
  SPOROS_HOST_OR_DEVICE_CALLEE
  template <class... Details>
  KOKKOS_FUNCTION void refuse(const char* problem, const Details&... details) const {
    fail({"Kokkos::Experimental::", algorithm, " (", Label(label), "): ", shown(details)..., ". ", problem});
  }

 private:
  /// Separate from `temporary`, because nvcc refuses a host constant and a std::string in a KOKKOS_FUNCTION.
  View<unsigned char*, Space> allocate_on_host(std::size_t bytes) const {
    return View<unsigned char*, Space>(view_alloc(space, WithoutInitializing, label), bytes);
  }

  template <class Detail>
  static decltype(auto) shown([[maybe_unused]] const Detail& detail) {
    if constexpr (is_view_v<Detail>) {
      return message({"View ", detail.impl_label()});
    } else if constexpr (is_view_iterator<Detail>) {
      return message({"the View of the iterator at position ", detail.impl_position()});
    } else {
      return detail;
    }
  }
};

/// A team, inside a kernel. Work is shared among all its vector lanes, so no two of them update one element.
template <class Team>
struct OnTeam {
  using execution_space = typename Team::execution_space;

  /// A few elements for each lane of the largest team.
  static constexpr Index first_window = 4096;

  const Team& team;

  template <class Kernel>
  KOKKOS_FUNCTION void for_each(Index count, const Kernel& kernel) const {
    Kokkos::parallel_for(TeamVectorRange(team, count), kernel);
  }

  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type reduce(Index begin, Index end, const Kernel& kernel) const {
    typename Kernel::value_type result{};
    Kokkos::parallel_reduce(TeamVectorRange(team, begin, end), kernel, result);
    return result;
  }

  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type scan(Index count, const Kernel& kernel) const {
    typename Kernel::value_type total{};
    Kokkos::parallel_scan(TeamVectorRange(team, count), kernel, total);
    return total;
  }

  KOKKOS_FUNCTION void barrier() const { team.team_barrier(); }
  /// The caller's last loop may have shared out the same elements in another way.
  KOKKOS_FUNCTION void start() const { barrier(); }
  KOKKOS_FUNCTION void finish() const { barrier(); }

  KOKKOS_FUNCTION auto lanes() const { return team.template impl_group<Level::team_lanes>(); }

  template <class... Details>
  KOKKOS_FUNCTION void refuse(const char* problem, const Details&... /*details*/) const {
    Kokkos::abort(problem);
  }
};

}  // namespace Kokkos::Impl::Std
