// Work so small that the library's own costs show.
#include <Kokkos_Graph.hpp>

#include "../views.hpp"

namespace bench {
namespace {

struct Increment {
  Vector x = filled<Vector>(0, small);

  KOKKOS_FUNCTION void operator()(int i) const { x(i) += 1; }
};

template <bool Fences>
void launch(State& state) {
  const Increment body;
  const double calls = measure(state, [&] {
    Kokkos::parallel_for(small, body);
    if (Fences) Kokkos::fence();
  });
  expect(state, sum_of(body.x), calls * small);
}

void reduce(State& state) {
  const auto x = filled<Vector>(1, small);
  double sum = 0;
  measure(state, [&] { sum = sum_of(x); });
  expect(state, sum, small);
}

void new_view(State& state) {
  measure(state, [] { const Vector x("x", 1 << 20); });
  filled<Vector>(1, 1 << 20);
  expect(state, sum_of(Vector("x", 1 << 20)), 0);
}

void replay_graph(State& state) {
  const Increment body;
  auto graph = Kokkos::Experimental::create_graph(Kokkos::DefaultExecutionSpace(), [&](const auto& root) {
    Kokkos::Experimental::GraphNodeRef<Kokkos::DefaultExecutionSpace> last = root;
    for (int node = 0; node < 20; ++node) last = last.then_parallel_for(small, body);
  });
  const double calls = measure(state, [&] { graph.submit(); });
  expect(state, sum_of(body.x), calls * 20 * small);
}

const auto cases = {
    add_latency("core/for_10k", launch<false>), add_latency("core/for_fence_10k", launch<true>),
    add_latency("core/reduce_10k", reduce),     add("core/view_8MB", new_view),
    add("graph/chain_of_20", replay_graph),
};

}  // namespace
}  // namespace bench
