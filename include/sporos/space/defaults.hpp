// The names of the enabled spaces, and which of them are the defaults. The classes themselves are in the back ends.
#pragma once

#include <sporos/base/traits.hpp>
#include <sporos/space/absent.hpp>

namespace Kokkos {

class HostSpace;

namespace Impl {

inline constexpr int highest_backend_rank = 31;

/// A back end that is on specialises this on a rank of its own, and derives from ListedHost or ListedDevice. The
/// highest rank is the default, and the lowest starts first. Serial has 4, HPX 8, Threads 12 and OpenMP 16.
/// Devices have 24 and up. So a rank below 4 adds a back end and changes no default.
template <int Rank, class = std::enable_if_t<Rank >= 0 && Rank <= highest_backend_rank>>
struct ListedBackend {
  using Space = void;
};

template <class ExecutionSpace>
struct ListedHost {
  using Space = ExecutionSpace;
  using SharedSpace = HostSpace;
  using SharedHostPinnedSpace = HostSpace;
  using LabelSpace = HostSpace;
  static constexpr bool is_device = false;
};

template <class ExecutionSpace, class Shared, class HostPinned>
struct ListedDevice {
  using Space = ExecutionSpace;
  using SharedSpace = Shared;
  using SharedHostPinnedSpace = HostPinned;
  using LabelSpace = HostPinned;  // where a checked build keeps the labels that a failing kernel prints
  static constexpr bool is_device = true;
};

}  // namespace Impl
}  // namespace Kokkos

#define SPOROS_READ_NAMES
#include <sporos/backend_list.hpp>
#undef SPOROS_READ_NAMES

namespace Kokkos {
namespace Impl {

/// The ranks that are taken, from the lowest up. `Taken` are those above `Rank`.
template <int Rank, int... Taken>
constexpr auto taken_ranks() {
  if constexpr (Rank < 0) {
    return std::integer_sequence<int, Taken...>();
  } else if constexpr (std::is_void_v<typename ListedBackend<Rank>::Space>) {
    return taken_ranks<Rank - 1, Taken...>();
  } else {
    return taken_ranks<Rank - 1, Rank, Taken...>();
  }
}

template <class Ranks = decltype(taken_ranks<highest_backend_rank>())>
struct Ranking;

template <int... Ranks>
struct Ranking<std::integer_sequence<int, Ranks...>> {
  static_assert((int(ListedBackend<Ranks>::is_device) + ...) <= 1,
                "Sporos drives one kind of GPU at a time: enable just one device back end, such as CUDA, HIP or the "
                "emulated GPU.");

  static constexpr int highest(bool hosts_only) {
    constexpr int ranks[] = {Ranks...};
    constexpr bool is_device[] = {ListedBackend<Ranks>::is_device...};
    int place = sizeof...(Ranks) - 1;
    while (hosts_only && is_device[place]) --place;
    return ranks[place];
  }

  using Spaces = TypeList<typename ListedBackend<Ranks>::Space...>;
};

/// The execution spaces that are on, in the order in which they start.
using EnabledSpaces = Ranking<>::Spaces;

using DefaultBackend = ListedBackend<Ranking<>::highest(/*hosts_only=*/false)>;
using DefaultHostBackend = ListedBackend<Ranking<>::highest(/*hosts_only=*/true)>;

}  // namespace Impl

using DefaultExecutionSpace = Impl::DefaultBackend::Space;
using DefaultHostExecutionSpace = Impl::DefaultHostBackend::Space;

#if defined(KOKKOS_HAS_SHARED_SPACE)
/// Memory that moves to whichever side touches it.
using SharedSpace = Impl::DefaultBackend::SharedSpace;
/// Memory that stays on the host, where a GPU can reach it.
using SharedHostPinnedSpace = Impl::DefaultBackend::SharedHostPinnedSpace;
#endif

inline constexpr bool has_shared_space = !std::is_void_v<Impl::DefaultBackend::SharedSpace>;
inline constexpr bool has_shared_host_pinned_space = !std::is_void_v<Impl::DefaultBackend::SharedHostPinnedSpace>;

}  // namespace Kokkos

#if !defined(KOKKOS_HAS_SHARED_SPACE)
#define SPOROS_NOTHING_IS_SHARED "This device back end has no memory that the host can reach too, so use a mirror."
SPOROS_ABSENT(SharedSpace, SPOROS_NOTHING_IS_SHARED)
SPOROS_ABSENT(SharedHostPinnedSpace, SPOROS_NOTHING_IS_SHARED)
#undef SPOROS_NOTHING_IS_SHARED
#endif
