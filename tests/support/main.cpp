// Runs the registered tests between initialize and finalize.
#include <cstdlib>

#include "test.hpp"

namespace test {

namespace {
class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(void (*body)()) : m_body(body) {}
  void TestBody() override { m_body(); }

 private:
  void (*m_body)();
};
}  // namespace

bool add(const char* space, const char* suite, const char* name, const char* file, int line, void (*body)()) {
  const std::string full_suite = std::string(space) + "/" + suite;
  const auto make = [body] { return new FunctionTest(body); };
  return testing::RegisterTest(full_suite.c_str(), name, nullptr, nullptr, file, line, make) != nullptr;
}

testing::AssertionResult mentions(const std::string& text, std::initializer_list<std::string> parts) {
  for (const std::string& part : parts) {
    if (text.find(part) == std::string::npos) return testing::AssertionFailure() << part << " is not in: " << text;
  }
  return testing::AssertionSuccess();
}

}  // namespace test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  unsetenv("NVTX_INJECTION64_PATH");  // compute-sanitizer sets it, and the tests start with no tool listening
  const auto run = [&] {
    const Kokkos::ScopeGuard guard(argc, argv);
    return RUN_ALL_TESTS();
  };
#if defined(KOKKOS_ENABLE_HPX)
  // As a program that starts HPX itself, and launches from one of its threads.
  if (std::getenv("SPOROS_TEST_IN_HPX_MAIN") != nullptr) {
    const std::function<int()> hpx_main = [&] {
      const int status = run();
      hpx::local::finalize();
      return status;
    };
    return hpx::local::init(hpx_main, 1, argv);
  }
#endif
  return run();
}
