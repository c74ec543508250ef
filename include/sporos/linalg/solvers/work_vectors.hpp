// The vectors that a solver keeps from one solve to the next, and the arithmetic on them.
#pragma once

#include <sporos/linalg/blas1.hpp>

#include <vector>

namespace Kokkos::Impl::Linalg {

/// As a function of (y, x), alpha x. It does not read y, which may hold anything.
template <class T>
struct TimesOther {
  RealOf<T> alpha;
  KOKKOS_FUNCTION T operator()(const T& /*y*/, const T& x) const { return alpha * x; }
};

/// Views with the extents of the solution, and no gaps. All have one layout, so each can be taken as a plain vector.
template <class ViewType>
class WorkVectors {
 public:
  using Space = typename ViewType::execution_space;
  using T = ScalarOf<ViewType>;
  using Real = RealOf<T>;

  explicit WorkVectors(const Space& instance) : m_instance(instance) {}

  const Space& instance() const { return m_instance; }

  /// Keeps the vectors that there are, if they have the extents of `x`.
  void fit(const ViewType& x) {
    if (!m_vectors.empty() && have_same_extents(m_vectors[0], x)) return;
    m_vectors.clear();
    allocate(layout_without_gaps(x));
  }

  /// Each is made, full of zeros, when it is first asked for.
  ViewType operator[](std::size_t number) {
    while (m_vectors.size() <= number) allocate(m_vectors[0].layout());
    return m_vectors[number];
  }

  /// y = function(y, x...), element by element.
  template <class Callable, class... X>
  void update(const Callable& function, const ViewType& y, const X&... x) const {
    packed_update("sporos::linalg::solver update", m_instance, function, as_vector<T>(y), as_vector<const T>(x)...);
  }
  void assign(const ViewType& y, Real alpha, const ViewType& x) const { update(TimesOther<T>{alpha}, y, x); }
  void add(const ViewType& y, T alpha, const ViewType& x) const { update(PlusTimes<T>{alpha}, y, x); }
  void scale(const ViewType& y, T alpha) const { update(Times<T>{alpha}, y); }

  T dot(const ViewType& x, const ViewType& y) const {
    return packed_sum("sporos::linalg::solver dot", m_instance, ConjugateTimes(), as_vector<const T>(x),
                      as_vector<const T>(y));
  }

 private:
  using Layout = typename ViewType::array_layout;
  using Owner = View<typename ViewType::data_type, Layout, typename ViewType::device_type>;

  template <class Element>
  static Vector<Element> as_vector(const ViewType& view) {
    return {view.data(), static_cast<Index>(view.size()), 1};
  }

  static Layout layout_without_gaps(const ViewType& x) {
    Layout layout = mirror_layout(x);
    if constexpr (std::is_same_v<Layout, LayoutStride>) {
      const Shape shape = packed(x.impl_mapping().shape());
      for (int r = 0; r < shape.rank; ++r) layout.stride[r] = static_cast<std::size_t>(shape.stride[r]);
    }
    return layout;
  }

  void allocate(const Layout& layout) {
    m_vectors.emplace_back(view_alloc(m_instance, "solver's work vector"), layout);
  }

  Space m_instance;
  std::vector<Owner> m_vectors;
};

}  // namespace Kokkos::Impl::Linalg
