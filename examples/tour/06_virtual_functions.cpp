// Tour 6: virtual functions on the device. Archimedes found that a cone and a ball take a third and two thirds of the
// cylinder around them.
#include <Kokkos_Core.hpp>

#include <memory>
#include <new>

#include "../support/example.hpp"

/// A solid within the cube from -1 to 1. All that a kernel calls is a KOKKOS_FUNCTION, the destructor included.
struct Solid {
  KOKKOS_FUNCTION virtual ~Solid() {}  // with `= default`, nvcc would compile it for the host alone
  KOKKOS_FUNCTION virtual double cross_section(double z) const = 0;
};

struct Ball : Solid {
  KOKKOS_FUNCTION explicit Ball(double its_radius) : radius(its_radius) {}
  KOKKOS_FUNCTION double cross_section(double z) const override {
    return Kokkos::numbers::pi * Kokkos::max(radius * radius - z * z, 0.0);
  }
  double radius;
};

/// A cylinder if `top` is 1, and a cone if it is 0.
struct Frustum : Solid {
  KOKKOS_FUNCTION explicit Frustum(double top_radius) : top(top_radius) {}
  KOKKOS_FUNCTION double cross_section(double z) const override {
    const double radius = 1 + (top - 1) * (z + 1) / 2;
    return Kokkos::numbers::pi * radius * radius;
  }
  double top;
};

/// The object must also be destroyed where it lives.
struct DestroyOnDevice {
  void operator()(Solid* solid) const {
    Kokkos::parallel_for("destroy", 1, KOKKOS_LAMBDA(int) { solid->~Solid(); });
    Kokkos::fence();
    Kokkos::kokkos_free(solid);
  }
};
using DeviceSolid = std::unique_ptr<Solid, DestroyOnDevice>;

/// An object holds the address of its virtual functions, and a GPU's are not the host's. So one that the host has built
/// is of no use there, even if it is copied: a kernel has to build it.
template <class Derived>
DeviceSolid make_on_device(double argument) {
  auto* const place = static_cast<Derived*>(Kokkos::kokkos_malloc("solid", sizeof(Derived)));
  Kokkos::parallel_for("construct", 1, KOKKOS_LAMBDA(int) { new (place) Derived(argument); });
  return DeviceSolid(place);
}

/// One kernel serves every kind of solid. The host may pass the pointer around, but not call through it.
double volume(const Solid* solid, int slices) {
  const double thickness = 2.0 / slices;
  double total = 0;
  Kokkos::parallel_reduce(
      "volume", slices, KOKKOS_LAMBDA(int i, double& sum) { sum += solid->cross_section((i + 0.5) * thickness - 1); },
      total);
  return total * thickness;
}

void compare_solids(int slices) {
  const DeviceSolid cylinder = make_on_device<Frustum>(1);
  const DeviceSolid cone = make_on_device<Frustum>(0);
  const DeviceSolid ball = make_on_device<Ball>(1);

  Kokkos::fence();
  const Kokkos::Timer timer;
  const double whole = volume(cylinder.get(), slices);
  example::check("cone over cylinder", volume(cone.get(), slices) / whole, 1.0 / 3, 1e-6);
  example::check("ball over cylinder", volume(ball.get(), slices) / whole, 2.0 / 3, 1e-6);
  example::print_time(timer.seconds());
}

int main(int argc, char* argv[]) {
  int slices = 10'000'000;
  return example::run(argc, argv, "Measures three solids through a virtual function, and checks Archimedes' ratios.",
                      {example::count("--slices", slices, 1000, 1'000'000'000, "slices of each solid")},
                      [&] { compare_solids(slices); });
}
