// ScatterView: a target View, or copies of it, or both, behind one interface.
#pragma once

#include <sporos/containers/scatter/copies.hpp>
#include <sporos/containers/scatter/stacked_copies.hpp>
#include <sporos/copy/resize.hpp>

namespace Kokkos::Experimental {

/// Lets the threads of a kernel combine values into the same elements: `access()` in the kernel, then `contribute`.
/// Copies of a ScatterView share its data.
template <class DataType, class Layout = DefaultExecutionSpace::array_layout, class DeviceType = DefaultExecutionSpace,
          class Op = ScatterSum,
          class Duplication = Kokkos::Impl::DefaultScatterDuplication<typename DeviceType::execution_space>,
          class Contribution =
              Kokkos::Impl::DefaultScatterContribution<typename DeviceType::execution_space, Duplication>>
class ScatterView {
 public:
  using execution_space = typename DeviceType::execution_space;
  using memory_space = typename DeviceType::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using original_view_type = View<DataType, Layout, device_type>;
  using original_value_type = typename original_view_type::value_type;
  using original_reference_type = typename original_view_type::reference_type;

  /// The type of a View with room for all copies. The copies themselves are not kept in one.
  using data_type_info = Kokkos::Impl::StackedCopies<DataType, Layout>;
  using internal_data_type =
      std::conditional_t<std::is_same_v<Duplication, ScatterDuplicated>, typename data_type_info::value_type, DataType>;
  using internal_view_type = View<internal_data_type, Layout, device_type>;

 private:
  using T = original_value_type;
  using Rule = Kokkos::Impl::ScatterRule<Op, T>;
  using Copies = Kokkos::Impl::ScatterCopies<T, Op, device_type>;
  using Mapping = typename original_view_type::impl_mapping_type;
  using Shape = Kokkos::Impl::Shape;
  template <class Copy, bool IsAtomic>
  using Access = Kokkos::Impl::ScatterAccess<T, Copy, Mapping, Op, IsAtomic>;

  static constexpr bool is_duplicated = std::is_same_v<Duplication, ScatterDuplicated>;
  static constexpr bool is_spread = std::is_same_v<Duplication, Kokkos::Impl::ScatterSpread>;
  static constexpr bool has_lanes = Kokkos::Impl::has_lanes<execution_space>;
  /// Includes ScatterNonDuplicated, which has copies to drain if it was converted from a ScatterView that has some.
  static constexpr bool may_drain = has_lanes && !is_duplicated;

  static_assert(is_duplicated || is_spread || std::is_same_v<Duplication, ScatterNonDuplicated>,
                "A ScatterView's duplication is ScatterDuplicated or ScatterNonDuplicated.");
  static_assert(!std::is_const_v<T>, "A ScatterView cannot have const elements.");
  static_assert(Kokkos::Impl::is_built_in_layout<Layout>,
                "A ScatterView's layout is LayoutLeft, LayoutRight or LayoutStride. Otherwise use an Atomic View.");

  template <class, class, class, class, class, class>
  friend class ScatterView;

 public:
  ScatterView() = default;

  /// Scatters towards `target`. A duplicated ScatterView takes only its extents and its label.
  template <class D, class... P>
  ScatterView(const View<D, P...>& target) : ScatterView(execution_space(), target) {
    if (m_copies.exist()) execution_space().fence("Kokkos::ScatterView: construction");
  }

  /// The same, queued on `space`.
  template <class D, class... P>
  ScatterView(const execution_space& space, const View<D, P...>& target)
      : m_result(target), m_first(target.data()), m_first_mapping(m_result.impl_mapping()) {
    // Integer division does not split into partial products.
    constexpr bool may_spread = is_spread && !(Rule::is_product && std::is_integral_v<T>);
    if constexpr (is_duplicated || may_spread) {
      if (is_allocated() && (is_duplicated || Copies::gpu_count(target.size()) > 1)) make_copies(space, target.label());
    }
  }

  /// A ScatterView with elements of its own, which start as the identity of the operation.
  template <class... Sizes>
  ScatterView(const std::string& label, const Sizes&... sizes) : ScatterView(view_alloc(label), sizes...) {}

  template <class... Options, class... Sizes>
  ScatterView(const Kokkos::Impl::ViewCtorProp<Options...>& options, const Sizes&... sizes) {
    const execution_space space = instance_in(options);
    if constexpr (is_duplicated) {
      const Mapping mapping = Kokkos::Impl::Sizing<Mapping>::to_allocate(options.label, sizeof(T), sizes...);
      m_result = original_view_type(Kokkos::Impl::Handle(), nullptr, mapping.without_pitch());
      make_copies(space, options.label);
    } else {
      using Filling = std::conditional_t<std::is_trivially_copyable_v<T>, Kokkos::Impl::WithoutInitializing_t, void>;
      *this =
          ScatterView(space, original_view_type(view_alloc(space).template labelled<Filling>(options.label), sizes...));
      deep_copy(space, m_result, Rule::identity());
    }
    if (!options.has_execution_space) space.fence("Kokkos::ScatterView: construction");
  }

  /// Shares the data of a ScatterView whose Views are assignable. Either both are duplicated, or neither is.
  template <class D, class L, class S, class Dup, class C,
            std::enable_if_t<std::is_same_v<Dup, ScatterDuplicated> == is_duplicated &&
                                 std::is_convertible_v<View<D, L, S>, original_view_type> &&
                                 std::is_same_v<typename S::device_type, device_type>,
                             int> = 0>
  KOKKOS_FUNCTION ScatterView(const ScatterView<D, L, S, Op, Dup, C>& other)
      : m_result(other.m_result),
        m_first(other.m_first),
        m_first_mapping(Mapping::like(other.m_first_mapping)),
        m_copies(other.m_copies) {}

  KOKKOS_FUNCTION constexpr bool is_allocated() const { return m_result.is_allocated(); }

  /// The calling thread's handle, which takes indices: `scatter.access()(i, j) += x`.
  template <class How = Contribution>
  KOKKOS_FORCEINLINE_FUNCTION auto access() const {
    static_assert(std::is_same_v<How, ScatterAtomic> || std::is_same_v<How, ScatterNonAtomic>,
                  "A ScatterView's contribution is ScatterAtomic or ScatterNonAtomic.");
    constexpr bool is_atomic = std::is_same_v<How, ScatterAtomic> || (is_duplicated && has_lanes);
    if constexpr (is_duplicated || is_spread) {
      auto copy = m_copies.choose(m_first);
      return Access<decltype(copy), is_atomic>(m_result, copy, m_first_mapping);
    } else {
      return Access<T*, is_atomic>(m_result, m_result.data(), m_result.impl_mapping());
    }
  }

  /// The first copy of a duplicated ScatterView. Of any other, the target with all contributions so far.
  original_view_type subview() const {
    if constexpr (may_drain) contribute_into(m_result);
    return m_result;
  }

  /// Combines the contributions into `to`, unless they were made to it. It does not reset them.
  template <class Space, class D, class... P>
  void contribute_into(const Space& space, const View<D, P...>& to) const {
    using To = View<D, P...>;
    static_assert(std::is_same_v<typename To::value_type, T> && To::rank() == original_view_type::rank(),
                  "contribute needs a View with the ScatterView's rank and value type, which is not const.");
    static_assert(!Kokkos::Impl::has_custom_accessor<To>, "contribute needs a View without an accessor.");
    static_assert(
        Kokkos::Impl::can_access<Space, typename To::memory_space> && Kokkos::Impl::can_access<Space, memory_space>,
        "contribute needs an execution space that can reach both the View and the ScatterView.");
    if (!is_allocated()) return;
    const Shape shape = to.impl_mapping().shape();
    for (int r = 0; r < shape.rank; ++r) {
      if (to.extent(r) == m_result.extent(r) && (to.is_allocated() || m_result.size() == 0)) continue;
      Kokkos::Impl::fail({"ScatterView ", m_result.impl_label(), " with extents ", result_shape().extents(),
                          " cannot contribute to ", to.impl_label(), " with extents ", shape.extents(),
                          ". Give it an allocated View with the same extents."});
    }
    merge_into(space, to.data(), shape);
  }

  /// The same on the default instance. It waits for all instances if a GPU has copies to drain. Kokkos has no such
  /// copies, so correct code need not have ordered this call after its kernels on other instances.
  template <class D, class... P>
  void contribute_into(const View<D, P...>& to) const {
    if (may_drain && m_copies.exist()) fence("Kokkos::ScatterView: before gathering");
    contribute_into(execution_space(), to);
    if (may_drain && m_copies.exist()) execution_space().fence("Kokkos::ScatterView: after gathering");
  }

  /// Forgets all contributions. Unless the ScatterView is duplicated, that sets its target to the identity.
  void reset(const execution_space& space = execution_space()) const {
    if constexpr (!is_duplicated) deep_copy(space, m_result, Rule::identity());
    m_copies.reset(space, 0);
  }

  /// As reset, but leaves what is in `kept`.
  template <class D, class... P>
  void reset_except(const execution_space& space, const View<D, P...>& kept) const {
    if (kept.data() != m_result.data()) return reset(space);
    if constexpr (is_duplicated) m_copies.reset(space, 1);
  }
  template <class D, class... P>
  void reset_except(const View<D, P...>& kept) const {
    reset_except(execution_space(), kept);
  }

  /// Takes new extents, after any options that Kokkos::resize takes, and keeps the contributions that still fit.
  template <class... Arguments>
  void resize(const Arguments&... arguments) {
    reshape(true, arguments...);
  }

  /// Takes new extents, and resets.
  template <class... Arguments>
  void realloc(const Arguments&... arguments) {
    reshape(false, arguments...);
  }

 private:
  template <class Options>
  static execution_space instance_in(const Options& options) {
    if constexpr (std::is_same_v<typename Options::execution_space, execution_space>) {
      return options.instance;
    } else {
      static_assert(!Options::has_execution_space, "A ScatterView takes an instance of its own execution space.");
      return execution_space();
    }
  }

  Shape result_shape() const { return m_result.impl_mapping().shape(); }

  void make_copies(const execution_space& space, const std::string& label) {
    const Shape shape = Kokkos::Impl::packed(result_shape(), !std::is_same_v<Layout, LayoutRight>);
    m_first_mapping = Mapping(shape.extent, shape.stride);
    m_copies = Copies(space, label, m_result.size());
    m_copies.reset(space, 0);
    m_first = m_copies.data();
    if constexpr (is_duplicated) m_result = original_view_type(m_copies.handle(), m_first, m_first_mapping);
  }

  /// `shape` may have smaller extents than the ScatterView.
  template <class Space>
  void merge_into(const Space& space, T* to, const Shape& shape) const {
    const Kokkos::Impl::CopyPlan plan(shape, result_shape());
    const bool is_in_place = to == m_result.data();
    if constexpr (is_duplicated) {
      m_copies.merge(space, plan, to, is_in_place ? 1 : 0);
    } else {
      if constexpr (may_drain) {
        if (m_copies.exist()) m_copies.drain(space, {result_shape(), m_first_mapping.shape()}, m_result.data());
      }
      if (is_in_place) return;
      parallel_for("Kokkos::ScatterView::contribute", RangePolicy<Space>(space, 0, plan.size),
                   Kokkos::Impl::MergeCopies<T, Rule::op>{plan, to, m_result.data(), 0, 1});
    }
  }

  template <class... Sizes>
  void reshape(bool keeps, const Sizes&... sizes) {
    reshape(keeps, view_alloc(), sizes...);
  }

  template <class Option, class... Sizes, class = Kokkos::Impl::IfResizeOptions<Option>>
  void reshape(bool keeps, const Option& option, const Sizes&... sizes) {
    const auto options = Kokkos::Impl::resize_options(option).labelled(m_result.label());
    const execution_space space = instance_in(options);
    if (!options.has_execution_space) fence("Kokkos::ScatterView: before resizing");
    if (!Kokkos::Impl::has_sizes(m_result, sizes...)) {
      if (!keeps) *this = ScatterView();
      const ScatterView resized(options, sizes...);
      Shape common = resized.result_shape();
      for (int r = 0; r < common.rank; ++r)
        common.extent[r] = Kokkos::Impl::min_of(common.extent[r], m_result.extent(r));
      if (is_allocated()) merge_into(space, resized.m_result.data(), common);
      *this = resized;
    } else if (!keeps) {
      reset(space);
    }
    if (!options.has_execution_space) space.fence("Kokkos::ScatterView: after resizing");
  }

  original_view_type m_result;  // the first copy if duplicated, else the target
  // The first copy, or the target if there are none. Were a kernel to choose between two pointers, nvcc would lose
  // track of their address space and use slower atomics.
  T* m_first = nullptr;
  Mapping m_first_mapping;
  Copies m_copies;
};

template <class T>
inline constexpr bool is_scatter_view_v = false;
template <class... Args>
inline constexpr bool is_scatter_view_v<ScatterView<Args...>> = true;
template <class T>
inline constexpr bool is_scatter_view_v<const T> = is_scatter_view_v<T>;

template <class T>
struct is_scatter_view : std::bool_constant<is_scatter_view_v<T>> {};

}  // namespace Kokkos::Experimental
