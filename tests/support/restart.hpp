// A fixture for tests that call initialize and finalize themselves.
#pragma once

#include <cstdlib>

#include "test.hpp"

namespace test {

/// Stops the runtime that main started, and starts it again after the test.
class Restart : public testing::Test {
 protected:
  void SetUp() override {
    m_threads = Kokkos::num_threads();
    Kokkos::finalize();
  }
  void TearDown() override {
    if (Kokkos::is_initialized()) Kokkos::finalize();
    for (const char* const name : m_variables) unsetenv(name);
    Kokkos::initialize(Kokkos::InitializationSettings().set_num_threads(m_threads));
  }

  /// Sets an environment variable until the test ends.
  void set_variable(const char* name, const std::string& value) {
    m_variables.push_back(name);
    setenv(name, value.c_str(), 1);
  }

  /// Initialises as a program called "my app" with these arguments, and returns those that are left.
  static std::vector<std::string> start_with(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "my app");
    std::vector<char*> argv(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
    int argc = static_cast<int>(arguments.size());
    Kokkos::initialize(argc, argv.data());
    EXPECT_STREQ(argv[0], "my app");
    EXPECT_EQ(argv[argc], nullptr);
    return {argv.begin() + 1, argv.begin() + argc};
  }

  /// The same for flags that Sporos must all take.
  static void start(const std::vector<std::string>& flags) { EXPECT_EQ(start_with(flags), std::vector<std::string>()); }

 private:
  int m_threads = 1;
  std::vector<const char*> m_variables;
};

}  // namespace test
