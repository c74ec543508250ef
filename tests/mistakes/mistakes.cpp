// Code that must not compile. first_errors.cmake defines each macro in turn, and looks for the comment after it in the
// first error. With none defined, the file compiles.
#include <Kokkos_Core.hpp>

using Kokkos::View;
using Team = Kokkos::TeamPolicy<>::member_type;
using Grid = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
using Left = View<double**, Kokkos::LayoutLeft>;
using Right = View<double**, Kokkos::LayoutRight>;

struct Tag {};
struct Untagged {
  KOKKOS_FUNCTION void operator()(int) const {}
};
struct NotConst {
  KOKKOS_FUNCTION void operator()(int) {}
};
struct ForgetsItsResult {
  using value_type = int;
  void operator()(Kokkos::TaskScheduler<Kokkos::Serial>::member_type&) {}
};
struct LacksFunctionPointers : Kokkos::Serial {
  static constexpr unsigned impl_capabilities = Kokkos::Impl::Capability::separate_memory;
};

struct Unstrided {
  template <class Extents>
  struct mapping {
    KOKKOS_FUNCTION explicit mapping(const Extents& given) : sizes(given) {}
    KOKKOS_FUNCTION const Extents& extents() const { return sizes; }
    KOKKOS_FUNCTION std::size_t required_span_size() const { return sizes.extent(0); }
    KOKKOS_FUNCTION std::size_t operator()(std::size_t i) const { return sizes.extent(0) - 1 - i; }
    Extents sizes;
  };
};

static_assert(!std::is_assignable_v<Left&, Right> && !std::is_constructible_v<Left, Right>);

void mistake([[maybe_unused]] View<double*> line, [[maybe_unused]] Left& left, [[maybe_unused]] Right& right) {
  [[maybe_unused]] double sum = 0;
  [[maybe_unused]] const View<const double*> constant = line;

#if defined(TOO_FEW_INDICES)  // A View takes one index for each of its dimensions.
  left(0) = 1;
#elif defined(TOO_FEW_SLICES)           // subview takes one argument for each dimension of the View.
  Kokkos::subview(left, 0);
#elif defined(NO_VIEW_PROPERTY)         // After its data type, a View takes a layout, a space and MemoryTraits
  View<double*, int> wrong;
#elif defined(WRITE_TO_CONST)           // read-only location|returns a const value|must be a modifiable lvalue
  constant(0) = 1;
#elif defined(COPY_TO_CONST)            // deep_copy cannot write to a View of const elements.
  Kokkos::deep_copy(constant, line);
#elif defined(COPY_ACROSS_RANKS)        // deep_copy needs two Views of the same rank.
  Kokkos::deep_copy(line, left);
#elif defined(STRIDE_OF_UNSTRIDED)      // This needs strides, and the View's layout has none
  View<double*, Unstrided>().stride(0);
#elif defined(SLICE_OF_UNSTRIDED)       // subview needs a layout with strides.
  Kokkos::subview(View<double*, Unstrided>(), 0);
#elif defined(STATIC_EXTENT_FIRST)      // A View's run-time extents come before its static ones
  View<double, Kokkos::extents<int, 3, Kokkos::dynamic_extent>> wrong;
#elif defined(RESULT_UNSTRIDED)         // result View needs a built-in layout
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, double&){}, View<double*, Unstrided>());
#elif defined(RANGE_BODY)               // The body for a count or a RangePolicy takes one index
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int, int){});
#elif defined(GRID_BODY)                // The body for an MDRangePolicy takes one index for each dimension
  Kokkos::parallel_for(Grid({0, 0}, {4, 4}), KOKKOS_LAMBDA(int){});
#elif defined(GRID_BOUNDS)              // An MDRangePolicy takes one bound for each dimension.
  Grid({0, 0, 0}, {4, 4, 4});
#elif defined(TEAM_BODY)                // The body for a TeamPolicy takes one const TeamPolicy
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(4, 1), KOKKOS_LAMBDA(int){});
#elif defined(NESTED_BODY)              // The body for a nested range takes one index
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<>(4, 1), KOKKOS_LAMBDA(const Team& team) {
        int count = 0;
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 4), [](int, double&) {}, count);
      });
#elif defined(MISSING_TAG)              // The policy has a work tag
  Kokkos::parallel_for(Kokkos::RangePolicy<Tag>(0, 4), Untagged());
#elif defined(BODY_NOT_CONST)           // must be const, and its lambda cannot be mutable.
  Kokkos::parallel_for(4, NotConst());
#elif defined(REDUCE_BODY)              // The body of a parallel_reduce takes
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int){}, sum);
#elif defined(REDUCE_TYPE)              // running value and the result must have the same type
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, int&){}, sum);
#elif defined(REDUCER_TYPES)            // running value and the result must have the same type
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, double&, float&){}, sum, Kokkos::Max<double>(sum));
#elif defined(REDUCE_TO_CONST)          // A reduction cannot write its result to a const variable.
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, double&){}, std::as_const(sum));
#elif defined(SCAN_BODY)                // The body of a parallel_scan takes
  Kokkos::parallel_scan(4, KOKKOS_LAMBDA(int, double&){}, sum);
#elif defined(INITIALISE_ACROSS_RANKS)  // conversion from
  const View<double*> wrong = left;
#elif defined(REDUCE_BY_VALUE) && defined(SPOROS_CHECKED)  // must take its running value by reference
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, double){}, sum);
#elif defined(ASSIGN_ACROSS_SPACES) && defined(SPOROS_UNAVAILABLE) && SPOROS_HAS_GPU       // Views share data only if
  line = View<double*, Kokkos::HostSpace>();
#elif defined(ASSIGN_ACROSS_RANKS) && defined(SPOROS_UNAVAILABLE)                          // Views share data only if
  line = left;
#elif defined(ASSIGN_FROM_CONST) && defined(SPOROS_UNAVAILABLE)                            // Views share data only if
  line = constant;
#elif defined(CONSTRUCT_ACROSS_LAYOUTS) && defined(SPOROS_UNAVAILABLE)                     // Views share data only if
  const Left wrong(right);
#elif defined(CUDA_IS_OFF) && defined(SPOROS_UNAVAILABLE) && !defined(KOKKOS_ENABLE_CUDA)  // CUDA back end is off
  View<double*, Kokkos::CudaSpace> wrong;
#elif defined(TASK_WITHOUT_VALUE_TYPE)  // A task's functor needs a value_type alias
  Kokkos::host_spawn(Kokkos::TaskSingle(Kokkos::TaskScheduler<Kokkos::Serial>()), Untagged());
#elif defined(TASK_WITHOUT_RESULT)      // A task's call operator takes
  Kokkos::host_spawn(Kokkos::TaskSingle(Kokkos::TaskScheduler<Kokkos::Serial>()), ForgetsItsResult());
#elif defined(TASKS_WITHOUT_POINTERS)   // cannot call through function pointers
  Kokkos::TaskScheduler<LacksFunctionPointers> wrong;
#elif defined(MISTAKE)
#error "This build has no such mistake."
#endif
}
