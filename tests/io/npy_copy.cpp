// For numpy_test.py: loads FROM into a LayoutLeft View of rank 3 and of the type that NumPy calls TYPE, and saves that
// to TO. It does so for each TYPE FROM TO among its arguments.
#include <Kokkos_Core.hpp>
#include <sporos/io/npy.hpp>

#include <complex>

template <class T>
void copy_if(const char* name, char* arguments[]) {
  if (std::strcmp(name, arguments[0]) != 0) return;
  sporos::io::save_npy(arguments[2], sporos::io::load_npy<Kokkos::View<T***, Kokkos::LayoutLeft>>(arguments[1]));
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  for (char** arguments = argv + 1; argv + argc - arguments >= 3; arguments += 3) {
    copy_if<bool>("bool", arguments);
    copy_if<std::int8_t>("int8", arguments);
    copy_if<std::uint16_t>("uint16", arguments);
    copy_if<std::int32_t>("int32", arguments);
    copy_if<std::uint64_t>("uint64", arguments);
    copy_if<Kokkos::Experimental::half_t>("float16", arguments);
    copy_if<float>("float32", arguments);
    copy_if<double>("float64", arguments);
    copy_if<std::complex<float>>("complex64", arguments);
    copy_if<Kokkos::complex<double>>("complex128", arguments);
  }
}
