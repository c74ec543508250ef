// Kernels whose plain loops a compiler vectorises. vectorised.cmake looks for packed instructions in each.
#include <Kokkos_Core.hpp>

using Space = Kokkos::DefaultHostExecutionSpace;
using Team = Kokkos::TeamPolicy<Space>::member_type;
template <class Data, class Layout = Kokkos::LayoutRight>
using Field = Kokkos::View<Data, Layout, Space>;

template <class Data, class Layout = Kokkos::LayoutRight>
struct Products {
  Field<Data, Layout> x, y;

  template <class... Indices>
  void operator()(Indices... i) const {
    y(i...) *= x(i...);
  }
};

struct Line : Products<double*> {};
struct Rows : Products<double**> {};
struct Columns : Products<double***, Kokkos::LayoutLeft> {};
struct SixDimensions : Products<double******> {};

struct Tagged {
  struct Tag {};
  Field<double*> x, y;
  void operator()(Tag, std::size_t i) const { y(i) *= x(i); }
};

/// Stores of integers, which the compiler could fear to change the Views' strides.
struct Integers {
  Field<std::int64_t**> x, y;
  void operator()(int i, int j) const { y(i, j) += x(i, j); }
};

struct Stencil {
  Field<double***> u, v;
  double weight;
  void operator()(int i, int j, int k) const {
    v(i, j, k) =
        weight * (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1));
  }
};

/// More Views than g++ will check for overlap at run time.
struct Restricted {
  Kokkos::View<double*, Space, Kokkos::MemoryTraits<Kokkos::Restrict>> a, b, c, d, e, f, g, h;
  void operator()(int i) const {
    a(i) = e(i) * f(i);
    b(i) = f(i) * g(i);
    c(i) = g(i) * h(i);
    d(i) = h(i) * e(i);
  }
};

struct Total {
  Field<std::int64_t*> x;
  void operator()(int i, std::int64_t& sum) const { sum += x(i); }
};

struct Lanes {
  Field<double**> x, y;
  void operator()(const Team& team) const {
    const int i = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, x.extent_int(1)), [&](int j) { y(i, j) *= x(i, j); });
  }
};

template <unsigned N, Kokkos::Iterate Order = Kokkos::Iterate::Default>
using Box = Kokkos::MDRangePolicy<Space, Kokkos::Rank<N, Order, Order>>;

void launch(int n, const Line& body) { Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, n), body); }
void launch(int n, const Restricted& body) { Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, n), body); }
void launch(int n, const Tagged& body) { Kokkos::parallel_for(Kokkos::RangePolicy<Space, Tagged::Tag>(0, n), body); }
void launch(const Box<2>& box, const Rows& body) { Kokkos::parallel_for(box, body); }
void launch(const Box<2>& box, const Integers& body) { Kokkos::parallel_for(box, body); }
void launch(const Box<3>& box, const Stencil& body) { Kokkos::parallel_for(box, body); }
void launch(const Box<3, Kokkos::Iterate::Left>& box, const Columns& body) { Kokkos::parallel_for(box, body); }
void launch(const Box<6>& box, const SixDimensions& body) { Kokkos::parallel_for(box, body); }
void launch(int n, const Lanes& body) { Kokkos::parallel_for(Kokkos::TeamPolicy<Space>(n, Kokkos::AUTO), body); }
void launch(int n, const Total& body, std::int64_t& sum) {
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, n), body, sum);
}
