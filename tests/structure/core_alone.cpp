// Names that programs use with no include but Kokkos_Core.hpp.
#include <Kokkos_Core.hpp>

static_assert(INT_MAX == std::numeric_limits<int>::max() && DBL_MAX == std::numeric_limits<double>::max());

// And a name that Kokkos_Core.hpp must leave free, though <cxxabi.h> takes it.
struct abi;

namespace {

std::uint64_t bytes_on_host = 0;

void count_bytes(struct Kokkos_Profiling_SpaceHandle space, const char* /*label*/, const void* /*data*/,
                 std::uint64_t bytes) {
  if (std::string(space.name) == "Host") bytes_on_host += bytes;
}

static_assert(std::is_same_v<decltype(Kokkos::Tools::pushRegion), void(const std::string&)>);
static_assert(std::is_same_v<decltype(Kokkos::Tools::markEvent), void(const std::string&)>);
static_assert(std::is_same_v<decltype(Kokkos::Tools::declareMetadata), void(const std::string&, const std::string&)>);
static_assert(std::is_same_v<decltype(Kokkos::Tools::createProfileSection), void(const std::string&, std::uint32_t*)>);

void listen_with_the_c_names() {
  namespace tools = Kokkos::Tools::Experimental;
  tools::set_allocate_data_callback(count_bytes);
  tools::set_init_callback([](int, std::uint64_t, std::uint32_t, struct Kokkos_Profiling_KokkosPDeviceInfo*) {});
  tools::set_request_tool_settings_callback([](std::uint32_t, struct Kokkos_Tools_ToolSettings*) {});
  tools::set_provide_tool_programming_interface_callback(
      [](std::uint32_t, struct Kokkos_Tools_ToolProgrammingInterface) {});
}

}  // namespace

int main() {
  listen_with_the_c_names();
  const Kokkos::ScopeGuard guard;
  const Kokkos::View<int*, Kokkos::HostSpace> numbers("numbers", 100);
  const auto squares = std::make_shared<std::vector<int>>();
  std::iota(numbers.data(), numbers.data() + 100, 1);
  const std::function<int(int)> square = [](int n) { return n * n; };
  std::transform(numbers.data(), numbers.data() + 100, std::back_inserter(*squares), square);
  std::copy(squares->begin(), squares->begin() + 3, std::ostream_iterator<int>(std::cout, " "));
  std::printf("in %" PRIu64 " bytes\n", bytes_on_host);
}
