// What SPOROS_KOKKOS_VERSION changes.
#undef SPOROS_KOKKOS_VERSION
#define SPOROS_KOKKOS_VERSION 50200

#include <Kokkos_Graph.hpp>

namespace KE = Kokkos::Experimental;
using Kind = KE::GraphNodeKind;

static_assert(KOKKOS_VERSION == 50200 && KOKKOS_VERSION_EQUAL(5, 2, 0));
static_assert(KOKKOS_VERSION_MAJOR == 5 && KOKKOS_VERSION_MINOR == 2 && KOKKOS_VERSION_PATCH == 0);
static_assert(std::is_same_v<decltype(Kokkos::bit_width(5UL)), int> && Kokkos::bit_width(5UL) == 3);
static_assert(std::is_same_v<decltype(KE::bit_width_builtin(5UL)), int>);
static_assert(Kokkos::bit_ceil(5UL) == 8 && Kokkos::bit_floor(~0ULL) == 1ULL << 63);

struct Increment {
  Kokkos::View<int> count;
  KOKKOS_FUNCTION void operator()() const { ++count(); }
};

int main() {
  const Kokkos::ScopeGuard guard;
  const Increment increment{Kokkos::View<int>("count")};
  const Kokkos::DefaultExecutionSpace space;
  const KE::Graph graph(KE::get_device_handle(KE::partition_space(space, 1)[0]));
  const auto root = graph.root_node();
  const auto kernel = root.then(increment);
  const auto host = root.then_host("host", [] {});
  const auto both = KE::when_all(kernel, host);
  static_assert(decltype(root)::node_kind == Kind::Root && decltype(kernel)::node_kind == Kind::Kernel);
  static_assert(decltype(host)::node_kind == Kind::Host && decltype(both)::node_kind == Kind::Aggregate);
  const KE::GraphNodeRef<Kokkos::DefaultExecutionSpace> erased = both;
  erased.then(increment);

  // The copy follows the graph only if that was submitted to the default instance.
  graph.submit();
  int count = 0;
  Kokkos::deep_copy(space, count, increment.count);
  space.fence();
  std::printf("count %d, %s\n", count, erased.get_node_kind() == Kind::Aggregate ? "aggregate" : "another kind");
}
