// Seeded sequences of allocations, frees, launches, copies, graphs and fences, over several instances, host threads and
// emulated GPUs, against a serial model. A sequence waits only where its own data needs it, and never before a free.
#include <Kokkos_Graph.hpp>

#include <random>
#include <thread>

#include "support/restart.hpp"

namespace model {

using Number = std::uint64_t;

template <class Space>
using Numbers = Kokkos::View<Number*, Space>;

KOKKOS_INLINE_FUNCTION Number mixed(Number number, Number salt, int i) { return 3 * number + salt + i; }

template <class Space>
struct Mix {
  Numbers<Space> numbers;
  Number salt;
  KOKKOS_FUNCTION void operator()(int i) const { numbers(i) = mixed(numbers(i), salt, i); }
};

template <class Space>
struct Accumulate {
  Numbers<Space> numbers;
  KOKKOS_FUNCTION void operator()(int i, Number& sum) const { sum += numbers(i); }
  KOKKOS_FUNCTION void operator()(int i, Number& sum, bool is_final) const {
    sum += numbers(i);
    if (is_final) numbers(i) = sum;
  }
};

/// One host thread's Views, and what the model says that they hold.
template <class Space>
class Sequence {
 public:
  static constexpr int steps = 250;

  Sequence(unsigned seed, std::vector<Space> shared, bool may_capture)
      : m_random(seed), m_instances(std::move(shared)), m_may_capture(may_capture) {
    m_instances.push_back(test::new_instance(m_instances[seed % m_instances.size()]));
  }

  void run() {
    for (int step = 0; step < steps; ++step) take_step(m_arrays[below(std::size(m_arrays))], below(m_instances.size()));
    for (Array& array : m_arrays) {
      if (array.view.is_allocated()) sum(array, 0);
    }
    std::vector<Number> sums = test::to_vector(m_sums);
    sums.resize(m_expected_sums.size());
    EXPECT_EQ(sums, m_expected_sums);
  }

 private:
  using Range = Kokkos::RangePolicy<Space>;
  using Graph = Kokkos::Experimental::Graph<Space>;

  struct Array {
    Numbers<Space> view;
    std::vector<Number> model;
    unsigned readers = 0;  // a bit for each instance that may have work left
    unsigned writers = 0;
  };

  std::size_t below(std::size_t count) { return m_random() % count; }

  void take_step(Array& array, std::size_t on) {
    if (!array.view.is_allocated()) return allocate(array, on);
    const std::size_t choice = below(40);
    if (choice < 10) return sum(array, on);
    if (choice < 16) return mix(array, on);
    if (choice < 18) return scan(array, on);
    if (choice < 21) return pass_through_host(array, on);
    if (choice < 23) return run_graph(array, on);
    if (choice < 28) return m_instances[on].fence();
    if (choice < 29) return below(2) == 0 ? Kokkos::fence() : sporos::empty_device_cache();
    array = Array();
  }

  /// Few sizes, so that blocks pass from View to View and from thread to thread.
  void allocate(Array& array, std::size_t on) {
    const std::size_t size = below(2) == 0 ? 500 : 5000;
    const bool has_instance = below(8) > 0;
    array.view = has_instance ? Numbers<Space>(Kokkos::view_alloc(m_instances[on], "array"), size)
                              : Numbers<Space>("array", size);
    array.model.assign(size, 0);
    array.writers = has_instance ? 1U << on : 0;
  }

  /// Waits for the other instances whose work on `array` conflicts with this access.
  Range use(Array& array, std::size_t on, bool writes) {
    const unsigned conflicts = (array.writers | (writes ? array.readers : 0)) & ~(1U << on);
    for (std::size_t other = 0; other < m_instances.size(); ++other) {
      if ((conflicts >> other & 1) != 0) m_instances[other].fence();
    }
    array.readers &= ~conflicts;
    array.writers &= ~conflicts;
    (writes ? array.writers : array.readers) |= 1U << on;
    return Range(m_instances[on], 0, array.view.size());
  }

  Mix<Space> next_mix(Array& array) {
    const Mix<Space> kernel{array.view, m_random()};
    for (std::size_t i = 0; i < array.model.size(); ++i) array.model[i] = mixed(array.model[i], kernel.salt, int(i));
    return kernel;
  }
  auto next_sum(const Array& array) {
    m_expected_sums.push_back(std::accumulate(array.model.begin(), array.model.end(), Number(0)));
    return Kokkos::subview(m_sums, m_expected_sums.size() - 1);
  }

  void mix(Array& array, std::size_t on) { Kokkos::parallel_for(use(array, on, true), next_mix(array)); }
  void sum(Array& array, std::size_t on) {
    Kokkos::parallel_reduce(use(array, on, false), Accumulate<Space>{array.view}, next_sum(array));
  }
  void scan(Array& array, std::size_t on) {
    Kokkos::parallel_scan(use(array, on, true), Accumulate<Space>{array.view}, next_sum(array));
    std::partial_sum(array.model.begin(), array.model.end(), array.model.begin());
  }

  /// The mirror is freed while the second copy is queued.
  void pass_through_host(Array& array, std::size_t on) {
    const Space space = use(array, on, true).space();
    const auto mirror = Kokkos::create_mirror(array.view);
    Kokkos::deep_copy(space, mirror, array.view);
    space.fence();
    for (std::size_t i = 0; i < array.model.size(); ++i) {
      mirror(i) += 1;
      array.model[i] += 1;
    }
    Kokkos::deep_copy(space, array.view, mirror);
  }

  /// Every graph is kept, so that the memory that it owns stays in use.
  void run_graph(Array& array, std::size_t on) {
    const Range range = use(array, on, true);
    const Graph& graph = m_graphs.emplace_back(range.space());
    const auto node = graph.root_node().then_parallel_for(range, next_mix(array));
    const Accumulate<Space> kernel{array.view};
    const auto result = next_sum(array);
    if constexpr (Kokkos::Impl::has_native_graphs<Space>) {
      if (m_may_capture && below(2) == 0) {
        node.cuda_capture(m_instances.back(), [=](const Space& space) {
          const Numbers<Space> copy(Kokkos::view_alloc(space, "copy"), kernel.numbers.size());
          Kokkos::deep_copy(space, copy, kernel.numbers);
          Kokkos::parallel_reduce(Range(space, 0, copy.size()), Accumulate<Space>{copy}, result);
        });
        return graph.submit();
      }
    }
    node.then_parallel_reduce(range, kernel, result);
    graph.submit();
  }

  std::mt19937 m_random;
  std::vector<Space> m_instances;  // the last is this thread's own
  bool m_may_capture;
  Array m_arrays[4];
  std::vector<Graph> m_graphs;
  Numbers<Space> m_sums{"sums", steps + 4};
  std::vector<Number> m_expected_sums;
};

template <class Space>
void run_sequences(unsigned seed, int thread_count) {
  std::vector<Space> shared = Kokkos::Experimental::partition_space(Space(), 1, 1);
  shared.emplace_back();
#if defined(SPOROS_ENABLE_EMULATED_GPU)
  if constexpr (test::is_gpu<Space>) {
    for (int device = 1; device < Kokkos::num_devices(); ++device) shared.push_back(Space::on_device(device));
  }
#endif
  // On a real GPU, another thread's Kokkos::fence would spoil a capture.
  const bool may_capture = thread_count == 1 || !test::is_real_gpu<Space>;
  std::vector<std::thread> threads(thread_count);
  for (std::thread& thread : threads) {
    thread = std::thread([&shared, may_capture, own_seed = seed++] {
      SCOPED_TRACE("seed " + std::to_string(own_seed));
      Sequence<Space>(own_seed, shared, may_capture).run();
    });
  }
  for (std::thread& thread : threads) thread.join();
}

SPACE_TEST(SerialModel, AgreesWithOneThreadAndWithSeveral) {
  for (const unsigned seed : {1, 2, 3}) run_sequences<Space>(seed, 1);
  run_sequences<Space>(10, 4);
}

using SerialModelWithASmallCache = test::Restart;

TEST_F(SerialModelWithASmallCache, Agrees) {
  for (const char* const megabytes : {"0", "1"}) {
    set_variable("SPOROS_DEVICE_CACHE_MB", megabytes);
    Kokkos::initialize();
    run_sequences<Kokkos::DefaultExecutionSpace>(20, 1);
    run_sequences<Kokkos::DefaultExecutionSpace>(30, 3);
    Kokkos::finalize();
  }
}

}  // namespace model
